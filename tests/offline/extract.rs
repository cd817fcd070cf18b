//! What a manager has applied, where the CRD is newer or the manager used another version.

use crd2rs_workspace::caches::patch::Error;
use crd2rs_workspace::caches::patch::shop_example_com::v1::CachePatch;
use crd2rs_workspace::nested::patch::nested_example_com::v1::ShelfPatch;
use serde_json::{Value, from_value, json};

/// An object in which the manager `0`, `1` and so on has each of these sets of fields in `spec`.
fn live(api_version: &str, spec: Value, sets: &[Value]) -> Value {
    let entry = |(manager, set): (usize, &Value)| json!({"manager": manager.to_string(), "operation": "Apply", "apiVersion": api_version, "fieldsV1": {"f:spec": set}});
    json!({"metadata": {"managedFields": Value::from_iter(sets.iter().enumerate().map(entry))}, "spec": spec})
}

fn of_cache(version: &str, spec: Value, sets: &[Value]) -> Result<Value, Error> {
    let live: CachePatch =
        from_value(live(&format!("shop.example.com/{version}"), spec, sets)).unwrap();
    Ok(json!(CachePatch::extract(&live, "0")?)["spec"].take())
}

#[test]
fn an_unknown_field_is_extracted_in_parts_or_whole() {
    let spec = json!({"tls": {"a": 1, "b": 2}, "whole": {"a": 1}, "list": [1], "shared": {"a": 1}, "others": 1});
    let sets = [
        json!({"f:tls": {"f:a": {}}, "f:whole": {}, "f:list": {}, "f:shared": {}}),
        json!({"f:tls": {"f:b": {}}, "f:shared": {"f:a": {}}, "f:others": {}}),
    ];
    assert_eq!(
        of_cache("v1", spec, &sets),
        Ok(json!({"tls": {"a": 1}, "whole": {"a": 1}, "list": [1], "shared": {}}))
    );
}

#[test]
fn a_value_that_has_become_atomic_is_not_emptied() {
    let spec =
        json!({"auth": {"key": "k"}, "ports": [{"name": "a"}], "tuning": {"threads": 4, "new": 1}});
    let set = json!({"f:auth": {}, "f:ports": {}, "f:tuning": {}});
    assert_eq!(
        of_cache("v1", spec, &[set]),
        Ok(json!({"auth": {"key": "k"}, "ports": [{"name": "a"}], "tuning": {}}))
    );
}

#[test]
fn another_version_s_fields_are_taken_only_if_none_has_moved() {
    let spec =
        json!({"image": "i", "replicas": 2, "new": 1, "ports": [{"name": "a", "number": 1}]});
    let extract = |version, set| of_cache(version, spec.clone(), &[set]);
    let set = json!({"f:image": {}, "f:new": {}, "f:ports": {r#"k:{"name":"a"}"#: {".": {}, "f:name": {}}}});
    assert_eq!(
        extract("v1alpha1", set),
        Ok(json!({"image": "i", "new": 1, "ports": [{"name": "a"}]}))
    );
    for (version, field) in [
        ("v1alpha1", "f:size"),
        ("v1alpha1", "f:moved"),
        ("v9", "f:image"),
    ] {
        let recorded = format!("shop.example.com/{version}");
        assert_eq!(
            extract(version, json!({"f:image": {}, field: {}})),
            Err(Error::OtherVersion { recorded })
        );
    }
}

#[test]
fn another_type_counts_as_moved_at_any_depth() {
    let spec = json!({"size": 1, "tags": ["a"], "box": {"a": 1}, "named": [{"name": "a"}]});
    let succeeds = |set| {
        let live: ShelfPatch =
            from_value(live("nested.example.com/v2", spec.clone(), &[set])).unwrap();
        ShelfPatch::extract(&live, "0").is_ok()
    };
    assert!(succeeds(json!({"f:box": {"f:a": {}}, "f:named": {}})));
    assert!(!succeeds(json!({"f:size": {}})) && !succeeds(json!({"f:tags": {}})));
}

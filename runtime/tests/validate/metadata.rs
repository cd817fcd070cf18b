//! `ObjectMeta`, at the root and in embedded resources.

use crd2rs_runtime::validate::Step;
use serde_json::{Value, json};

use crate::support::{assert_cases, causes, crd, prepare};

fn object(metadata: &Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata})
}

/// Each case is `[metadata, causes]`, with the paths starting inside `metadata`.
#[track_caller]
fn assert_metadata(crd: &Value, cases: Value) {
    for case in cases.as_array().unwrap() {
        let found = causes(prepare(crd).validate(&object(&case[0])));
        assert_eq!(case[1], found.replace("metadata.", ""), "{}", case[0]);
    }
}

#[test]
fn a_name_is_given_or_generated() {
    assert_metadata(
        &crd(json!({})),
        json!([
            [{"name": "a.b-c"}, ""], [{"name": "a".repeat(253)}, ""], [{"generateName": "a-"}, ""],
            [null, "name Required"], [{"name": ""}, "name Required"], [{"name": 1}, "name TypeInvalid"],
            [{"name": "A"}, "name Invalid"], [{"name": "a..b"}, "name Invalid"], [{"name": "a".repeat(254)}, "name Invalid"],
            [{"generateName": "a."}, "generateName Invalid"],
        ]),
    );
    let short = json!({"metadata": {"type": "object", "properties": {"name": {"type": "string", "maxLength": 7}}}});
    assert_metadata(
        &crd(short),
        json!([[{"generateName": "a-"}, ""], [{"generateName": "ab-"}, "name TooLong"]]),
    );
}

#[test]
fn a_namespace_counts_only_for_a_namespaced_kind() {
    let mut crd = crd(json!({}));
    assert_metadata(
        &crd,
        json!([[{"name": "a", "namespace": "a.b"}, "namespace Invalid"]]),
    );
    crd["spec"]["scope"] = json!("Cluster");
    assert_metadata(&crd, json!([[{"name": "a", "namespace": "a.b"}, ""]]));
}

#[test]
fn labels_annotations_finalizers_and_owners_have_their_rules() {
    let owner = |uid| json!({"apiVersion": "v1", "kind": "Pod", "name": "a", "uid": uid, "controller": true});
    let mut cases = json!([
        [{"labels": {"example.com/A_b": "C.d", "empty": null}}, ""],
        [{"labels": {"Example.com/a": ""}}, "labels Invalid"],
        [{"labels": {"a": "a".repeat(64)}}, "labels Invalid"],
        [{"labels": {"a": 1}}, "labels.a TypeInvalid"],
        [{"annotations": {"Example.com/a": "any text"}}, ""],
        [{"annotations": {"a/b/c": ""}}, "annotations Invalid"],
        [{"annotations": {"a": "a".repeat(256 * 1024)}}, "annotations TooLong"],
        [{"finalizers": ["a b"]}, "finalizers Invalid"],
        [{"finalizers": ["orphan", "foregroundDeletion"]}, "finalizers Invalid"],
        [{"ownerReferences": [owner("1"), owner("1")]}, ""],
        [{"ownerReferences": [owner("1"), owner("2")]}, "ownerReferences Invalid"],
        [{"ownerReferences": [owner("")]}, "ownerReferences.uid Invalid"],
        [{"ownerReferences": [owner("1")], "lables": {}}, "lables UnknownField"],
        [{"creationTimestamp": null, "generation": -1, "managedFields": [{"fieldsV1": {"f:a": {}}}]}, ""],
        [{"creationTimestamp": "today"}, "creationTimestamp TypeInvalid"],
    ]);
    for case in cases.as_array_mut().unwrap() {
        case[0]["name"] = json!("a");
    }
    assert_metadata(&crd(json!({})), cases);
}

#[test]
fn a_path_leads_to_the_label_that_the_server_does_not_name() {
    let object = object(&json!({"name": "a", "labels": {"k": "-"}, "finalizers": ["bare"]}));
    let invalid = prepare(&crd(json!({}))).validate(&object).unwrap_err();
    let steps = ["metadata", "labels", "k"].map(|key| Step::Key(key.to_owned()));
    assert_eq!(invalid.errors()[0].path().steps(), steps);
    assert_eq!(invalid.warnings()[0].path().steps()[2], Step::Index(0));
}

#[test]
fn an_embedded_resource_needs_its_type_but_no_name() {
    let with = |metadata| json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata});
    assert_cases(
        json!({"type": "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true}),
        json!([
            [with(json!({})), ""],
            [with(json!({"name": "Any:Name"})), ""],
            [{}, "spec.apiVersion Required, spec.kind Required"],
            [{"apiVersion": "a/b/c", "kind": "1"}, "spec.apiVersion Invalid, spec.kind Invalid"],
            [with(json!({"name": "..", "typo": 1})), "spec.metadata.name Invalid, spec.metadata.typo UnknownField"],
            [with(json!({"generation": -1})), "spec.metadata.generation Invalid"],
            [with(json!({"managedFields": [{}]})), "spec.metadata.managedFields[0].operation Invalid"],
        ]),
    );
}

//! Nulls and defaults.

use serde_json::{Value, json};

use crate::support::{assert_cases, causes, crd, prepare, validator, widget};

fn defaulted(schema: &Value, spec: Value) -> Value {
    let mut object = widget(&spec);
    validator(schema).apply_defaults(&mut object);
    object["spec"].take()
}

#[test]
fn a_null_is_dropped_or_defaulted_unless_it_is_allowed() {
    let one = json!({"type": "integer", "default": 1});
    let schema = json!({"type": "object", "properties": {
        "plain": {"type": "integer"},
        "one": one,
        "nullable": {"type": "integer", "nullable": true, "default": 1},
        "list": {"type": "array", "items": one},
        "map": {"type": "object", "additionalProperties": one},
    }});
    assert_eq!(
        defaulted(
            &schema,
            json!({"plain": null, "one": null, "nullable": null, "list": [null, 2], "map": {"a": null}, "unknown": null})
        ),
        json!({"one": 1, "nullable": null, "list": [1, 2], "map": {"a": 1}, "unknown": null})
    );
    assert_eq!(
        defaulted(&schema, json!({})),
        json!({"one": 1, "nullable": 1})
    );
}

#[test]
fn defaults_nest_but_create_no_parent() {
    let inner = json!({"n": {"type": "integer", "default": 1}});
    let schema = json!({"type": "object", "properties": {
        "a": {"type": "object", "properties": inner, "default": {}},
        "b": {"type": "object", "properties": inner},
    }});
    assert_eq!(defaulted(&schema, json!({})), json!({"a": {"n": 1}}));
}

#[test]
fn an_embedded_resource_loses_its_null_timestamp() {
    let schema = json!({"type": "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true});
    assert_eq!(
        defaulted(
            &schema,
            json!({"metadata": {"name": "a", "creationTimestamp": null}, "other": null})
        ),
        json!({"metadata": {"name": "a"}, "other": null})
    );
}

#[test]
fn checks_see_the_defaulted_object() {
    assert_cases(
        json!({"type": "object", "required": ["a", "b"], "properties": {"a": {"type": "integer", "default": 1}, "b": {"type": "integer"}}}),
        json!([[{"b": 1}, ""], [{"a": null, "b": null}, "spec.b Required"]]),
    );
}

#[test]
fn the_storage_version_adds_its_defaults_after_validation() {
    let stored = crd(json!({"spec": {"type": "object", "properties": {
        "shared": {"type": "integer", "default": 1},
        "gone": {"type": "integer", "default": 2},
    }}}));
    let mut crd = crd(
        json!({"spec": {"type": "object", "properties": {"shared": {"type": "integer", "minimum": 5}}}}),
    );
    let storage =
        json!({"name": "v0", "storage": true, "schema": stored["spec"]["versions"][0]["schema"]});
    crd["spec"]["versions"]
        .as_array_mut()
        .unwrap()
        .push(storage);
    let spec_from = |crd: &Value| {
        let mut object = widget(&json!({}));
        assert_eq!(causes(prepare(crd).validate(&object)), "");
        prepare(crd).apply_defaults(&mut object);
        object["spec"].take()
    };
    assert_eq!(spec_from(&crd), json!({"shared": 1}));
    crd["spec"]["conversion"] = json!({"strategy": "Webhook"});
    assert_eq!(spec_from(&crd), json!({}));
}

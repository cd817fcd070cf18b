//! Unknown fields, list types, subresources, and the order of the checks.

use crd2rs_runtime::validate::Reason;
use serde_json::json;

use crate::support::{assert_cases, causes, crd, message, prepare, validator, widget};

#[test]
fn unknown_fields_come_with_the_other_errors_and_a_suggestion() {
    let schema = json!({"type": "object", "required": ["replicas"], "properties": {"replicas": {"type": "integer"}}});
    assert_eq!(
        message(schema.clone(), json!({"replcias": 1})),
        "spec.replcias: unknown field; did you mean \"replicas\"?\nspec.replicas: is required"
    );
    assert_eq!(
        message(schema, json!({"replicas": 1, "other": null})),
        "spec.other: unknown field"
    );
}

#[test]
fn preserving_unknown_fields_stops_at_a_declared_field() {
    assert_cases(
        json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true, "properties": {"a": {"type": "object"}}}),
        json!([[{"b": {"c": 1}}, ""], [{"a": {"c": 1}}, "spec.a.c UnknownField"]]),
    );
    assert_cases(
        json!({"type": "array", "x-kubernetes-preserve-unknown-fields": true, "items": {"type": "object"}}),
        json!([[[{"a": 1}], ""]]),
    );
    assert_cases(
        json!({"type": "object", "additionalProperties": true}),
        json!([[{"a": [1]}, ""], [{"a": [{"b": 1}]}, "spec.a[0].b UnknownField"]]),
    );
    assert_cases(
        json!({"type": "object", "additionalProperties": false}),
        json!([[{}, ""], [{"a": 1}, "spec Invalid"]]),
    );
}

#[test]
fn a_crd_without_a_schema_or_pruning_allows_any_field() {
    let mut legacy = crd(json!({}));
    assert_eq!(
        causes(prepare(&legacy).validate(&widget(&json!(1)))),
        "spec UnknownField"
    );
    let mut schemaless = legacy.clone();
    legacy["spec"]["preserveUnknownFields"] = json!(true);
    schemaless["spec"]["versions"][0] = json!({"name": "v1"});
    for crd in [legacy, schemaless] {
        assert_eq!(
            causes(prepare(&crd).validate(&widget(&json!({"a": 1})))),
            ""
        );
    }
}

#[test]
fn sets_and_map_lists_refuse_repeats() {
    let set =
        json!({"type": "array", "x-kubernetes-list-type": "set", "items": {"type": "string"}});
    assert_cases(
        json!({"type": "object", "additionalProperties": set}),
        json!([
            [{"k": ["a", "b"]}, ""], [{"k": ["a", "b", "a"]}, "spec[k][2] Duplicate"],
        ]),
    );
    assert_cases(
        json!({
            "type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["port", "protocol"],
            "items": {"type": "object", "properties": {"port": {"type": "integer"}, "protocol": {"type": "string", "default": "TCP"}}},
        }),
        json!([
            [[{"port": 1}, {"port": 1, "protocol": "UDP"}], ""],
            [[{"port": 1}, {"port": 1, "protocol": "TCP"}], "spec[1] Duplicate"],
            [["a"], "spec[0] Invalid, spec[0] TypeInvalid"],
        ]),
    );
}

#[test]
fn a_status_subresource_is_checked_only_for_unknown_fields() {
    let mut crd = crd(
        json!({"spec": {"type": "integer"}, "status": {"type": "object", "required": ["phase"]}}),
    );
    let mut object = widget(&json!(1));
    object["status"] = json!({"typo": 1});
    assert_eq!(
        causes(prepare(&crd).validate(&object)),
        "status.phase Required, status.typo UnknownField"
    );
    crd["spec"]["versions"][0]["subresources"] = json!({"status": {}});
    assert_eq!(
        causes(prepare(&crd).validate(&object)),
        "status.typo UnknownField"
    );
}

#[test]
fn the_scale_subresource_needs_a_count_and_a_selector() {
    let mut crd = crd(json!({"spec": {"x-kubernetes-preserve-unknown-fields": true}}));
    crd["spec"]["versions"][0]["subresources"] = json!({"scale": {
        "specReplicasPath": ".spec.n", "statusReplicasPath": ".status.n", "labelSelectorPath": ".spec.s",
    }});
    let check = |spec| causes(prepare(&crd).validate(&widget(&spec)));
    assert_eq!(check(json!({})), "");
    assert_eq!(check(json!({"n": 0, "s": "a=b"})), "");
    for count in [
        json!(-1),
        json!(1_u64 << 31),
        json!(1.0),
        json!("1"),
        json!(null),
    ] {
        assert_eq!(check(json!({"n": count})), ".spec.n Invalid");
    }
    assert_eq!(check(json!("text")), ".spec.n Invalid, .spec.s Invalid");
}

#[test]
fn rules_are_skipped_with_a_warning_where_the_server_skips_them() {
    let validator = validator(&json!({
        "type": "object", "required": ["n"], "properties": {"n": {"type": "integer", "minimum": 0}},
        "x-kubernetes-validations": [{"rule": "self.n > 5"}],
    }));
    let check = |spec| validator.validate(&widget(&spec));
    assert_eq!(
        causes(check(json!({"n": -1, "x": 1}))),
        "spec Invalid, spec.n Invalid, spec.x UnknownField"
    );
    assert_eq!(causes(check(json!({}))), "spec.n Required");
    assert_eq!(
        check(json!({})).unwrap_err().warnings()[0].reason(),
        Reason::NotChecked
    );
}

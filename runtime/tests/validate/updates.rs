//! What an update forgives, and what it may not change.

use serde_json::{Value, json};

use crate::support::{causes, validator, widget};

/// Each case is `[old spec, new spec, causes]`.
#[track_caller]
fn assert_updates(schema: Value, cases: Value) {
    for case in cases.as_array().unwrap() {
        let verdict = validator(&schema).validate_update(&widget(&case[1]), &widget(&case[0]));
        assert_eq!(case[2], causes(verdict), "{} to {}", case[0], case[1]);
    }
}

fn pair() -> Value {
    json!({"type": "object", "required": ["k"], "properties": {"k": {"type": "string"}, "n": {"type": "integer", "minimum": 1}}})
}

#[test]
fn an_unchanged_value_is_forgiven() {
    assert_updates(
        pair(),
        json!([
            [{"k": "a", "n": 0}, {"k": "b", "n": 0}, ""],
            [{"k": "a", "n": 0}, {"k": "a", "n": -1}, "spec.n Invalid"],
            [{"n": 1}, {"n": 1}, ""],
            [{"n": 1}, {"n": 2}, "spec.k Required"],
        ]),
    );
}

#[test]
fn only_a_map_list_pairs_its_items() {
    let (bad, good) = (json!({"k": "a", "n": 0}), json!({"k": "b"}));
    assert_updates(
        json!({"type": "array", "items": pair()}),
        json!([
            [[bad], [bad], ""],
            [[bad], [bad, good], "spec[0].n Invalid"]
        ]),
    );
    assert_updates(
        json!({"type": "array", "items": pair(), "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["k"]}),
        json!([
            [[bad], [good, bad], ""],
            [[{}], [{}], "spec[0].k Required"],
            [[good], [good, good], "spec[1] Duplicate"],
            [[bad, bad], [good, good], ""],
        ]),
    );
}

#[test]
fn a_branch_forgives_nothing() {
    let mut schema = pair();
    schema["allOf"] = json!([{"properties": {"n": {"maximum": 1}}}]);
    assert_updates(
        schema,
        json!([
            [{"k": "a", "n": 2}, {"k": "a", "n": 2}, ""],
            [{"k": "a", "n": 2}, {"k": "b", "n": 2}, "spec.n Invalid"],
        ]),
    );
}

#[test]
fn transition_rules_see_the_defaulted_old_object() {
    assert_updates(
        json!({"type": "integer", "default": 1, "x-kubernetes-validations": [{"rule": "self == oldSelf"}]}),
        json!([[null, 1, ""], [null, 2, "spec Invalid"]]),
    );
}

#[test]
fn identity_is_immutable_and_a_deleted_object_takes_no_finalizer() {
    let update = |old, new| {
        let [old, new] = [old, new].map(|metadata: Value| json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata}));
        causes(validator(&pair()).validate_update(&new, &old))
    };
    let stored = json!({"name": "a", "namespace": "x", "uid": "1", "deletionTimestamp": "2024-01-01T00:00:00Z"});
    assert_eq!(update(stored.clone(), json!({"name": "a"})), "");
    assert_eq!(
        update(
            stored,
            json!({"name": "b", "namespace": "y", "finalizers": ["a/b"]})
        ),
        "metadata.finalizers Forbidden, metadata.name Invalid, metadata.namespace Invalid"
    );
}

/// Each was found by `cargo xtask release verdicts`.
#[test]
fn odd_numbers_and_stored_values_get_the_servers_verdicts() {
    let ruled = |mut schema: serde_json::Value, rule: &str| {
        schema["x-kubernetes-validations"] =
            json!([{"rule": rule, "optionalOldSelf": rule.contains("old")}]);
        schema
    };
    let integer = json!({"type": "integer"});
    let list = json!({"type": "array", "items": integer});
    let keyed = json!({
        "type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["a"],
        "items": {"type": "object", "properties": {"a": integer}},
    });
    for (schema, old, new, is_accepted) in [
        (
            ruled(integer.clone(), "self > 0"),
            json!(1),
            json!(3.0),
            false,
        ),
        (
            json!({"type": "number", "enum": [1.0]}),
            json!(1),
            json!(1.5),
            true,
        ),
        (
            integer.clone(),
            json!(10_000_000_000_000_000_000_u64),
            json!(1e19),
            true,
        ),
        (
            ruled(integer.clone(), "oldSelf.hasValue()"),
            json!("a"),
            json!(6),
            true,
        ),
        (
            ruled(list, "self == self"),
            json!([0.5]),
            json!([0.5]),
            false,
        ),
        (keyed, json!([{"a": [1]}]), json!([{"a": [1]}]), false),
    ] {
        let outcome = validator(&schema).validate_update(&widget(&new), &widget(&old));
        assert_eq!(outcome.is_ok(), is_accepted, "{schema}: {outcome:?}");
    }
}

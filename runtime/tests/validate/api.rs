//! Bad CRDs, bad objects, and what generated code calls.

use std::collections::BTreeMap;

use crd2rs_runtime::glue::Definition;
use crd2rs_runtime::validate::{Request, Validator};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::support::{causes, crd, validator, widget};

#[test]
fn a_bad_crd_is_an_error_that_names_the_place() {
    let error = |crd: Value, version| Validator::new(&crd, version).unwrap_err().to_string();
    assert_eq!(
        error(json!(1), "v1"),
        "the CRD's spec.group: is missing, or is not a string"
    );
    assert_eq!(
        error(crd(json!({})), "v2"),
        "the CRD's spec.versions: has no version \"v2\""
    );
    assert_eq!(
        error(crd(json!({"a": {"items": {"minimum": "1"}}})), "v1"),
        "the CRD's spec.versions[0].schema.openAPIV3Schema.properties[a].items.minimum: must be a number"
    );
}

#[test]
fn nesting_works_up_to_its_limit() {
    let nest =
        |levels, leaf, wrap: fn(Value) -> Value| (0..levels).fold(leaf, |inner, _| wrap(inner));
    let schema = |levels| {
        nest(levels, json!({"type": "string"}), |items| {
            Value::from_iter([("items", items)])
        })
    };
    let spec = nest(199, json!(1), |item| Value::Array(vec![item]));
    let expected = format!("spec{} TypeInvalid", "[0]".repeat(199));
    assert_eq!(
        causes(validator(&schema(199)).validate(&widget(&spec))),
        expected
    );
    let error = Validator::new(&crd(json!({"spec": schema(200)})), "v1").unwrap_err();
    assert_eq!(
        error.to_string(),
        "the CRD's schema: is nested more than 200 levels deep"
    );
}

#[test]
fn something_else_is_refused_without_further_errors() {
    let validator = validator(&json!({}));
    assert_eq!(
        causes(validator.validate(&json!({"kind": "Gadget", "x": 1}))),
        "apiVersion Required, kind Invalid"
    );
    assert_eq!(
        validator.validate(&[1]).unwrap_err().to_string(),
        "the object must be a JSON object, not a list"
    );
    assert_eq!(
        causes(validator.validate(&BTreeMap::from([((1, 2), 3)]))),
        " TypeInvalid"
    );
}

#[derive(Debug, Deserialize, PartialEq, Serialize)]
struct Typed {
    spec: Option<u8>,
}

fn definition(spec: Value) -> Definition {
    Definition::of(&crd(json!({"spec": spec})).into(), "v1")
}

#[test]
fn a_definition_shares_one_validator_between_threads() {
    let definition = definition(json!({"type": "integer"}));
    let other = std::thread::scope(|scope| scope.spawn(|| definition.validator()).join().unwrap());
    assert!(std::ptr::eq(other, definition.validator()));
    assert_eq!(
        causes(other.validate(&widget(&json!("a")))),
        "spec TypeInvalid"
    );
}

#[test]
fn a_definition_fills_in_the_defaults_that_fit_the_type() {
    let with =
        |default| definition(json!({"default": default})).with_defaults(&Typed { spec: None });
    assert_eq!(with(7), Ok(Typed { spec: Some(7) }));
    assert!(with(700).unwrap_err().to_string().contains("700"));
}

#[test]
fn a_definition_with_a_malformed_schema_refuses_every_object() {
    let definition = definition(json!({"minimum": "1"}));
    let invalid = definition
        .validator()
        .validate(&widget(&json!(1)))
        .unwrap_err();
    assert!(invalid.to_string().ends_with("minimum: must be a number"));
    assert_eq!(
        definition.with_defaults(&Typed { spec: None }),
        Err(invalid)
    );
}

#[test]
fn a_violation_displays_as_one_line() {
    let message = crate::support::message(json!({"type": "object"}), json!({"a\n\u{1b}b": 1}));
    assert_eq!(message, r"spec.a\n\u{1b}b: unknown field");
}

#[test]
fn a_bare_schema_checks_a_value_that_is_no_object() {
    let rules = json!([{"rule": "size(self) < 2"}]);
    let list =
        json!({"type": "array", "items": {"type": "object"}, "x-kubernetes-validations": rules});
    let validator = Validator::for_schema(&list).unwrap();
    let answer = |value| causes(validator.answer(Request::new(value)));
    assert_eq!(answer(json!([{}])), "");
    assert_eq!(answer(json!(null)), "");
    assert_eq!(answer(json!([{}, {}])), " Invalid");
    assert_eq!(answer(json!([{"kind": "A"}])), "[0].kind UnknownField");
}

//! Builds small CRDs and objects.

use crd2rs_runtime::validate::{Invalid, Validator, Violation, Warnings};
use serde_json::{Value, json};

/// A namespaced `Widget` whose root has these properties.
pub fn crd(properties: Value) -> Value {
    json!({"spec": {
        "group": "example.com",
        "names": {"kind": "Widget"},
        "scope": "Namespaced",
        "versions": [{
            "name": "v1",
            "schema": {"openAPIV3Schema": {"type": "object", "properties": properties}},
        }],
    }})
}

pub fn prepare(crd: &Value) -> Validator {
    Validator::new(crd, "v1").unwrap()
}

/// A validator of a `Widget` with this schema for `spec`.
pub fn validator(spec: &Value) -> Validator {
    prepare(&crd(json!({"spec": spec})))
}

pub fn widget(spec: &Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}, "spec": spec})
}

/// Each error's path and reason, sorted and joined. It is empty for a valid object.
pub fn causes(verdict: Result<Warnings, Invalid>) -> String {
    let cause = |error: &Violation| format!("{} {:?}", error.path(), error.reason());
    let mut causes: Vec<_> = verdict
        .err()
        .iter()
        .flat_map(Invalid::errors)
        .map(cause)
        .collect();
    causes.sort();
    causes.join(", ")
}

/// Each case is `[spec, causes]`.
#[track_caller]
pub fn assert_cases(schema: Value, cases: Value) {
    let validator = validator(&schema);
    for case in cases.as_array().unwrap() {
        let found = causes(validator.validate(&widget(&case[0])));
        assert_eq!(case[1], found, "{} against {schema}", case[0]);
    }
}

pub fn message(schema: Value, spec: Value) -> String {
    validator(&schema)
        .validate(&widget(&spec))
        .unwrap_err()
        .to_string()
}

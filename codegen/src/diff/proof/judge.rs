//! The validator's verdict on a whole object, or on the value of one node.

use crd2rs_runtime::validate::{Reason, Step, Validator, Violation};
use serde_json::{Value, json};

const FIELD: &str = "value";

pub(super) struct Judge {
    validator: Validator,
    /// Whether a value has to be put into an object first.
    is_for_node: bool,
}

pub(super) struct Fault {
    /// From the judged value.
    pub path: Vec<Step>,
    /// Whether it stands for checks that did not run.
    pub is_unchecked: bool,
}

impl Judge {
    pub fn of_crd(crd: &Value, version: &str) -> Option<Self> {
        let validator = Validator::new(crd, version).ok()?;
        Some(Self {
            validator,
            is_for_node: false,
        })
    }

    /// For the kind that `crd` defines, with another schema and no subresource.
    pub fn of_root(crd: &Value, version: &str, root: &Value) -> Option<Self> {
        let spec = &crd["spec"];
        let versions = json!([{"name": version, "schema": {"openAPIV3Schema": root}}]);
        let crd = json!({"spec": {"group": spec["group"], "names": spec["names"], "scope": spec["scope"], "versions": versions}});
        Self::of_crd(&crd, version)
    }

    pub fn of_node(node: &Value) -> Option<Self> {
        let crd = json!({"spec": {"group": "example.com", "names": {"kind": "Trial"}}});
        let judge = Self::of_root(
            &crd,
            "v1",
            &json!({"type": "object", "properties": {FIELD: node}}),
        )?;
        Some(Self {
            is_for_node: true,
            ..judge
        })
    }

    /// What keeps the value from being accepted for certain.
    pub fn faults(&self, value: &Value) -> Vec<Fault> {
        let outcome = match self.is_for_node {
            true => self.validator.validate(&json!({"apiVersion": "example.com/v1", "kind": "Trial", "metadata": {"name": "a"}, FIELD: value})),
            false => self.validator.validate(value),
        };
        let (errors, warnings) = match &outcome {
            Ok(warnings) => (&[][..], &warnings[..]),
            Err(invalid) => (invalid.errors(), invalid.warnings()),
        };
        let fault = |violation: &Violation| Fault {
            path: violation
                .path()
                .steps()
                .iter()
                .skip(self.is_for_node.into())
                .cloned()
                .collect(),
            is_unchecked: violation.reason() == Reason::NotChecked,
        };
        let unchecked = warnings
            .iter()
            .map(fault)
            .filter(|fault| fault.is_unchecked);
        errors.iter().map(fault).chain(unchecked).collect()
    }

    pub fn accepts(&self, value: &Value) -> bool {
        self.faults(value).is_empty()
    }

    pub fn refuses(&self, value: &Value) -> bool {
        self.errors(value) > 0
    }

    pub fn errors(&self, value: &Value) -> usize {
        self.faults(value)
            .iter()
            .filter(|fault| !fault.is_unchecked)
            .count()
    }
}

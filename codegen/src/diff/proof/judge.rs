//! The validator's verdict on a whole object, or on the value of one node.

use crd2rs_runtime::validate::{Reason, Request, Step, Validator, Violation};
use serde_json::Value;

pub(super) struct Judge(Validator);

pub(super) struct Fault {
    /// The way from the judged value to the fault.
    pub path: Vec<Step>,
    /// Whether it stands for checks that did not run.
    pub is_unchecked: bool,
}

impl Judge {
    pub fn of_crd(crd: &Value, version: &str) -> Option<Self> {
        Validator::new(crd, version).ok().map(Self)
    }

    pub fn of_node(node: &Value) -> Option<Self> {
        Validator::for_schema(node).ok().map(Self)
    }

    /// A judge of the same kind, with another schema and no subresource.
    pub fn with_root(&self, root: &Value) -> Option<Self> {
        self.0.with_schema(root).ok().map(Self)
    }

    /// What keeps the value from being accepted for certain.
    pub fn faults(&self, value: &Value) -> Vec<Fault> {
        let outcome = self.0.answer(Request::new(value.clone()));
        let (errors, warnings) = match &outcome {
            Ok(warnings) => (&[][..], &warnings[..]),
            Err(invalid) => (invalid.errors(), invalid.warnings()),
        };
        let fault = |violation: &Violation| Fault {
            path: violation.path().steps().to_vec(),
            is_unchecked: violation.reason() == Reason::NotChecked,
        };
        let unchecked = warnings
            .iter()
            .map(fault)
            .filter(|fault| fault.is_unchecked);
        errors.iter().map(fault).chain(unchecked).collect()
    }

    pub fn refuses_update(&self, from: &Value, to: &Value) -> bool {
        self.0
            .answer(Request::new(to.clone()).replacing(from.clone()))
            .is_err()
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

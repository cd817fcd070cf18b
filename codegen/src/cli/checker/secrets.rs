//! Keeps a Secret's values out of reports, also where a slip has turned one into a key.

use std::collections::HashSet;

use crd2rs_runtime::validate::{Step, Violation};
use serde_json::Value;

use super::verdict::Problem;

/// The keys of a Secret that may be values, as in `{password:hunter2}` or a stray line of a certificate.
#[derive(Default)]
pub(super) struct Secrets(HashSet<String>);

impl Secrets {
    pub fn of(object: &Value) -> Self {
        if object["kind"] != "Secret" {
            return Self::default();
        }
        let is_key = |key: &str| {
            key.chars()
                .all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
        };
        let is_field = |key: &str| ["data", "metadata", "stringData", "type"].contains(&key);
        let mappings = [object, &object["data"], &object["stringData"]];
        let entries = mappings.into_iter().filter_map(Value::as_object).flatten();
        let suspect =
            entries.filter(|(key, value)| !is_field(key) && (value.is_null() || !is_key(key)));
        Self(suspect.map(|(key, _)| key.clone()).collect())
    }

    /// The line still shows where the problem is.
    pub fn hide(&self, violation: &Violation, mut problem: Problem) -> Problem {
        let steps = violation.path().steps();
        let is_secret = |step: &Step| matches!(step, Step::Key(key) if self.0.contains(key));
        if let Some(depth) = steps.iter().position(is_secret) {
            problem.diagnostic.path = match steps[..depth].first() {
                Some(Step::Key(field)) => Some(field.clone()),
                _ => None,
            };
            problem.diagnostic.message =
                "has a wrong key, which is not shown because it may be a value".to_owned();
        }
        problem
    }
}

//! Keeps a Secret's values out of reports, also where a slip has turned one into a key.

use std::collections::HashSet;

use crd2rs_runtime::validate::Reason::UnknownField;
use crd2rs_runtime::validate::{Step, Violation};
use serde_json::Value;

use super::verdict::{Problem, Reason};

const FIELDS: [&str; 5] = ["data", "immutable", "metadata", "stringData", "type"];

/// The keys of a Secret that may be values, as in `{password:hunter2}` or a stray line of a certificate.
/// It is `None` for another kind.
pub(super) struct Secrets(Option<HashSet<String>>);

impl Secrets {
    pub fn of(object: &Value) -> Self {
        let is_key = |key: &str| {
            key.chars()
                .all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
        };
        let suspects = || {
            let maps = [&object["data"], &object["stringData"]]
                .into_iter()
                .filter_map(Value::as_object);
            let entries = maps
                .flatten()
                .filter(|(key, value)| value.is_null() || !is_key(key));
            entries.map(|(key, _)| key.clone()).collect()
        };
        Self((object["kind"] == "Secret").then(suspects))
    }

    /// The line still shows where the problem is.
    pub fn hide(&self, violation: &Violation, mut problem: Problem) -> Problem {
        let Some(suspects) = &self.0 else {
            return problem;
        };
        let is_suspect = |step: &Step| matches!(step, Step::Key(key) if suspects.contains(key));
        // An unknown field is shown only if it is nearly a known one.
        let is_stray =
            violation.reason() == UnknownField && !violation.message().contains("did you mean");
        if is_stray || violation.path().steps().iter().any(is_suspect) {
            cut_path(&mut problem);
            problem.diagnostic.message =
                "has a wrong key, which is not shown because it may be a value".to_owned();
        }
        problem
    }
}

/// For what is odd about a Secret's YAML, which may be about the keys of a file that was pasted in.
pub(super) fn hide_oddity(problem: &mut Problem) {
    let is_about_key = problem.diagnostic.path.is_some();
    cut_path(problem);
    if is_about_key && problem.reason != Reason::RepeatedKey {
        problem.diagnostic.message = "kubectl reads a key here as other text; quote it".to_owned();
    }
}

fn cut_path(Problem { diagnostic, .. }: &mut Problem) {
    let first = diagnostic
        .path
        .as_deref()
        .and_then(|path| path.split(['.', '[']).next());
    diagnostic.path = first
        .filter(|field| FIELDS.contains(field))
        .map(str::to_owned);
}

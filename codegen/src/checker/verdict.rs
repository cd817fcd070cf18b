//! What is said of one document.

use crd2rs_runtime::validate::{self, Invalid, Violation, Warnings};

use super::identity::Identity;
use super::problem::{Problem, Reason};
use crate::Diagnostic;
use crate::source::document::Document;
use crate::source::{Oddity, Origin};

/// How much of a name is repeated beside each problem. No valid name is longer.
const TITLE_PART: usize = 253;

/// What the API server would say to one document.
pub(crate) struct Verdict {
    pub file: String,
    /// Its place among the file's objects, from 0.
    pub index: usize,
    /// Its kind and name.
    pub title: String,
    /// Its API version and its kind.
    pub kind: (String, String),
    /// Why it was not checked.
    pub skipped: Option<Problem>,
    /// Whether it was checked against an old object.
    pub is_update: bool,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// Whether it has an error that is reported for an earlier object.
    pub shares_an_error: bool,
    /// For finding a second definition of the object.
    pub(super) identity: Option<(Identity, Origin)>,
}

impl Verdict {
    /// A verdict that so far has only what is odd about the way in which the document is written.
    pub(super) fn new(index: usize, document: &mut Document, is_strict: bool) -> Self {
        let value = &document.value;
        let title = [&value["kind"], &value["metadata"]["name"]].into_iter();
        let title = title.filter_map(|part| Some(format!("{:.TITLE_PART$}", part.as_str()?)));
        let oddities = std::mem::take(&mut document.oddities);
        let mut verdict = Self {
            file: document.origin.file(),
            index,
            title: title.collect::<Vec<_>>().join(" "),
            kind: Default::default(),
            skipped: None,
            is_update: false,
            errors: oddities
                .errors
                .into_iter()
                .map(|error| Reason::MisleadingYaml.of(error))
                .collect(),
            warnings: Vec::new(),
            shares_an_error: false,
            identity: None,
        };
        for (oddity, warning) in oddities.warnings {
            match matches!(oddity, Oddity::Repeated { .. }) {
                true => verdict.doubt(Reason::RepeatedKey.of(warning), is_strict),
                false => verdict.warnings.push(Reason::MisleadingYaml.of(warning)),
            }
        }
        verdict
    }

    pub fn is_valid(&self) -> bool {
        self.errors.is_empty() && !self.shares_an_error
    }

    /// The verdict on a file that could not be read, or on what could not be rendered.
    pub fn failure(reason: Reason, error: Diagnostic) -> Self {
        Self {
            file: error.file().unwrap_or_default().to_owned(),
            index: 0,
            title: String::new(),
            kind: Default::default(),
            skipped: None,
            is_update: false,
            errors: vec![reason.of(error)],
            warnings: Vec::new(),
            shares_an_error: false,
            identity: None,
        }
    }

    /// Adds a problem that only some ways of deploying refuse.
    pub(super) fn doubt(&mut self, problem: Problem, is_strict: bool) {
        if is_strict {
            self.skipped = None;
            self.errors.push(problem);
        } else {
            self.warnings.push(problem);
        }
    }

    pub(super) fn add(&mut self, answer: Answer, origin: &Origin, is_strict: bool) {
        let describe = |violation| Problem::new(violation, origin);
        self.errors.extend(answer.errors.iter().map(describe));
        for warning in &answer.warnings {
            let is_refusal = is_strict && warning.reason() == validate::Reason::ServerSideApply;
            self.doubt(describe(warning), is_refusal);
        }
        for mut problem in answer.forgiven.iter().map(describe) {
            problem.reason = Reason::OnlyAsUpdate;
            (problem.diagnostic.message).push_str("; it passes only because the old object has it too, so the object cannot be created again");
            self.doubt(problem, is_strict);
        }
    }
}

/// A validator's errors and warnings, before their lines are looked up.
#[derive(Default)]
pub(super) struct Answer {
    pub errors: Vec<Violation>,
    pub warnings: Vec<Violation>,
    /// What a create would be refused for, and this update is not.
    pub forgiven: Vec<Violation>,
}

impl From<Result<Warnings, Invalid>> for Answer {
    fn from(outcome: Result<Warnings, Invalid>) -> Self {
        match outcome {
            Ok(warnings) => Self {
                warnings: warnings.into_iter().collect(),
                ..Self::default()
            },
            Err(invalid) => Self {
                errors: invalid.errors().to_vec(),
                warnings: invalid.warnings().to_vec(),
                forgiven: Vec::new(),
            },
        }
    }
}

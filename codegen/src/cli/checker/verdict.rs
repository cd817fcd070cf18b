//! What is said of one document.

use std::fmt;

use crd2rs_runtime::validate::{self, Invalid, Step, Violation, Warnings};

use crate::Diagnostic;
use crate::source::document::Document;
use crate::source::{Origin, is_repeated_key};

/// How much of a name is repeated beside each problem. No valid name is longer.
const TITLE_PART: usize = 253;

/// What the API server would say to one document.
pub(in crate::cli) struct Verdict {
    pub file: String,
    /// Its place among the file's objects, from 0.
    pub index: usize,
    /// Its kind and name.
    pub title: String,
    /// Why it was not checked.
    pub skipped: Option<Problem>,
    /// Whether it was checked against an old object.
    pub is_update: bool,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

pub(in crate::cli) struct Problem {
    pub reason: Reason,
    pub diagnostic: Diagnostic,
}

/// Reports print these names, so each is promised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::cli) enum Reason {
    Validator(validate::Reason),
    /// The file is not YAML or JSON.
    Unreadable,
    RepeatedKey,
    /// kubectl reads the text in a way that its author is unlikely to have meant.
    MisleadingYaml,
    UnknownKind,
    /// The kind is Kubernetes' own, and no version of Kubernetes was named.
    BuiltInKind,
    /// The kind is known, but not in this API version.
    NotServed,
    Deprecated,
    /// `--skip` names the kind.
    LeftOut,
}

impl Reason {
    pub const NOT_CHECKED: Self = Self::Validator(validate::Reason::NotChecked);

    pub fn of(self, diagnostic: Diagnostic) -> Problem {
        Problem {
            reason: self,
            diagnostic,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Validator(reason) => write!(f, "{reason:?}"),
            own => write!(f, "{own:?}"),
        }
    }
}

impl Verdict {
    /// With what is odd about the way in which the document is written.
    pub(super) fn new(index: usize, document: &mut Document, is_strict: bool) -> Self {
        let value = &document.value;
        let title = [&value["kind"], &value["metadata"]["name"]].into_iter();
        let title = title.filter_map(|part| Some(format!("{:.TITLE_PART$}", part.as_str()?)));
        let oddities = std::mem::take(&mut document.oddities);
        let mut verdict = Self {
            file: document.origin.file(),
            index,
            title: title.collect::<Vec<_>>().join(" "),
            skipped: None,
            is_update: false,
            errors: oddities
                .errors
                .into_iter()
                .map(|error| Reason::MisleadingYaml.of(error))
                .collect(),
            warnings: Vec::new(),
        };
        for warning in oddities.warnings {
            match is_repeated_key(&warning) {
                true if is_strict => verdict.errors.push(Reason::RepeatedKey.of(warning)),
                true => verdict.warnings.push(Reason::RepeatedKey.of(warning)),
                false => verdict.warnings.push(Reason::MisleadingYaml.of(warning)),
            }
        }
        verdict
    }

    pub fn is_valid(&self) -> bool {
        self.errors.is_empty()
    }

    pub(super) fn add(&mut self, answer: Answer, mut describe: impl FnMut(&Violation) -> Problem) {
        self.errors.extend(answer.errors.iter().map(&mut describe));
        self.warnings.extend(answer.warnings.iter().map(describe));
    }
}

/// A validator's errors and warnings, before their lines are looked up.
#[derive(Default)]
pub(super) struct Answer {
    pub errors: Vec<Violation>,
    pub warnings: Vec<Violation>,
}

impl From<Result<Warnings, Invalid>> for Answer {
    fn from(outcome: Result<Warnings, Invalid>) -> Self {
        match outcome {
            Ok(warnings) => Self {
                errors: Vec::new(),
                warnings: warnings.into_iter().collect(),
            },
            Err(invalid) => Self {
                errors: invalid.errors().to_vec(),
                warnings: invalid.warnings().to_vec(),
            },
        }
    }
}

impl Problem {
    pub(super) fn new(violation: &Violation, origin: &Origin) -> Self {
        let steps = violation.path().steps().iter();
        let origin = steps.fold(origin.clone(), |origin, step| match step {
            Step::Key(key) => origin.keys(&[key]),
            Step::Index(index) => origin.index(*index),
        });
        Reason::Validator(violation.reason()).of(Diagnostic {
            file: Some(origin.file()),
            line: origin.line(),
            path: Some(violation.path().to_string()).filter(|path| !path.is_empty()),
            message: violation.message().to_owned(),
        })
    }
}

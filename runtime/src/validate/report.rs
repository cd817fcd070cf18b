//! Collects violations during a walk.

use std::collections::HashSet;

use crd2rs_schema::Place;
use crd2rs_schema::spelling::suggestion;
use serde_json::Value;

use super::message::{Message, Wording, aside};
use super::{Invalid, Path, Reason, Violation, Warnings};

/// Errors past this much text, for one object, are only counted.
const MAX_REPORT_BYTES: usize = 32 << 20;
/// Roughly what an error takes beside its text.
const ERROR_WEIGHT: usize = 200;

#[derive(Default)]
pub(super) struct Report {
    pub(super) errors: Vec<Violation>,
    pub(super) warnings: Vec<Violation>,
    /// Whether a value passed only because it is a placeholder.
    pub(super) has_guessed: bool,
    /// A trial counts errors without describing them: valid objects fail most `oneOf` branches.
    is_trial: bool,
    undescribed: usize,
    bytes: usize,
}

impl Report {
    pub(super) fn trial() -> Self {
        Self {
            is_trial: true,
            ..Self::default()
        }
    }

    pub(super) fn is_trial(&self) -> bool {
        self.is_trial
    }

    pub(super) fn error(&mut self, place: &Place, reason: Reason, message: impl Wording) {
        self.error_at(|| Path::at(place), reason, message);
    }

    pub(super) fn error_at(
        &mut self,
        path: impl FnOnce() -> Path,
        reason: Reason,
        message: impl Wording,
    ) {
        if self.is_trial || self.bytes > MAX_REPORT_BYTES {
            self.undescribed += 1;
            return;
        }
        let (path, message) = (path(), Message::shortened(message));
        self.bytes += ERROR_WEIGHT + path.to_string().len() + message.text.len();
        self.errors.push(Violation::new(path, reason, message));
    }

    pub(super) fn warn(&mut self, path: Path, reason: Reason, message: impl Wording) {
        self.warnings
            .push(Violation::new(path, reason, Message::shortened(message)));
    }

    /// Reports the field `name` at `place`, with the known one that may be meant.
    pub(super) fn unknown_field<'a>(
        &mut self,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
        place: &Place,
    ) {
        let hint = std::fmt::from_fn(|f| write!(f, "{}", suggestion(name, known.clone())));
        self.error(
            place,
            Reason::UnknownField,
            ("unknown field", aside(hint).about_key()),
        );
    }

    /// Makes warnings of the unknown fields so far, which must be all that went undescribed.
    pub(super) fn forgive_unknown_fields(&mut self) {
        let is_unknown = |error: &mut Violation| error.reason() == Reason::UnknownField;
        self.warnings.extend(self.errors.extract_if(.., is_unknown));
        (self.undescribed, self.bytes) = (0, 0);
    }

    /// Adds what only server-side apply refuses, unless a create is refused too.
    pub(super) fn warn_of_apply(&mut self, faults: Option<Self>) {
        for fault in faults
            .filter(|_| self.error_count() == 0)
            .into_iter()
            .flat_map(|faults| faults.errors)
        {
            self.warn(
                fault.path,
                Reason::ServerSideApply,
                ("server-side apply refuses ", fault.message),
            );
        }
    }

    pub(super) fn error_count(&self) -> usize {
        self.errors.len() + self.undescribed
    }

    /// Goes back to an earlier [`Self::error_count`].
    pub(super) fn keep_errors(&mut self, count: usize) {
        self.errors.truncate(count);
        self.undescribed = count - self.errors.len();
    }

    pub(super) fn verdict(mut self) -> Result<Warnings, Invalid> {
        if self.undescribed > 0 {
            let message = format!("{} more errors are not shown", self.undescribed);
            (self.errors).push(Violation::new(
                Path::default(),
                Reason::Invalid,
                Message::new(message),
            ));
        }
        let (errors, warnings) = (distinct(self.errors), distinct(self.warnings));
        if errors.is_empty() {
            Ok(Warnings(warnings))
        } else {
            Err(Invalid { errors, warnings })
        }
    }
}

fn distinct(mut violations: Vec<Violation>) -> Vec<Violation> {
    let mut seen = HashSet::new();
    violations.retain(|violation| {
        seen.insert((
            violation.path().clone(),
            violation.reason(),
            violation.message().to_owned(),
        ))
    });
    violations
}

/// A value's type, as a message says it.
pub(super) fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(number) if number.is_i64() => "an integer",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}

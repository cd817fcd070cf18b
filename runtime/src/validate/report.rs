//! Collects violations during a walk.

use std::collections::HashSet;
use std::fmt::{self, Write};

use crd2rs_schema::Place;
use serde_json::Value;

use super::{Invalid, Path, Reason, Violation, Warnings};

/// A message may quote the schema, which can be large, and there can be one for each value.
const MAX_MESSAGE_BYTES: usize = 2000;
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

    pub(super) fn error(&mut self, place: &Place, reason: Reason, message: impl fmt::Display) {
        self.error_at(|| Path::at(place), reason, message);
    }

    pub(super) fn error_at(
        &mut self,
        path: impl FnOnce() -> Path,
        reason: Reason,
        message: impl fmt::Display,
    ) {
        if self.is_trial || self.bytes > MAX_REPORT_BYTES {
            self.undescribed += 1;
            return;
        }
        let (path, message) = (path(), shortened(message));
        self.bytes += ERROR_WEIGHT + path.to_string().len() + message.len();
        self.errors.push(Violation::new(path, reason, message));
    }

    pub(super) fn warn(&mut self, path: Path, reason: Reason, message: impl Into<String>) {
        self.warnings.push(Violation::new(path, reason, message));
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
            (self.errors).push(Violation::new(Path::default(), Reason::Invalid, message));
        }
        let (errors, warnings) = (distinct(self.errors), distinct(self.warnings));
        if errors.is_empty() {
            Ok(Warnings(warnings))
        } else {
            Err(Invalid { errors, warnings })
        }
    }
}

/// The text, cut at [`MAX_MESSAGE_BYTES`]. The rest of it is never made.
pub(super) fn shortened(message: impl fmt::Display) -> String {
    struct Bounded(String);
    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let room = text.floor_char_boundary(MAX_MESSAGE_BYTES - self.0.len());
            self.0.push_str(&text[..room]);
            (room == text.len()).then_some(()).ok_or(fmt::Error)
        }
    }
    let mut text = Bounded(String::new());
    match write!(text, "{message}") {
        Ok(()) => text.0,
        Err(_) => text.0 + "...",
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

/// A value as JSON, cut so that a message stays one short line.
pub(super) fn excerpt<T: serde::Serialize + ?Sized>(value: &T) -> impl fmt::Display {
    const MAX_CHARS: usize = 80;
    fmt::from_fn(move |f| {
        let json = serde_json::to_string(value).map_err(|_| fmt::Error)?;
        match json.char_indices().nth(MAX_CHARS) {
            Some((end, _)) => write!(f, "{}...", &json[..end]),
            None => f.write_str(&json),
        }
    })
}

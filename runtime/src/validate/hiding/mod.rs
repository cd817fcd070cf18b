//! Keeps the values of an object out of what is said about it. Every face hides them here.

#[cfg(feature = "terraform-resources")]
pub(super) mod search;

use std::collections::HashSet;

use crd2rs_schema::secret;
use serde_json::Value;

use super::message::Message;
use super::report::Report;
use super::{Path, Reason, Step, Violation};

const WRONG_KEY: &str = "has a wrong key, which is not shown because it may be a value";

impl Message {
    fn hidden(&self, hides_keys: bool) -> String {
        let (mut text, mut written) = (String::new(), 0);
        for span in self
            .spans
            .iter()
            .filter(|span| hides_keys || !span.is_about_key)
        {
            text.extend([&self.text[written..span.bytes.start], &span.instead]);
            written = span.bytes.end;
        }
        text + &self.text[written..]
    }
}

impl Violation {
    /// The message with no value of the object in it. It may still name keys.
    pub(crate) fn message_without_values(&self) -> String {
        self.message.hidden(false)
    }

    /// The path and the message, with no value and no key that `schema` does not declare.
    #[cfg(feature = "pulumi")]
    pub(crate) fn without_values_or_keys(&self, mut schema: crd2rs_schema::Schema) -> String {
        use crd2rs_schema::{FieldPath, Schema, Segment, Visible};

        let mut path = FieldPath::default();
        for segment in self.path().exact().segments() {
            path = match segment.key() {
                Some(key) if path.is_root() || schema.property(key).is_some() => path.field(key),
                Some(_) => path.then(Segment::Key("*".to_owned())),
                None => path.then(segment.clone()),
            };
            schema = schema.step(segment).unwrap_or_else(Schema::anything);
        }
        let separator = if path.is_root() { "" } else { ": " };
        Visible(format!("{path}{separator}{}", self.message.hidden(true))).to_string()
    }
}

/// The keys of a Secret that may be values, as in `{password:hunter2}` or a stray line of a certificate.
pub(super) struct SecretKeys(HashSet<String>);

impl SecretKeys {
    /// `None` unless `kind` is a Secret. It needs the object as it was sent, with its nulls.
    pub fn of(kind: &str, object: &Value) -> Option<Self> {
        let is_key = |key: &str| {
            key.chars()
                .all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
        };
        let maps = ["data", "stringData"].into_iter();
        let entries = maps.filter_map(|name| object[name].as_object()).flatten();
        let suspects = entries.filter(|(key, value)| value.is_null() || !is_key(key));
        (kind == secret::KIND).then(|| Self(suspects.map(|(key, _)| key.clone()).collect()))
    }

    /// Hides the Secret's values, and these keys. A path keeps its steps, so a line can still be found.
    pub fn hide_in(&self, report: &mut Report) {
        for violation in report.errors.iter_mut().chain(&mut report.warnings) {
            if self.is_about_suspect(violation) {
                let path = violation.path.exact().clone();
                let shown = secret::shown_field(path.segments()).unwrap_or_default();
                violation.path = Path::spelled(shown.to_owned(), path);
                violation.message = Message::new(WRONG_KEY);
            } else if !is_public(&violation.path) {
                violation.message = Message::new(violation.message_without_values());
            }
        }
    }

    fn is_about_suspect(&self, violation: &Violation) -> bool {
        let is_suspect = |step: &Step| matches!(step, Step::Key(key) if self.0.contains(key));
        // An unknown field is a key for sure only if the message suggests a known one.
        let is_stray =
            violation.reason() == Reason::UnknownField && violation.message.spans.is_empty();
        is_stray || violation.path.steps().iter().any(is_suspect)
    }
}

/// Anyone who can list Secrets sees their metadata, but kubectl copies the data into an annotation.
fn is_public(path: &Path) -> bool {
    let mut fields = path.exact().fields();
    fields.next() == Some("metadata") && fields.next().is_some_and(|field| field != "annotations")
}

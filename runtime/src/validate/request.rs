//! What a client would send.

use serde_json::Value;

use super::{numbers, placeholder};

/// A create or an update, for [`Validator::answer`](crate::validate::Validator::answer).
#[derive(Clone, Debug)]
pub struct Request {
    object: Value,
    old: Option<Value>,
    is_placeholder: Option<fn(&str) -> bool>,
    pub(super) manner: Manner,
}

/// What a request asks for, apart from its objects.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manner {
    pub is_for_status: bool,
    pub is_applied: bool,
    /// Whether a field that the schema lacks is only a warning.
    pub may_be_newer: bool,
}

impl Request {
    /// A create of this object.
    pub fn new(object: Value) -> Self {
        Self {
            object,
            old: None,
            is_placeholder: None,
            manner: Manner::default(),
        }
    }

    /// Makes it an update of the stored object `old`.
    #[must_use]
    pub fn replacing(self, old: Value) -> Self {
        Self {
            old: Some(old),
            ..self
        }
    }

    /// Makes it a write to the `status` subresource of a custom resource, which changes nothing else.
    #[must_use]
    pub fn for_status(mut self) -> Self {
        self.manner.is_for_status = true;
        self
    }

    /// Adds a warning for each thing that server-side apply would refuse in an object that is valid
    /// otherwise. Its reason is [`ServerSideApply`](crate::validate::Reason::ServerSideApply).
    #[must_use]
    pub fn for_apply(mut self) -> Self {
        self.manner.is_applied = true;
        self
    }

    /// Takes each string for which the function is true as a value that is not known yet. It fits
    /// any field, and a check that would have to read it is skipped.
    #[must_use]
    pub fn with_placeholders(self, is_placeholder: fn(&str) -> bool) -> Self {
        Self {
            is_placeholder: Some(is_placeholder),
            ..self
        }
    }

    /// The object and the old one, as the server reads them.
    pub(super) fn read(mut self) -> (Value, Option<Value>) {
        for object in [&mut self.object].into_iter().chain(&mut self.old) {
            numbers::as_read(object);
            if let Some(is_placeholder) = self.is_placeholder {
                placeholder::mark(object, is_placeholder);
            }
        }
        (self.object, self.old)
    }
}

//! Why an expression has no value.

use crate::validate::message::{Message, Wording};

#[derive(Clone, Debug)]
pub(super) enum Fault {
    /// An error that the server has too.
    Error(Box<Message>),
    /// The arguments fit no overload. Whose gap that is depends on where they came from.
    NoOverload,
    /// The server may have an answer, and we have none. The text quotes no value.
    Unsupported(String),
    /// It needs a value that is not known yet.
    Placeholder,
    /// Past the server's cost limit, which no operator absorbs.
    TooCostly,
    /// Past our own limit of work, which no operator absorbs either.
    TooSlow,
}

impl Fault {
    pub(super) fn error(message: &'static str) -> Self {
        Self::about(message)
    }

    /// An error whose text depends on the operands.
    pub(super) fn about(message: impl Wording) -> Self {
        Self::Error(Box::new(Message::shortened(message)))
    }

    pub(super) fn overflow() -> Self {
        Self::error("integer overflow")
    }

    /// Of two operands' faults, keeps one that could hide a deciding value, or else the first.
    pub(super) fn merge(self, later: Self) -> Self {
        match (&self, &later) {
            (Self::Error(_), Self::NoOverload | Self::Unsupported(_) | Self::Placeholder) => later,
            _ => self,
        }
    }
}

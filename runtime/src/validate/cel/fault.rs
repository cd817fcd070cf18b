//! Why an expression has no value.

#[derive(Clone, Debug)]
pub(super) enum Fault {
    /// An error that the server has too.
    Error(String),
    /// The arguments fit no overload. Whose gap that is depends on where they came from.
    NoOverload,
    /// The server may have an answer, and we have none.
    Unsupported(String),
    /// It needs a value that is not known yet.
    Placeholder,
    /// Past the server's cost limit, which no operator absorbs.
    TooCostly,
    /// Past our own limit of work, which no operator absorbs either.
    TooSlow,
}

impl Fault {
    pub(super) fn error(message: impl Into<String>) -> Self {
        Self::Error(message.into())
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

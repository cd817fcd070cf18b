//! Why an object or a controller failed.

use std::fmt;

/// Why one object or controller failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The object has no name, was added twice, or cannot be written.
    Unusable,
    /// The API server refused the request, or the client could not make it.
    Refused,
    /// Someone else owns a field or the object, or something that is left needs the object.
    /// [`force`](super::Deployer::force) overrides it.
    Conflict,
    /// A passing problem outlasted the [timeout](super::Deployer::timeout).
    TimedOut,
    /// A controller returned an error or panicked.
    Controller,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
        }
    }

    /// What kind it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

//! Where a setting came from.

use crate::{Diagnostic, Error};

/// A setting, with its line if it came from a file.
#[derive(Clone, Debug)]
pub(crate) struct Given<T> {
    pub value: T,
    pub place: Option<(String, u64)>,
}

impl<T> Given<T> {
    pub fn new(value: T) -> Self {
        Self { value, place: None }
    }

    /// An error in its file, or else one of usage.
    pub fn refusal(&self, message: impl std::fmt::Display) -> Error {
        match self.place {
            Some(_) => self.diagnostic(message).into(),
            None => Error::usage(message),
        }
    }

    pub fn diagnostic(&self, message: impl std::fmt::Display) -> Diagnostic {
        let (file, line) = self.place.clone().unzip();
        Diagnostic {
            file,
            line,
            ..Diagnostic::new(message)
        }
    }
}

//! The error of an output or of a whole program.

use std::{any::Any, fmt, sync::Arc};

use crate::causes;

/// Why an [`Output`](super::Output) has no value, or why a program failed.
#[derive(Clone, Debug)]
pub struct Error {
    message: Arc<str>,
    /// A settled error passes through dependents unchanged, so that a program reports it once.
    settled: bool,
    /// The engine has shown it already.
    reported: bool,
}

impl Error {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string().into(),
            settled: false,
            reported: false,
        }
    }

    pub(super) fn with_causes(error: &(dyn std::error::Error + 'static)) -> Self {
        Self::new(causes::of_error(error))
    }

    pub(super) fn from_panic(payload: Box<dyn Any + Send>) -> Self {
        Self::new(format_args!("the program {}", causes::of_panic(payload)))
    }

    pub(super) fn reported(self) -> Self {
        Self {
            reported: true,
            ..self
        }
    }

    pub(super) fn is_reported(&self) -> bool {
        self.reported
    }

    pub(super) fn within(self, place: impl fmt::Display) -> Self {
        if self.settled || self.reported {
            self
        } else {
            Self::new(format_args!("{place}: {self}"))
        }
    }

    pub(super) fn settle(self) -> Self {
        Self {
            settled: true,
            ..self
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

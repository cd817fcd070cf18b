//! Why a CRD gives no validator.

use std::fmt;

use crd2rs_schema::Visible;

/// A CRD that cannot be used, or a version that it does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    place: String,
    cause: String,
}

impl Error {
    pub(super) fn new(place: impl fmt::Display, cause: impl Into<String>) -> Self {
        Self {
            place: place.to_string(),
            cause: cause.into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the CRD's {}: {}",
            Visible(&self.place),
            Visible(&self.cause)
        )
    }
}

impl std::error::Error for Error {}

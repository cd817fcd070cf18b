use std::fmt;

/// Why a patch does not convert to its plain type, or cannot be extracted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The patch lacks a field that the plain type requires.
    Missing {
        /// Its path, such as `spec.ports[0].name`.
        field: String,
    },
    /// The manager last applied another version of the kind, and owns a field that has another place or
    /// type there. Applying the rest would remove that field.
    OtherVersion {
        /// The `apiVersion` in the manager's entry of `managedFields`.
        recorded: String,
    },
    /// A value cannot be read or written. The text says why.
    Invalid(String),
}

impl Error {
    #[inline]
    pub(super) fn invalid(cause: serde_json::Error) -> Self {
        Self::Invalid(cause.to_string())
    }
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing { field } => write!(f, "the patch lacks `{field}`, which is required"),
            Self::OtherVersion { recorded } => {
                write!(f, "the manager's fields were recorded for {recorded}, and not all have the same place and type here; extract them from that version, and convert them with `from_version`")
            }
            Self::Invalid(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}

//! Why a manifest was not rendered.

use std::fmt;

/// Why a data source could not render its manifest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// `metadata.name` is missing or empty.
    #[non_exhaustive]
    MissingName {
        /// The object's kind.
        kind: &'static str,
    },
    /// The kind is namespaced, and `metadata.namespace` is missing or empty.
    #[non_exhaustive]
    MissingNamespace {
        /// The object's kind.
        kind: &'static str,
        /// The object's name.
        name: String,
    },
    /// The data holds a value that a manifest cannot.
    #[non_exhaustive]
    Unwritable {
        /// The object's kind.
        kind: &'static str,
        /// What the serializer said.
        cause: String,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingName { kind } => write!(f, "{kind}: metadata.name is required"),
            Self::MissingNamespace { kind, name } => write!(
                f,
                "{kind} {name:?}: metadata.namespace is required, because the kind is namespaced"
            ),
            Self::Unwritable { kind, cause } => {
                write!(f, "{kind}: cannot write the manifest: {cause}")
            }
        }
    }
}

impl std::error::Error for Error {}

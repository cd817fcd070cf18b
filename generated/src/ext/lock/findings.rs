//! What can be wrong with a lock.

use std::fmt;

use crate::pkg_crossplane_io::v1beta1::lock::{Dependency, Package};

/// Why a question about a lock has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Two packages have this source.
    Duplicate(String),
    /// No package has this source.
    NotInstalled(String),
    /// Each of these sources needs the next. The last is the first again.
    Cycle(Vec<String>),
}

/// A dependency on a package that is not in the lock.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Missing<'a> {
    /// The package that has the dependency.
    pub dependent: &'a Package,
    /// What it needs.
    pub dependency: &'a Dependency,
}

/// A dependency on a package that is in the lock, but not in a version that will do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unmet<'a> {
    /// The package that has the dependency.
    pub dependent: &'a Package,
    /// What it needs.
    pub dependency: &'a Dependency,
    /// What it gets.
    pub installed: &'a Package,
    /// Why that will not do.
    pub reason: UnmetReason,
}

/// Why a version does not meet its constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnmetReason {
    /// It is outside the range, or is not the digest that is asked for.
    Mismatch,
    /// A range is asked for, and the version is a digest or a tag such as `latest`.
    NotAVersion,
    /// The constraints are neither a range nor a digest.
    InvalidConstraints,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Duplicate(source) => write!(f, "the lock has {source} twice"),
            Self::NotInstalled(source) => write!(f, "the lock has no package {source}"),
            Self::Cycle(path) => write!(f, "packages depend on each other: {}", path.join(" -> ")),
        }
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Missing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} needs {}, which is not installed",
            self.dependent.source, self.dependency.package
        )
    }
}

impl fmt::Display for Unmet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (
            Dependency {
                package,
                constraints,
                ..
            },
            version,
        ) = (self.dependency, &self.installed.version);
        write!(
            f,
            "{} needs {package} {constraints}, ",
            self.dependent.source
        )?;
        match self.reason {
            UnmetReason::Mismatch => write!(f, "but {version} is installed"),
            UnmetReason::NotAVersion => {
                write!(f, "but the installed {version} is not a semantic version")
            }
            UnmetReason::InvalidConstraints => {
                f.write_str("which is neither a version range nor a digest")
            }
        }
    }
}

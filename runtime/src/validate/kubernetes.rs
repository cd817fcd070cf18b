//! The version of Kubernetes whose answers are wanted.

use std::fmt;
use std::str::FromStr;

/// A minor version of Kubernetes that the validator knows. It is parsed from text such as `1.34` or
/// `v1.34.3`, and the default is 1.34.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kubernetes(pub(super) u32);

impl Kubernetes {
    /// The oldest version that the validator knows.
    pub const OLDEST: Self = Self(33);
    /// The newest version that the validator knows. A later release may raise it.
    pub const NEWEST: Self = Self(37);

    pub(super) fn is_at_least(self, minor: u32) -> bool {
        self.0 >= minor
    }

    /// A server takes a new format or CEL function one version after it learns it, so that a cluster
    /// can be rolled back.
    pub(super) fn offers_what_came_in(self, minor: u32) -> bool {
        self.0 > minor
    }
}

impl Default for Kubernetes {
    fn default() -> Self {
        Self(34)
    }
}

impl FromStr for Kubernetes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (oldest, newest) = (Self::OLDEST, Self::NEWEST);
        let rest = text.strip_prefix('v').unwrap_or(text).strip_prefix("1.");
        rest.and_then(|rest| rest.split('.').next()?.parse().ok())
            .map(Self)
            .filter(|version| (oldest..=newest).contains(version))
            .ok_or_else(|| {
                format!("{text:?} is not a Kubernetes version from {oldest} to {newest}")
            })
    }
}

impl fmt::Display for Kubernetes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

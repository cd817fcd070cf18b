//! The optional parts of the output.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Code that is generated beside the plain types. All but `Patch` need `crd2rs-runtime`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Face {
    /// `validate`, `validate_update` and `apply_defaults` on each root type.
    Validate,
    /// `Args` and `Output` wrappers, and a resource for each kind.
    Pulumi,
    /// A manifest data source for each kind.
    Terraform,
    /// Types in which every field is optional, for apply and merge patches.
    Patch,
}

impl Face {
    /// Every face.
    pub const ALL: &[Self] = &[Self::Validate, Self::Pulumi, Self::Terraform, Self::Patch];

    /// The face's name in `--with`, and the name of its Cargo feature.
    pub fn name(self) -> &'static str {
        match self {
            Self::Validate => "validate",
            Self::Pulumi => "pulumi",
            Self::Terraform => "terraform",
            Self::Patch => "patch",
        }
    }

    pub(crate) fn needs_runtime(self) -> bool {
        self != Self::Patch
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Face {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .iter()
            .copied()
            .find(|face| face.name() == name)
            .ok_or_else(|| {
                let names: Vec<_> = Self::ALL.iter().map(|face| face.name()).collect();
                Error::usage(format!(
                    "unknown face {name:?}: it must be one of {}",
                    names.join(", ")
                ))
            })
    }
}

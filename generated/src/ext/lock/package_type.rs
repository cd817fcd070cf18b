//! The `type` of a package, which the CRD leaves as any string.

use crate::pkg_crossplane_io::v1beta1::lock::{Dependency, Package};

/// What a package holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PackageType {
    /// Compositions, and the definitions of their kinds.
    Configuration,
    /// A controller, and its CRDs.
    Provider,
    /// Any other text, [`Function`](Self::is_function) included.
    Unrecognized(String),
}

impl PackageType {
    /// Whether the package is a composition function.
    pub fn is_function(&self) -> bool {
        matches!(self, Self::Unrecognized(text) if text == "Function")
    }
}

impl From<&str> for PackageType {
    fn from(text: &str) -> Self {
        match text {
            "Configuration" => Self::Configuration,
            "Provider" => Self::Provider,
            other => Self::Unrecognized(other.to_owned()),
        }
    }
}

impl From<PackageType> for String {
    fn from(package_type: PackageType) -> Self {
        match package_type {
            PackageType::Configuration => "Configuration".to_owned(),
            PackageType::Provider => "Provider".to_owned(),
            PackageType::Unrecognized(text) => text,
        }
    }
}

impl Package {
    /// What this package is.
    pub fn package_type(&self) -> PackageType {
        self.r#type.as_str().into()
    }
}

impl Dependency {
    /// What the needed package is.
    pub fn package_type(&self) -> PackageType {
        self.r#type.as_str().into()
    }
}

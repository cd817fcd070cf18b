//! Settings for chosen types.

use serde_derive::Deserialize;

/// Chooses generated types, and says what to change about them.
///
/// ```
/// use crd2rs::{Generator, TypeRule};
///
/// let generator = Generator::new()
///     .rule(TypeRule::at("Certificate", "spec.issuerRef").rename("Issuer").derive("Hash"))
///     .rule(TypeRule::at("Certificate", "spec.ipAddresses[]").replace("std::net::IpAddr"))
///     .rule(TypeRule::enums().attribute("#[non_exhaustive]"));
/// ```
///
/// A rule that chooses nothing is an error.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[must_use]
pub struct TypeRule {
    pub(crate) group: Option<String>,
    pub(crate) version: Option<String>,
    pub(crate) kind: Option<String>,
    pub(crate) path: Option<String>,
    pub(crate) only: Option<Sort>,
    pub(crate) rename: Option<String>,
    pub(crate) shared_name: Option<String>,
    pub(crate) replace: Option<String>,
    pub(crate) derive: Vec<String>,
    pub(crate) attributes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sort {
    Structs,
    Enums,
}

impl TypeRule {
    /// Every struct and enum.
    pub fn all() -> Self {
        Self::default()
    }

    /// Every struct.
    pub fn structs() -> Self {
        Self {
            only: Some(Sort::Structs),
            ..Self::all()
        }
    }

    /// Every enum.
    pub fn enums() -> Self {
        Self {
            only: Some(Sort::Enums),
            ..Self::all()
        }
    }

    /// The type of one field, such as `spec.rules.backend`, in wire names. `.` is the root.
    pub fn at(kind: impl Into<String>, path: impl Into<String>) -> Self {
        Self {
            path: Some(path.into()),
            ..Self::all().in_kind(kind)
        }
    }

    /// Narrows the rule to one kind.
    pub fn in_kind(self, kind: impl Into<String>) -> Self {
        Self {
            kind: Some(kind.into()),
            ..self
        }
    }

    /// Narrows the rule to one API group.
    pub fn in_group(self, group: impl Into<String>) -> Self {
        Self {
            group: Some(group.into()),
            ..self
        }
    }

    /// Narrows the rule to one version.
    pub fn in_version(self, version: impl Into<String>) -> Self {
        Self {
            version: Some(version.into()),
            ..self
        }
    }

    /// Pins the type's name, and splits it from the other uses of its shape.
    pub fn rename(self, name: impl Into<String>) -> Self {
        Self {
            rename: Some(name.into()),
            ..self
        }
    }

    /// Names the field's type for all its uses in the API group, without splitting it. The type is
    /// then defined in the group's module `shared`.
    pub fn shared_name(self, name: impl Into<String>) -> Self {
        Self {
            shared_name: Some(name.into()),
            ..self
        }
    }

    /// Uses your own type, given by its full path, in place of the field's. End the field's path
    /// with `[]` or `{}` to replace only a list's items or a map's values.
    ///
    /// The type needs `Clone`, `Debug`, `PartialEq`, `Serialize` and `Deserialize`, and `Default`
    /// too if the field is required.
    pub fn replace(self, rust_type: impl Into<String>) -> Self {
        Self {
            replace: Some(rust_type.into()),
            ..self
        }
    }

    /// Adds a derive. `Eq`, `Hash`, `PartialOrd`, `Ord`, `Copy` and `schemars::JsonSchema` also go on
    /// the types inside the chosen one.
    pub fn derive(mut self, path: impl Into<String>) -> Self {
        self.derive.push(path.into());
        self
    }

    /// Adds an attribute, such as `#[non_exhaustive]`.
    pub fn attribute(mut self, attribute: impl Into<String>) -> Self {
        self.attributes.push(attribute.into());
        self
    }
}

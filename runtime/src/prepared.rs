//! One version of one kind, for generated code, the Terraform provider and the `crd2rs` command.
//! It is not part of the public API.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use crd2rs_schema::version::api_version;
use crd2rs_schema::{CrdView, Schema, VersionView};
use serde_json::Value;

#[cfg(feature = "validate")]
use crate::validate::{Error, Invalid, Kubernetes, Manner, Validator, Warnings};

/// One version of one kind, with the CRD that defines it. The CRD is parsed and the validator is
/// made on first use, so a program pays only for the kinds that it touches.
pub struct PreparedKind {
    group: Cow<'static, str>,
    version: Cow<'static, str>,
    kind: Cow<'static, str>,
    /// Gives the text from which `crd` is filled, unless that was given.
    crd_json: fn() -> String,
    crd: OnceLock<Arc<Value>>,
    #[cfg(feature = "validate")]
    kubernetes: Option<Kubernetes>,
    #[cfg(feature = "validate")]
    validator: OnceLock<Validator>,
}

impl PreparedKind {
    /// `crd_json` gives an `apiextensions.k8s.io/v1` CRD that has `version`, or a built-in kind in that
    /// form. The generator has checked it, so methods that read it panic if it is not JSON.
    pub const fn new(
        group: &'static str,
        version: &'static str,
        kind: &'static str,
        crd_json: fn() -> String,
    ) -> Self {
        Self {
            group: Cow::Borrowed(group),
            version: Cow::Borrowed(version),
            kind: Cow::Borrowed(kind),
            crd_json,
            crd: OnceLock::new(),
            #[cfg(feature = "validate")]
            kubernetes: None,
            #[cfg(feature = "validate")]
            validator: OnceLock::new(),
        }
    }

    /// One version of a CRD that is known only at run time.
    pub fn of(crd: &Arc<Value>, version: &str) -> Self {
        let view = CrdView::new(crd);
        Self {
            group: view.group().to_owned().into(),
            version: version.to_owned().into(),
            kind: view.kind().to_owned().into(),
            crd: crd.clone().into(),
            ..Self::new("", "", "", String::new)
        }
    }

    /// The API group.
    pub fn group(&self) -> &str {
        &self.group
    }

    /// The version, without the group.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The group and the version, as an object has them.
    pub fn api_version(&self) -> String {
        api_version(&self.group, &self.version)
    }

    /// The `kind` of an object.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The whole CRD, as it would be installed.
    pub fn crd_value(&self) -> &Value {
        self.crd.get_or_init(|| {
            let crd = crate::deep_json::read((self.crd_json)().as_bytes());
            Arc::new(crd.expect("the embedded CRD is JSON"))
        })
    }

    /// A view of the whole CRD.
    pub fn crd(&self) -> CrdView<'_> {
        CrdView::new(self.crd_value())
    }

    /// The schema of a whole object in this version.
    pub fn schema(&self) -> Schema<'_> {
        let version = self.crd().version(&self.version);
        version.map_or_else(Schema::anything, VersionView::schema)
    }
}

#[cfg(feature = "validate")]
impl PreparedKind {
    /// Makes the validator answer as this version of Kubernetes does.
    #[must_use]
    pub fn for_kubernetes(self, kubernetes: Option<Kubernetes>) -> Self {
        Self { kubernetes, ..self }
    }

    /// This version's validator. If a keyword of the schema is malformed, it refuses every object
    /// and says why.
    pub fn validator(&self) -> &Validator {
        self.validator.get_or_init(|| {
            let kubernetes = self.kubernetes.unwrap_or_default();
            Validator::for_kubernetes(self.crd_value(), &self.version, kubernetes)
                .unwrap_or_else(Validator::refusing)
        })
    }

    /// This version's validator, or why there is none.
    pub fn usable_validator(&self) -> Result<&Validator, &Error> {
        self.validator().fault().map_or(Ok(self.validator()), Err)
    }

    /// The verdict on a generated object, which may hold the fields of a newer CRD.
    pub fn check<T: serde::Serialize>(
        &self,
        object: &T,
        old: Option<&T>,
    ) -> Result<Warnings, Invalid> {
        let manner = Manner {
            may_be_newer: true,
            ..Manner::default()
        };
        self.validator().answer_for(object, old, manner)
    }

    /// The verdict on a write of a generated object to the `status` subresource.
    pub fn check_status<T: serde::Serialize>(
        &self,
        object: &T,
        old: Option<&T>,
    ) -> Result<Warnings, Invalid> {
        let manner = Manner {
            is_for_status: true,
            may_be_newer: true,
            ..Manner::default()
        };
        self.validator().answer_for(object, old, manner)
    }

    /// A copy of `object` with the schema's defaults. It fails if a default does not fit its
    /// field's Rust type.
    pub fn with_defaults<T>(&self, object: &T) -> Result<T, Invalid>
    where
        T: serde::Serialize + serde::de::DeserializeOwned,
    {
        self.validator().with_defaults(object)
    }
}

impl fmt::Display for PreparedKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.kind, self.api_version())
    }
}

impl fmt::Debug for PreparedKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

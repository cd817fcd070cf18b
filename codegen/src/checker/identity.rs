//! The kind and the object that a manifest names.

use crd2rs_runtime::validate::Reason::{Required, TypeInvalid};
use serde_json::Value;

use super::problem::{Problem, Reason};
use crate::source::Origin;

/// What tells an object from the others of a cluster.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Identity([String; 4]);

impl Identity {
    /// `None` for an object with no name. A missing namespace is `default`.
    pub fn of(object: &Value, name: KindName, is_namespaced: bool) -> Option<Self> {
        let text = |key| {
            object["metadata"][key]
                .as_str()
                .filter(|text| !text.is_empty())
        };
        let namespace = if is_namespaced {
            text("namespace").unwrap_or("default")
        } else {
            ""
        };
        Some(Self(
            [name.group, name.kind, namespace, text("name")?].map(str::to_owned),
        ))
    }
}

#[derive(Clone, Copy)]
pub(super) struct KindName<'a> {
    pub api_version: &'a str,
    pub group: &'a str,
    pub version: &'a str,
    pub kind: &'a str,
}

impl<'a> KindName<'a> {
    pub fn of(object: &'a Value, origin: &Origin) -> Result<Self, Problem> {
        if object.is_array() {
            let cause = "is a list, which kubectl does not take; make each item a document, or put them under `items` of a `List`";
            return Err(Reason::Validator(TypeInvalid).of(origin.diagnostic(cause)));
        }
        let text = |key| {
            let text = object[key].as_str().filter(|text| !text.is_empty());
            let missing = || {
                origin
                    .keys(&[key])
                    .diagnostic("is required: every Kubernetes object has one")
            };
            text.ok_or_else(|| Reason::Validator(Required).of(missing()))
        };
        Ok(Self::new(text("apiVersion")?, text("kind")?))
    }

    pub fn new(api_version: &'a str, kind: &'a str) -> Self {
        let (group, version) = match api_version.split_once('/') {
            Some(parts) => parts,
            None if api_version.contains('.') => (api_version, ""),
            None => ("", api_version),
        };
        Self {
            api_version,
            group,
            version,
            kind,
        }
    }

    /// `name` is a kind, alone or after its group or its API version and a slash.
    pub fn is_called(self, name: &str) -> bool {
        let (prefix, kind) = name.rsplit_once('/').unwrap_or((self.group, name));
        let prefix = if prefix == "core" { "" } else { prefix };
        kind == self.kind && [self.group, self.api_version].contains(&prefix)
    }
}

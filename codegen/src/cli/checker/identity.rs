//! The kind that a manifest names.

use crd2rs_runtime::validate::Reason::Required;
use serde_json::Value;

use super::verdict::{Problem, Reason};
use crate::source::Origin;

#[derive(Clone, Copy)]
pub(super) struct KindName<'a> {
    pub api_version: &'a str,
    pub group: &'a str,
    pub version: &'a str,
    pub kind: &'a str,
}

impl<'a> KindName<'a> {
    pub fn of(object: &'a Value, origin: &Origin) -> Result<Self, Problem> {
        let text = |key| {
            let text = object[key].as_str().filter(|text| !text.is_empty());
            let missing = || {
                origin
                    .keys(&[key])
                    .diagnostic("is required: every Kubernetes object has one")
            };
            text.ok_or_else(|| Reason::Validator(Required).of(missing()))
        };
        let (api_version, kind) = (text("apiVersion")?, text("kind")?);
        let (group, version) = match api_version.split_once('/') {
            Some(parts) => parts,
            None if api_version.contains('.') => (api_version, ""),
            None => ("", api_version),
        };
        Ok(Self {
            api_version,
            group,
            version,
            kind,
        })
    }

    /// `name` is a kind, alone or after its group or its API version and a slash.
    pub fn is_called(self, name: &str) -> bool {
        let (prefix, kind) = name.rsplit_once('/').unwrap_or((self.group, name));
        let prefix = if prefix == "core" { "" } else { prefix };
        kind == self.kind && [self.group, self.api_version].contains(&prefix)
    }
}

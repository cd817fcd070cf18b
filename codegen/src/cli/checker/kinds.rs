//! Finds the version of a kind that a manifest names.

use std::collections::HashMap;

use crd2rs_runtime::validate::Validator;
use serde_json::Value;

use crate::Diagnostic;
use crate::source::{Crd, Origin, names};

/// One served version of a kind.
pub(super) struct Served {
    pub validator: Validator,
    pub deprecation: Option<String>,
}

pub(super) struct Kinds {
    /// By group and lowercase kind, so that a kind in other capitals is found too.
    crds: HashMap<(String, String), Vec<Crd>>,
    /// By `apiVersion` and `kind`, prepared on first use.
    served: HashMap<(String, String), Result<Served, String>>,
}

impl Kinds {
    pub fn new(all: Vec<Crd>) -> Self {
        let mut crds: HashMap<_, Vec<_>> = HashMap::new();
        for crd in all {
            let key = (crd.wire_group().to_owned(), crd.kind().to_ascii_lowercase());
            crds.entry(key).or_default().push(crd);
        }
        let served = HashMap::new();
        Self { crds, served }
    }

    /// `None` if the object's kind has no CRD.
    pub fn find(&mut self, object: &Value, origin: &Origin) -> Result<Option<&Served>, Diagnostic> {
        let at = |key, cause: &str| origin.keys(&[key]).diagnostic(cause);
        let text = |key| {
            let text = object[key].as_str().filter(|text| !text.is_empty());
            text.ok_or_else(|| at(key, "is required: every Kubernetes object has one"))
        };
        let (api_version, kind) = (text("apiVersion")?, text("kind")?);
        let (group, version) = match api_version.split_once('/') {
            Some(parts) => parts,
            None if api_version.contains('.') => (api_version, ""),
            None => ("", api_version),
        };
        let bare = kind.trim_matches(|c: char| !c.is_alphanumeric());
        let Some(alike) = self.crds.get(&(group.into(), bare.to_ascii_lowercase())) else {
            names::check_kind(kind).map_err(|cause| at("kind", &cause))?;
            return Ok(None);
        };
        let crd = alike.iter().find(|crd| crd.kind() == kind).ok_or_else(|| {
            let meant = alike[0].kind();
            let cause = format!("{kind:?} is not a kind of {group}; did you mean {meant:?}?");
            at("kind", &cause)
        })?;
        let slot = self.served.entry((api_version.into(), kind.into()));
        match slot.or_insert_with(|| prepare(crd, version)) {
            Ok(served) => Ok(Some(served)),
            Err(cause) => Err(at("apiVersion", cause)),
        }
    }
}

fn prepare(crd: &Crd, name: &str) -> Result<Served, String> {
    let served = || crd.versions.iter().filter(|own| own.is_served());
    let version = served().find(|own| own.name() == name).ok_or_else(|| {
        let names: Vec<_> = served().map(|own| own.name()).collect();
        let kind = crd.kind();
        format!("{kind} is not served in version {name:?}, only in {names:?}")
    })?;
    Ok(Served {
        validator: Validator::new(&crd.definition(), name).map_err(|error| error.to_string())?,
        deprecation: version.deprecation(crd),
    })
}

//! Finds a kind by the name of its resource, or by what a manifest says.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crd2rs_schema::spelling::suggestion;
use crd2rs_schema::terraform as names;

use crate::terraform::provider::kind::ServedKind;
use crate::validate::{BuiltInKind, Kubernetes};

/// The built-in kinds for `k8s_manifest`, where they have no resources of their own.
#[derive(Debug, Default)]
pub(in crate::terraform::provider) struct Tables {
    served: Option<Kubernetes>,
    kinds: OnceLock<Vec<ServedKind>>,
}

impl Tables {
    pub fn are_served_for(&mut self, kubernetes: Kubernetes) {
        self.served = Some(kubernetes);
    }

    /// The cluster's version is not known, so they are those of the newest one and of the oldest.
    fn kinds(&self) -> &[ServedKind] {
        self.kinds.get_or_init(|| {
            let versions = [Kubernetes::NEWEST, Kubernetes::OLDEST]
                .into_iter()
                .filter(|_| self.served.is_none());
            versions
                .flat_map(BuiltInKind::all)
                .map(|kind| ServedKind::built_in(kind, None))
                .collect()
        })
    }
}

#[derive(Clone, Copy)]
pub(in crate::terraform::provider) struct Catalogue<'a> {
    /// By the names of their data sources.
    pub kinds: &'a BTreeMap<String, ServedKind>,
    pub tables: &'a Tables,
}

impl<'a> Catalogue<'a> {
    pub(super) fn resource(self, name: &str) -> Option<&'a ServedKind> {
        self.kinds.get(&format!("{name}{}", names::DATA_SOURCE_END))
    }

    /// Fails with why there is no such kind.
    pub(super) fn find(self, api_version: &str, name: &str) -> Result<&'a ServedKind, String> {
        let is_it = |kind: &&ServedKind| kind.kind() == name && kind.api_version() == api_version;
        if let Some(kind) = self
            .kinds
            .values()
            .find(is_it)
            .or_else(|| self.tables.kinds().iter().find(is_it))
        {
            return Ok(kind);
        }
        let siblings = self
            .kinds
            .values()
            .filter(|kind| kind.group() == group(api_version));
        let built_in = BuiltInKind::find(
            api_version,
            name,
            self.tables.served.unwrap_or(Kubernetes::NEWEST),
        );
        Err(match (built_in, self.in_any_version(api_version, name)) {
            (Err(not_served), _) => not_served.to_string(),
            (_, Some(other)) => format!(
                "the provider's inputs have no {name} in {api_version}; use {}",
                other.api_version()
            ),
            (_, None) => format!(
                "the provider's inputs have no {name} of {api_version}; add its CRD to crd2rs.toml{}",
                suggestion(name, siblings.map(|kind| kind.kind()))
            ),
        })
    }

    pub(super) fn in_any_version(self, api_version: &str, name: &str) -> Option<&'a ServedKind> {
        let is_it = |kind: &&ServedKind| kind.kind() == name && kind.group() == group(api_version);
        self.kinds
            .values()
            .find(is_it)
            .or_else(|| self.tables.kinds().iter().find(is_it))
    }
}

pub(super) fn group(api_version: &str) -> &str {
    crd2rs_schema::version::split(api_version).0
}

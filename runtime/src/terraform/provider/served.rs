//! What a provider serves.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use crd2rs_schema::terraform as names;
use serde_json::Value;

use super::kind::Kind;
use super::messages::Diagnostic;
#[cfg(feature = "terraform-resources")]
use super::resources::{Cluster, Resources};
use crate::terraform::DataSource;

/// A Terraform provider. A generated `provider/` package has one that serves every kind.
///
/// ```no_run
/// # fn serve(source: impl crd2rs_runtime::terraform::DataSource) -> std::process::ExitCode {
/// crd2rs_runtime::terraform::Provider::new().with(source).serve()
/// # }
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct Provider {
    /// By the names of their data sources.
    pub(super) kinds: BTreeMap<String, Kind>,
    /// Why the provider cannot be used.
    pub(super) faults: Vec<Diagnostic>,
    pub(super) strict: bool,
    /// It is set if there are managed resources.
    #[cfg(feature = "terraform-resources")]
    cluster: Option<Cluster>,
}

impl Provider {
    /// A provider with no kind.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the kind of a generated data source.
    pub fn with(self, source: impl DataSource) -> Self {
        self.add(source.type_name(), Kind::generated(source._definition()))
    }

    /// Adds these versions of an `apiextensions.k8s.io/v1` CRD, which need no generated code.
    pub fn with_crd(self, crd: Value, versions: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let crd = Arc::new(crd);
        versions.into_iter().fold(self, |provider, version| {
            let kind = Kind::of(&crd, version.as_ref());
            provider.add(
                names::data_source(&kind.group, &kind.name, &kind.version),
                kind,
            )
        })
    }

    /// Adds a reason why the provider cannot start. The CLI shows it, and stops.
    pub fn with_error(mut self, error: impl Display) -> Self {
        self.faults
            .push(Diagnostic::error("The provider cannot start", error));
        self
    }

    fn add(mut self, name: String, kind: Kind) -> Self {
        let other = self
            .kinds
            .get(&name)
            .filter(|other| other.to_string() != kind.to_string());
        if let Some(other) = other {
            let detail = format!(
                "{other} and {kind} would both be `{name}`. Leave one out, or give each its own provider."
            );
            self.faults.push(Diagnostic::error(
                "Two kinds have one data source name",
                detail,
            ));
        }
        self.kinds.insert(name, kind);
        self
    }

    /// Whether to declare every top-level attribute of a data source as dynamic. Terraform drops a
    /// misspelt key in a typed attribute before the provider sees it, but passes a dynamic one on whole.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }
}

#[cfg(feature = "terraform-resources")]
impl Provider {
    /// Whether to serve a managed resource for each kind too, and `k8s_crd`. Off by default. It needs
    /// the feature `terraform-resources`.
    pub fn resources(self, on: bool) -> Self {
        Self {
            cluster: on.then(Cluster::default),
            ..self
        }
    }

    pub(super) fn managed(&self) -> Option<Resources<'_>> {
        Some(Resources {
            kinds: &self.kinds,
            cluster: self.cluster.as_ref()?,
        })
    }
}

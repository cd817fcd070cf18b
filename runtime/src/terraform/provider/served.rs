//! What a provider serves.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use crd2rs_schema::{Schema, terraform as names};
use serde_json::Value;

use super::kind::ServedKind;
use super::messages::Diagnostic;
#[cfg(feature = "terraform-resources")]
use super::resources::{Breaks, Catalogue, Cluster, Resources, Tables};
use crate::prepared::PreparedKind;
use crate::terraform::DataSource;
use crate::terraform::derive::Depth;
use crate::terraform::kept_names::KeptNames;
use crate::validate::{BuiltInKind, Kubernetes};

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
    pub(super) kinds: BTreeMap<String, ServedKind>,
    /// Why the provider cannot be used.
    pub(super) faults: Vec<Diagnostic>,
    pub(super) strict: bool,
    /// It is set if there are managed resources.
    #[cfg(feature = "terraform-resources")]
    cluster: Option<Cluster>,
    #[cfg(feature = "terraform-resources")]
    breaks: Option<Breaks>,
    #[cfg(feature = "terraform-resources")]
    tables: Tables,
}

impl Provider {
    /// A provider with no kind.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the kind of a generated data source.
    pub fn with(self, source: impl DataSource) -> Self {
        let mut kind = ServedKind::new(source._definition());
        let kept = source._kept_names();
        kind.find_names = Box::new(|_, _| KeptNames::of_generated(kept));
        self.add(source.type_name(), kind)
    }

    /// Adds these versions of an `apiextensions.k8s.io/v1` CRD, which need no generated code.
    pub fn with_crd(self, crd: Value, versions: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let crd = Arc::new(crd);
        versions.into_iter().fold(self, |provider, version| {
            let kind = ServedKind::new(Box::new(PreparedKind::of(&crd, version.as_ref())));
            provider.add(
                names::data_source(kind.group(), kind.kind(), kind.version()),
                kind,
            )
        })
    }

    /// Adds the built-in kinds of a version of Kubernetes, such as `"1.34"`. A kind that is added in
    /// another way takes the place of its namesake. With an unknown version, the provider does not start.
    pub fn with_built_in_kinds(mut self, kubernetes: &str) -> Self {
        let kubernetes: Kubernetes = match kubernetes.parse() {
            Ok(kubernetes) => kubernetes,
            Err(cause) => return self.with_error(cause),
        };
        for kind in BuiltInKind::all(kubernetes) {
            let kind = ServedKind::built_in(kind, Some(kubernetes));
            let name = names::data_source(kind.group(), kind.kind(), kind.version());
            self.kinds.entry(name).or_insert(kind);
        }
        #[cfg(feature = "terraform-resources")]
        self.tables.are_served_for(kubernetes);
        self
    }

    /// Lets `find` name the attribute of each field at a path, in a data source that was added and in its resource.
    /// It gets the kind's schema, and whether any field below the top level is needed.
    #[doc(hidden)]
    pub fn with_kept_names(
        mut self,
        data_source: &str,
        find: impl Fn(Schema, bool) -> Vec<(Vec<String>, String)> + Send + Sync + 'static,
    ) -> Self {
        if let Some(kind) = self.kinds.get_mut(data_source) {
            kind.find_names =
                Box::new(move |schema, depth| KeptNames(find(schema, depth == Depth::Full)));
        }
        self
    }

    /// Adds a reason why the provider cannot start. The CLI shows it, and stops.
    pub fn with_error(mut self, error: impl Display) -> Self {
        self.faults
            .push(Diagnostic::error("The provider cannot start", error));
        self
    }

    fn add(mut self, name: String, kind: ServedKind) -> Self {
        let other = self
            .kinds
            .get(&name)
            .filter(|other| other.to_string() != kind.to_string());
        if let Some(other) = other {
            let detail = format!(
                "{other:?} and {kind:?} would both be `{name}`. Leave one out, or give each its own provider."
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
    /// Whether to serve a managed resource for each kind too, `k8s_manifest` and `k8s_crd`. Off by default. It needs
    /// the feature `terraform-resources`.
    pub fn resources(self, on: bool) -> Self {
        Self {
            cluster: on.then(Cluster::default),
            ..self
        }
    }

    /// Lets the plan of a `k8s_crd` show what `breaks` says of the cluster's CRD and the new one.
    #[doc(hidden)]
    pub fn with_comparison(self, breaks: fn(&Value, &Value) -> Vec<String>) -> Self {
        Self {
            breaks: Some(breaks),
            ..self
        }
    }

    pub(super) fn managed(&self) -> Option<Resources<'_>> {
        Some(Resources {
            catalogue: Catalogue {
                kinds: &self.kinds,
                tables: &self.tables,
            },
            cluster: self.cluster.as_ref()?,
            breaks: self.breaks,
        })
    }
}

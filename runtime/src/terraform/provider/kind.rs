//! A kind that the provider serves, with its Terraform schemas.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crd2rs_schema::Schema as Node;

use crate::prepared::PreparedKind;
use crate::terraform::Schema;
use crate::terraform::derive::{self, Depth};
use crate::terraform::kept_names::KeptNames;
use crate::validate::{BuiltInKind, Kubernetes};

/// Gives the names in a kind's schema that a lock has kept.
pub(super) type NameFinder = Box<dyn Fn(Node, Depth) -> KeptNames + Send + Sync>;

/// Each schema is made on first use, since a configuration touches few of the kinds.
pub(super) struct ServedKind {
    /// A static of generated code, or a box.
    prepared: Box<dyn Deref<Target = PreparedKind> + Send + Sync>,
    pub find_names: NameFinder,
    kept_names: OnceLock<KeptNames>,
    /// The cluster's version, if the provider was told.
    pub kubernetes: Option<Kubernetes>,
    data_source_schema: OnceLock<Schema>,
    #[cfg(feature = "terraform-resources")]
    pub resource_schema: OnceLock<Schema>,
    #[cfg(feature = "terraform-resources")]
    pub manifest_schema: OnceLock<Schema>,
}

impl ServedKind {
    pub fn new(prepared: impl Deref<Target = PreparedKind> + Send + Sync + 'static) -> Self {
        Self {
            prepared: Box::new(prepared),
            find_names: Box::new(|_, _| KeptNames::default()),
            kept_names: OnceLock::new(),
            data_source_schema: OnceLock::new(),
            #[cfg(feature = "terraform-resources")]
            resource_schema: OnceLock::new(),
            #[cfg(feature = "terraform-resources")]
            manifest_schema: OnceLock::new(),
            kubernetes: None,
        }
    }

    pub fn built_in(kind: BuiltInKind, kubernetes: Option<Kubernetes>) -> Self {
        let prepared = PreparedKind::of(&Arc::new(kind.definition()), kind.version());
        Self {
            kubernetes,
            ..Self::new(Box::new(prepared))
        }
    }

    pub fn is_namespaced(&self) -> bool {
        self.crd().is_namespaced()
    }

    pub fn is_secret(&self) -> bool {
        self.group().is_empty() && self.kind() == crd2rs_schema::secret::KIND
    }

    pub fn data_source_schema(&self) -> &Schema {
        self.data_source_schema
            .get_or_init(|| self.attributes(Depth::Full))
    }

    /// The data source's schema with nothing inside its top-level attributes.
    pub fn outline(&self) -> Schema {
        self.attributes(Depth::TopLevel)
    }

    pub fn attributes(&self, depth: Depth) -> Schema {
        let schema = derive::schema(self.schema(), self.is_namespaced(), depth);
        match depth {
            Depth::Full => self.kept_names().give_to(schema),
            Depth::TopLevel => (self.find_names)(self.schema(), depth).give_to(schema),
        }
    }

    fn kept_names(&self) -> &KeptNames {
        self.kept_names
            .get_or_init(|| (self.find_names)(self.schema(), Depth::Full))
    }
}

#[cfg(feature = "terraform-resources")]
impl ServedKind {
    pub fn status_shape(&self) -> crate::terraform::Type {
        let status = self.schema().property("status");
        let mut shape = status.map_or(crate::terraform::Type::FreeForm, |status| {
            derive::shape(status, false)
        });
        self.kept_names().give_to_field("status", &mut shape);
        shape
    }
}

impl Deref for ServedKind {
    type Target = PreparedKind;

    fn deref(&self) -> &PreparedKind {
        &self.prepared
    }
}

impl fmt::Debug for ServedKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        PreparedKind::fmt(self, f)
    }
}

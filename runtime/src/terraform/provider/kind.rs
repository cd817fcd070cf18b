//! One version of one kind, from generated code or from a CRD that is known only at run time.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crd2rs_schema::{Schema as Node, version};
use serde_json::Value;

use crate::glue::Definition;
use crate::terraform::Schema;
use crate::terraform::derive::{self, Depth};
use crate::validate::Validator;

/// Each part is prepared on first use, since a configuration touches few of the kinds.
pub(super) struct Kind {
    pub group: String,
    pub version: String,
    pub name: String,
    load: Box<dyn Fn() -> Arc<Value> + Send + Sync>,
    crd: OnceLock<Arc<Value>>,
    schema: OnceLock<Schema>,
    #[cfg(feature = "terraform-resources")]
    managed_schema: OnceLock<Schema>,
    validator: OnceLock<Validator>,
}

impl Kind {
    pub fn generated(definition: &'static Definition) -> Self {
        let names = [definition.group(), definition.version(), definition.kind()];
        Self::new(names, || Arc::new(definition.crd()))
    }

    pub fn of(crd: &Arc<Value>, version: &str) -> Self {
        let text = |pointer| {
            crd.pointer(pointer)
                .and_then(Value::as_str)
                .unwrap_or_default()
        };
        let shared = crd.clone();
        Self::new(
            [text("/spec/group"), version, text("/spec/names/kind")],
            move || shared.clone(),
        )
    }

    fn new(names: [&str; 3], load: impl Fn() -> Arc<Value> + Send + Sync + 'static) -> Self {
        let [group, version, name] = names.map(str::to_owned);
        Self {
            group,
            version,
            name,
            load: Box::new(load),
            crd: OnceLock::new(),
            schema: OnceLock::new(),
            #[cfg(feature = "terraform-resources")]
            managed_schema: OnceLock::new(),
            validator: OnceLock::new(),
        }
    }

    pub fn api_version(&self) -> String {
        version::api_version(&self.group, &self.version)
    }

    pub fn crd(&self) -> &Value {
        self.crd.get_or_init(&self.load)
    }

    pub fn is_namespaced(&self) -> bool {
        self.crd()["spec"]["scope"] == "Namespaced"
    }

    pub fn root(&self) -> Node<'_> {
        let mut versions = self.crd()["spec"]["versions"]
            .as_array()
            .into_iter()
            .flatten();
        let own = versions.find(|entry| entry["name"] == self.version);
        own.map_or_else(Node::anything, |entry| {
            Node::new(&entry["schema"]["openAPIV3Schema"])
        })
    }

    /// That of its data source.
    pub fn schema(&self) -> &Schema {
        self.schema
            .get_or_init(|| derive::schema(self.root(), self.is_namespaced(), Depth::Full))
    }

    /// The same, with nothing inside the top-level attributes.
    pub fn outline(&self) -> Schema {
        derive::schema(self.root(), self.is_namespaced(), Depth::TopLevel)
    }

    pub fn validator(&self) -> &Validator {
        self.validator.get_or_init(|| {
            Validator::new(self.crd(), &self.version).unwrap_or_else(Validator::refusing)
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.name, self.api_version())
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "terraform-resources")]
impl Kind {
    pub fn is_secret(&self) -> bool {
        self.group.is_empty() && self.name == "Secret"
    }

    /// That of its resource.
    pub fn managed_schema(&self, derive: fn(Schema) -> Schema) -> &Schema {
        self.managed_schema.get_or_init(|| {
            derive(derive::schema(
                self.root(),
                self.is_namespaced(),
                Depth::Full,
            ))
        })
    }
}

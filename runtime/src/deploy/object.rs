//! One object of any type, and its name.

use std::{any::TypeId, fmt};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use k8s_openapi::{NamespaceResourceScope, Resource};
use kube::api::{Api, ApiResource, DynamicObject};
use serde::Serialize;
use serde_json::Value;

use super::{Error, ErrorKind};

/// An object that was read from a cluster has these. An apply would refuse them, or take them as
/// conditions.
pub(crate) const SERVER_METADATA: [&str; 8] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generation",
    "managedFields",
    "resourceVersion",
    "selfLink",
    "uid",
];

/// Names an object. It displays as `Deployment shop/web`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct ObjectId {
    /// The API group, which is empty for the core group.
    pub group: String,
    /// The kind.
    pub kind: String,
    /// `None` if the kind has no namespaces, or if the object goes to the client's default one.
    pub namespace: Option<String>,
    /// The name.
    pub name: String,
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.namespace {
            Some(namespace) => write!(f, "{} {namespace}/{}", self.kind, self.name),
            None => write!(f, "{} {}", self.kind, self.name),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Object {
    pub id: ObjectId,
    pub resource: ApiResource,
    is_namespaced: bool,
    pub body: Value,
}

impl Object {
    pub fn new<K: Resource<Scope: 'static> + Serialize>(object: &K) -> Result<Self, Error> {
        let body = serde_json::to_value(object).map_err(|error| {
            Error::new(
                ErrorKind::Unusable,
                format_args!("a {} cannot be written: {error}", K::KIND),
            )
        })?;
        let resource = ApiResource {
            group: K::GROUP.to_owned(),
            version: K::VERSION.to_owned(),
            api_version: K::API_VERSION.to_owned(),
            kind: K::KIND.to_owned(),
            plural: K::URL_PATH_SEGMENT.to_owned(),
        };
        Self::of(
            body,
            resource,
            TypeId::of::<K::Scope>() == TypeId::of::<NamespaceResourceScope>(),
        )
    }

    pub fn of(mut body: Value, resource: ApiResource, is_namespaced: bool) -> Result<Self, Error> {
        let unusable = |cause: &dyn fmt::Display| {
            Error::new(
                ErrorKind::Unusable,
                format_args!("a {} {cause}", resource.kind),
            )
        };
        if let Some(Value::Object(metadata)) = body.get_mut("metadata") {
            metadata.retain(|key, _| {
                !SERVER_METADATA.contains(&key.as_str()) && (is_namespaced || key != "namespace")
            });
        }
        let text = |key| {
            body["metadata"][key]
                .as_str()
                .filter(|text| !text.is_empty())
                .map(str::to_owned)
        };
        let (namespace, name) = (
            text("namespace"),
            text("name").ok_or_else(|| unusable(&"has no `metadata.name`"))?,
        );
        // They become parts of a URL, where these would lead to another object.
        let is_unsafe = |part: &&String| {
            matches!(part.as_str(), "." | "..") || part.contains(['/', '%', '?', '#'])
        };
        if let Some(part) = namespace.iter().chain([&name]).find(is_unsafe) {
            return Err(unusable(&format_args!(
                "cannot have the name or namespace {part:?}"
            )));
        }
        Ok(Self {
            id: ObjectId {
                group: resource.group.clone(),
                kind: resource.kind.clone(),
                namespace,
                name,
            },
            resource,
            is_namespaced,
            body,
        })
    }

    /// The namespace that it goes to.
    pub fn namespace<'a>(&'a self, client: &'a kube::Client) -> Option<&'a str> {
        self.is_namespaced.then(|| {
            self.id
                .namespace
                .as_deref()
                .unwrap_or(client.default_namespace())
        })
    }

    pub fn api(&self, client: &kube::Client) -> Api<DynamicObject> {
        match self.namespace(client) {
            Some(namespace) => Api::namespaced_with(client.clone(), namespace, &self.resource),
            None => Api::all_with(client.clone(), &self.resource),
        }
    }

    pub fn is_crd(&self) -> bool {
        self.id.kind == "CustomResourceDefinition"
    }

    /// This object, as another version of its group serves it.
    #[cfg(feature = "terraform-resources")]
    pub fn in_version(&self, version: &str) -> Self {
        let mut other = self.clone();
        other.resource.api_version = crd2rs_schema::version::api_version(&self.id.group, version);
        other.resource.version = version.to_owned();
        other
    }

    /// Whether this is the CRD of the other's kind.
    pub fn defines(&self, other: &Self) -> bool {
        self.is_crd() && self.id.name == format!("{}.{}", other.resource.plural, other.id.group)
    }
}

/// Whether `manager` owns a field of the object. Its status does not count.
pub(super) fn is_written_by(object: &ObjectMeta, manager: &str) -> bool {
    let mut entries = object.managed_fields.iter().flatten();
    entries.any(|entry| entry.manager.as_deref() == Some(manager) && entry.subresource.is_none())
}

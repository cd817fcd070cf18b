//! A lock as any release of Crossplane writes it.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use k8s_openapi::{ListableResource, Metadata, Resource};
use serde::de::{Deserialize, Deserializer, Error as _};
use serde_json::{Value, json};

use super::{Error, Graph};
use crate::pkg_crossplane_io::v1beta1::Lock;

/// Reads the lock of Crossplane 1 or 2, from a file or through `kube::Api`.
///
/// Crossplane 2 gives a package an `apiVersion` and a `kind` in place of the `type` that [`Lock`]
/// requires. Here the `kind` becomes its `type`. Newer fields are left out, so it cannot be written.
///
/// ```
/// use crd2rs_generated::ext::lock::{AnyLock, PackageType};
///
/// let lock: AnyLock = serde_json::from_str(r#"{"metadata": {"name": "lock"}, "packages": [
///     {"kind": "Provider", "name": "aws", "source": "xpkg.io/aws", "version": "v2.0.0"}
/// ]}"#)?;
/// assert_eq!(lock.graph()?.package("xpkg.io/aws")?.package_type(), PackageType::Provider);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct AnyLock(Lock);

impl AnyLock {
    /// The graph of its packages. Two with one source are an error.
    pub fn graph(&self) -> Result<Graph<'_>, Error> {
        self.0.graph()
    }
}

impl<'de> Deserialize<'de> for AnyLock {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut lock = serde_json::Map::deserialize(deserializer)?;
        // Both versions have one shape.
        lock.remove("apiVersion");
        for package in items(lock.get_mut("packages")) {
            fill_type(package);
            if package.is_object() && package["dependencies"].is_null() {
                package["dependencies"] = json!([]);
            }
            items(package.get_mut("dependencies")).for_each(fill_type);
        }
        Lock::deserialize(Value::Object(lock))
            .map(Self)
            .map_err(D::Error::custom)
    }
}

fn items(list: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    list.and_then(Value::as_array_mut).into_iter().flatten()
}

fn fill_type(entry: &mut Value) {
    if entry.is_object() && entry["type"].is_null() {
        entry["type"] = entry["kind"].as_str().unwrap_or_default().into();
    }
}

impl Resource for AnyLock {
    const API_VERSION: &'static str = Lock::API_VERSION;
    const GROUP: &'static str = Lock::GROUP;
    const KIND: &'static str = Lock::KIND;
    const VERSION: &'static str = Lock::VERSION;
    const URL_PATH_SEGMENT: &'static str = Lock::URL_PATH_SEGMENT;
    type Scope = <Lock as Resource>::Scope;
}

impl ListableResource for AnyLock {
    const LIST_KIND: &'static str = Lock::LIST_KIND;
}

impl Metadata for AnyLock {
    type Ty = ObjectMeta;

    fn metadata(&self) -> &ObjectMeta {
        &self.0.metadata
    }

    fn metadata_mut(&mut self) -> &mut ObjectMeta {
        &mut self.0.metadata
    }
}

//! The trait behind every generated `XManifest`.

use crd2rs_schema::terraform as names;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::kept_names::KeptNames;
use super::{Error, Schema, derive};
use crate::glue::Definition;
use crate::yaml;

/// A data source that renders one version of one kind as YAML. Only generated code implements it.
pub trait DataSource: Send + Sync + 'static {
    /// The data source's values, which serialize as the Kubernetes manifest.
    type Data: Serialize + DeserializeOwned;

    #[doc(hidden)]
    fn _definition(&self) -> &'static Definition;

    #[doc(hidden)]
    fn _kept_names(&self) -> &'static [(&'static [&'static str], &'static str)] {
        &[]
    }

    /// The name in a `data` block, such as `k8s_pkg_crossplane_io_lock_v1beta1_manifest`.
    fn type_name(&self) -> String {
        let definition = self._definition();
        names::data_source(definition.group(), definition.kind(), definition.version())
    }

    /// The attributes of the `data` block.
    fn schema(&self) -> Schema {
        let definition = self._definition();
        let is_namespaced = definition.crd().is_namespaced();
        let schema = derive::schema(definition.schema(), is_namespaced, derive::Depth::Full);
        KeptNames::of_generated(self._kept_names()).give_to(schema)
    }

    /// The manifest as YAML, with wire names and sorted keys. Defaults are not filled in.
    ///
    /// # Errors
    ///
    /// If `metadata.name` is missing or empty, or `metadata.namespace` is for a namespaced kind.
    fn render(&self, data: &Self::Data) -> Result<String, Error> {
        let definition = self._definition();
        let kind = definition.kind();
        let unwritable = |cause: String| Error::Unwritable { kind, cause };

        let manifest = serde_json::to_value(data).map_err(|e| unwritable(e.to_string()))?;
        let metadata = |key| {
            manifest["metadata"][key]
                .as_str()
                .filter(|text| !text.is_empty())
        };
        let name = metadata("name").ok_or(Error::MissingName { kind })?;
        if definition.crd().is_namespaced() && metadata("namespace").is_none() {
            return Err(Error::MissingNamespace {
                kind,
                name: name.to_owned(),
            });
        }
        yaml::to_string(&manifest).map_err(|e| unwritable(e.to_string()))
    }
}

//! The kinds that a document's paths and schemas name.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

pub(in crate::source) const KIND_IDS: &str = "x-kubernetes-group-version-kind";

/// Group, version and kind.
pub(super) type KindId<'a> = [&'a str; 3];

/// How a kind is served.
pub(super) struct Resource<'a> {
    /// The path of its collection. `None` if the rest is guessed.
    pub path: Option<&'a str>,
    pub plural: Cow<'a, str>,
    pub is_namespaced: bool,
}

/// The name of the first schema that is for each kind.
pub(super) fn schema_names(schemas: &Value) -> HashMap<KindId<'_>, &str> {
    let mut names = HashMap::new();
    for (name, schema) in schemas.as_object().into_iter().flatten() {
        let ids = schema[KIND_IDS].as_array();
        for id in ids.into_iter().flatten().filter_map(kind_id) {
            names.entry(id).or_insert(name.as_str());
        }
    }
    names
}

pub(super) fn in_paths(document: &Value) -> BTreeMap<KindId<'_>, Resource<'_>> {
    let mut resources = BTreeMap::new();
    for (path, operations) in document["paths"].as_object().into_iter().flatten() {
        let Some(id) = ["post", "get"]
            .iter()
            .find_map(|method| kind_id(&operations[method][KIND_IDS]))
        else {
            continue;
        };
        let prefix = match id {
            ["", version, _] => format!("/api/{version}/"),
            [group, version, _] => format!("/apis/{group}/{version}/"),
        };
        let rest = path.strip_prefix(&prefix).unwrap_or("/");
        let inner = rest.strip_prefix("namespaces/{namespace}/");
        let plural = inner.unwrap_or(rest);
        // A namespaced kind also has a path for listing across namespaces.
        if !plural.contains('/') && (inner.is_some() || !resources.contains_key(&id)) {
            resources.insert(
                id,
                Resource {
                    path: Some(path),
                    plural: plural.into(),
                    is_namespaced: inner.is_some(),
                },
            );
        }
    }
    resources
}

fn kind_id(value: &Value) -> Option<KindId<'_>> {
    Some([
        value["group"].as_str()?,
        value["version"].as_str()?,
        value["kind"].as_str()?,
    ])
}

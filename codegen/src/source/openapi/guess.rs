//! The kinds of a document whose paths do not say how they are served.

use std::collections::BTreeMap;

use serde_json::Value;

use super::edition::Edition;
use super::resources::{self, KindId, Resource};
use crate::Diagnostic;
use crate::sorting;
use crate::source::Crd;

pub(super) fn resources(document: &Value) -> BTreeMap<KindId<'_>, Resource<'_>> {
    let has_paths = document["paths"]
        .as_object()
        .is_some_and(|paths| !paths.is_empty());
    let schemas = match Edition::of(document) {
        // A server has v3 documents with only subresources, whose schemas are no kinds to store.
        Some(Edition::V3) if has_paths => return BTreeMap::new(),
        Some(edition) if resources::in_paths(document).is_empty() => edition.schemas(document),
        _ => return BTreeMap::new(),
    };
    let mut names = resources::schema_names(schemas);
    names.retain(|[_, _, kind], name| {
        let is_list = kind.ends_with("List") && !schemas[*name]["properties"]["items"].is_null();
        !is_list && !name.starts_with("io.k8s.apimachinery.")
    });
    // A project's document also has the Kubernetes kinds that its own hold.
    let is_own = |name: &str| !name.starts_with("io.k8s.api.");
    if names.values().any(|name| is_own(name)) {
        names.retain(|_, name| is_own(name));
    }
    let guess = |id: KindId| Resource {
        path: None,
        plural: plural(id[2]).into(),
        is_namespaced: true,
    };
    sorting::ordered(names.into_keys().map(|id| (id, guess(id))))
}

fn plural(kind: &str) -> String {
    let name = kind.to_ascii_lowercase();
    match name.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh"]
            .iter()
            .any(|end| name.ends_with(end)) =>
        {
            name + "es"
        }
        _ => name + "s",
    }
}

pub(in crate::source) fn warning(crd: &Crd) -> Diagnostic {
    crd.origin.diagnostic(format!(
        "the document has no path for {}, so its plural and scope are guessed: {:?} and Namespaced; \
         if they are wrong, give its CRD as an input",
        crd.kind(),
        crd.head().plural()
    ))
}

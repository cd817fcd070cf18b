//! The OpenAPI v3 documents that an API server publishes. Each kind in one is read as the CRD that
//! would define it, so later stages and the runtime know only one form.

mod inline;

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use self::inline::Inliner;
use super::crd::{CORE, Crd, Provenance};
use super::document::Document;
use super::{Origin, limits, names};
use crate::report::Report;
use crate::settings::Selection;

/// What the document's paths say of a kind.
struct Resource<'a> {
    /// The path of its collection.
    path: &'a str,
    plural: &'a str,
    is_namespaced: bool,
}

type KindId<'a> = [&'a str; 3];

pub(super) fn is_document(value: &Value) -> bool {
    (value["openapi"].is_string() || value["swagger"].is_string()) && value["paths"].is_object()
}

pub(super) fn kinds(document: &Document, selection: &Selection, report: &mut Report) -> Vec<Crd> {
    let Document { value, origin, .. } = document;
    let mut resources = resources(value);
    if !resources.is_empty() && value["openapi"].is_null() {
        let cause = "this is OpenAPI v2; read v3 instead, such as `kubectl get --raw /openapi/v3/apis/apps/v1`";
        report
            .errors
            .push(origin.keys(&["swagger"]).diagnostic(cause));
        return Vec::new();
    }
    resources.retain(|[group, _, kind], _| {
        selection.takes_kind(if group.is_empty() { CORE } else { group }, kind)
    });
    let schema_names = schema_names(value);
    let (mut crds, mut memory) = (Vec::new(), 0);
    for (id, resource) in resources {
        let name = schema_names.get(&id).copied();
        match kind(value, origin, id, &resource, name, &mut memory) {
            Ok(crd) => crds.push(crd),
            Err(error) => report.errors.push(error),
        }
        if memory > limits::INLINED_MEMORY {
            break;
        }
    }
    crds
}

/// The name of the first schema that is for each kind.
fn schema_names(document: &Value) -> HashMap<KindId<'_>, &str> {
    let mut names = HashMap::new();
    let schemas = document["components"]["schemas"].as_object();
    for (name, schema) in schemas.into_iter().flatten() {
        let ids = schema["x-kubernetes-group-version-kind"].as_array();
        for id in ids.into_iter().flatten().filter_map(kind_id) {
            names.entry(id).or_insert(name.as_str());
        }
    }
    names
}

fn resources(document: &Value) -> BTreeMap<KindId<'_>, Resource<'_>> {
    let mut resources = BTreeMap::new();
    for (path, operations) in document["paths"].as_object().into_iter().flatten() {
        let Some(id) = ["post", "get"]
            .iter()
            .find_map(|method| kind_id(&operations[method]["x-kubernetes-group-version-kind"]))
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
                    path,
                    plural,
                    is_namespaced: inner.is_some(),
                },
            );
        }
    }
    resources
}

/// The server names a CRD's schema after its group, and a Go type's after its package.
pub(crate) fn published_crd_name([group, version, kind]: KindId) -> String {
    let domain: Vec<_> = group.rsplit('.').collect();
    format!("{}.{version}.{kind}", domain.join("."))
}

fn kind_id(value: &Value) -> Option<KindId<'_>> {
    Some([
        value["group"].as_str()?,
        value["version"].as_str()?,
        value["kind"].as_str()?,
    ])
}

fn kind(
    document: &Value,
    origin: &Origin,
    id: KindId,
    resource: &Resource,
    schema_name: Option<&str>,
    memory: &mut usize,
) -> Result<Crd, crate::Diagnostic> {
    let [group, version, kind] = id;
    let at = origin.keys(&["paths", resource.path]);
    names::check_published_group(group)
        .and(names::check_label(version))
        .and(names::check_kind(kind))
        .and(names::check_label(resource.plural))
        .map_err(|cause| at.diagnostic(cause))?;

    let schemas = &document["components"]["schemas"];
    let name = schema_name
        .ok_or_else(|| at.diagnostic(format!("no schema in `components` is for {kind}")))?;
    let provenance = if name == published_crd_name(id) {
        Provenance::PublishedCrd
    } else {
        Provenance::BuiltIn
    };
    let components = origin.keys(&["components", "schemas"]);
    let schema = Inliner::new(schemas, &components, provenance, memory).root(name)?;

    let mut entry = json!({"name": version, "served": true, "schema": {}});
    entry["schema"]["openAPIV3Schema"] = schema;
    if document["paths"]
        .get(format!("{}/{{name}}/status", resource.path))
        .is_some()
    {
        entry["subresources"] = json!({"status": {}});
    }
    let head = json!({"spec": {
        "group": group,
        "names": {"kind": kind, "listKind": format!("{kind}List"), "plural": resource.plural},
        "scope": if resource.is_namespaced { "Namespaced" } else { "Cluster" },
    }});
    Ok(Crd::published(
        head,
        entry,
        provenance,
        components.keys(&[name]),
    ))
}

//! The OpenAPI v2 and v3 documents that an API server or a project publishes. Each kind in one is read
//! as the CRD that would define it, so later stages and the runtime know only one form.

mod edition;
mod guess;
mod inline;
mod resources;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use self::edition::Edition;
pub(super) use self::guess::warning as guess_warning;
use self::inline::Inliner;
#[cfg(feature = "cli")]
pub(super) use self::resources::KIND_IDS;
use self::resources::{KindId, Resource};
use super::crd::{CORE, Crd, Provenance};
use super::document::Document;
use super::{limits, names};
use crate::report::Report;
use crate::settings::Selection;

pub(super) fn is_document(value: &Value) -> bool {
    Edition::of(value)
        .is_some_and(|edition| value["paths"].is_object() || edition.schemas(value).is_object())
}

/// The kinds that the document has paths for.
pub(super) fn kinds(document: &Document, selection: &Selection, report: &mut Report) -> Vec<Crd> {
    read(
        document,
        resources::in_paths(&document.value),
        selection,
        report,
    )
}

/// The kinds of a document that has only schemas.
pub(super) fn guessed_kinds(
    document: &Document,
    selection: &Selection,
    report: &mut Report,
) -> Vec<Crd> {
    read(
        document,
        guess::resources(&document.value),
        selection,
        report,
    )
}

fn read(
    document: &Document,
    mut resources: BTreeMap<KindId, Resource>,
    selection: &Selection,
    report: &mut Report,
) -> Vec<Crd> {
    resources.retain(|[group, _, kind], _| {
        selection.takes_kind(if group.is_empty() { CORE } else { group }, kind)
    });
    let Some(edition) = Edition::of(&document.value).filter(|_| !resources.is_empty()) else {
        return Vec::new();
    };
    let schema_names = resources::schema_names(edition.schemas(&document.value));
    let (mut crds, mut memory) = (Vec::new(), 0);
    for (id, resource) in resources {
        let name = schema_names.get(&id).copied();
        match kind(document, edition, id, &resource, name, &mut memory) {
            Ok(crd) => crds.push(crd),
            Err(error) => report.errors.push(error),
        }
        if memory > limits::INLINED_MEMORY {
            break;
        }
    }
    crds
}

/// The server names a CRD's schema after its group, and a Go type's after its package.
pub(crate) fn published_crd_name([group, version, kind]: KindId) -> String {
    let domain: Vec<_> = group.rsplit('.').collect();
    format!("{}.{version}.{kind}", domain.join("."))
}

fn kind(
    Document {
        value: document,
        origin,
        ..
    }: &Document,
    edition: Edition,
    id: KindId,
    resource: &Resource,
    schema_name: Option<&str>,
    memory: &mut usize,
) -> Result<Crd, crate::Diagnostic> {
    let [group, version, kind] = id;
    let components = origin.keys(edition.keys());
    let at = match resource.path {
        Some(path) => origin.keys(&["paths", path]),
        None => components.keys(schema_name.as_slice()),
    };
    names::check_published_group(group)
        .and(names::check_label(version))
        .and(names::check_kind(kind))
        .and(names::check_label(&resource.plural))
        .map_err(|cause| at.diagnostic(cause))?;

    let name = schema_name.ok_or_else(|| {
        at.diagnostic(format!(
            "no schema in `{}` is for {kind}",
            edition.keys()[0]
        ))
    })?;
    // A project makes its document from its Go types, whatever it calls them.
    let provenance = if resource.path.is_some() && name == published_crd_name(id) {
        Provenance::PublishedCrd
    } else {
        Provenance::BuiltIn
    };
    let schema = Inliner::new(document, edition, &components, provenance, memory).root(name)?;

    let mut entry = json!({"name": version, "served": true, "schema": {}});
    entry["schema"]["openAPIV3Schema"] = schema;
    let status_path = resource.path.map(|path| format!("{path}/{{name}}/status"));
    if status_path.is_some_and(|path| document["paths"].get(path).is_some()) {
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

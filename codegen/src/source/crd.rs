//! One CustomResourceDefinition, checked and in a normal form.

use crd2rs_schema::{CrdView, Schema, VersionView, keyword};
use serde_json::{Value, json};

use super::document::Document;
use super::origin::Origin;
use super::{legacy, names, typed};
use crate::report::Report;
use crate::settings::Selection;

/// What the group without a name is called in modules, filters and messages.
pub(super) const CORE: &str = "core";

pub(super) const KIND: &str = "CustomResourceDefinition";

/// In order of how much each says of a kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Provenance {
    /// An OpenAPI document, which has it from a Go type.
    BuiltIn,
    /// An OpenAPI document, which has it from a CRD.
    PublishedCrd,
    Crd,
}

pub(crate) struct Crd {
    pub provenance: Provenance,
    /// The definition, without its versions.
    pub(super) head: Value,
    /// In name order.
    pub versions: Vec<Version>,
    pub origin: Origin,
}

pub(crate) struct Version {
    /// The item of `spec.versions`.
    pub(super) entry: Value,
    /// The place of the schema.
    pub origin: Origin,
}

impl Crd {
    /// `None` if the document is something else, or has errors.
    pub(super) fn read(document: Document, report: &mut Report) -> Option<Self> {
        let Document {
            value: mut head,
            origin,
            oddities,
        } = document;
        if head["kind"] != KIND {
            return None;
        }
        report.absorb(oddities.into());
        let errors_before = report.errors.len();
        let mut shared_schema = None;
        match head["apiVersion"].as_str() {
            Some("apiextensions.k8s.io/v1") => {}
            Some("apiextensions.k8s.io/v1beta1") => {
                shared_schema = legacy::upgrade(&mut head, &origin, report);
            }
            _ => report.errors.push(
                origin
                    .keys(&["apiVersion"])
                    .diagnostic("must be apiextensions.k8s.io/v1 or apiextensions.k8s.io/v1beta1"),
            ),
        }
        remove_server_fields(&mut head);
        typed::fit_crd(&mut head, &origin, report);
        if report.errors.len() == errors_before {
            check_names(&head, &origin, report);
        }
        if report.errors.len() > errors_before {
            return None;
        }

        let spec = head["spec"].as_object_mut()?;
        let keeps_unknown_fields = spec.remove("preserveUnknownFields").is_some();
        let entries = std::mem::take(spec.get_mut("versions")?.as_array_mut()?);
        let version = |(index, entry)| {
            let own = origin.keys(&["spec", "versions"]).index(index);
            let own = own.keys(&["schema", "openAPIV3Schema"]);
            Version::new(
                entry,
                shared_schema.clone().unwrap_or(own),
                keeps_unknown_fields,
            )
        };
        let versions: Vec<_> = entries.into_iter().enumerate().map(version).collect();
        versions
            .iter()
            .for_each(|version| version.check_root(report));
        apply_defaults(&mut head);
        Some(Self {
            provenance: Provenance::Crd,
            head,
            versions,
            origin,
        })
    }

    /// One version of a kind from an OpenAPI document.
    pub(super) fn published(
        mut head: Value,
        entry: Value,
        provenance: Provenance,
        origin: Origin,
    ) -> Self {
        head[keyword::BUILT_IN] = (provenance == Provenance::BuiltIn).into();
        let versions = vec![Version::new(entry, origin.clone(), false)];
        Self {
            provenance,
            head,
            versions,
            origin,
        }
    }

    /// It shows no version. Those are in [`Self::versions`].
    pub fn head(&self) -> CrdView<'_> {
        CrdView::new(&self.head)
    }

    pub(super) fn name(&self) -> &str {
        self.head().name()
    }

    /// The group as modules, filters and messages call it.
    pub fn group(&self) -> &str {
        match self.head().group() {
            "" => CORE,
            group => group,
        }
    }

    pub fn kind(&self) -> &str {
        self.head().kind()
    }

    pub fn api_version(&self, version: &Version) -> String {
        self.head().api_version(version.view())
    }

    pub fn is_built_in(&self) -> bool {
        self.provenance == Provenance::BuiltIn
    }

    /// The served versions that `selection` takes.
    pub fn versions_in(&self, selection: &Selection) -> impl Iterator<Item = &Version> {
        let is_taken =
            |version: &&Version| version.is_served() && selection.takes_version(version.name());
        self.versions.iter().filter(is_taken)
    }

    /// The whole definition, ready to install.
    #[cfg(feature = "cli")]
    pub fn definition(&self) -> Value {
        json!(self.borrowed_definition())
    }

    /// The whole definition, without a copy of its schemas.
    #[cfg(feature = "cli")]
    pub fn into_definition(mut self) -> Value {
        self.head["spec"]["versions"] = self
            .versions
            .into_iter()
            .map(|version| version.entry)
            .collect();
        self.head
    }

    /// The whole definition with its keys in order, for writing it out.
    pub fn borrowed_definition(&self) -> impl serde::Serialize {
        let versions = self.versions.iter().map(|version| &version.entry);
        super::definition::join(&self.head, versions)
    }
}

impl Version {
    fn new(mut entry: Value, origin: Origin, keeps_unknown_fields: bool) -> Self {
        for flag in ["served", "storage"] {
            entry[flag] = (entry[flag] == true).into();
        }
        let schema = &mut entry["schema"]["openAPIV3Schema"];
        if schema.as_object().is_none_or(serde_json::Map::is_empty) {
            *schema = json!({"type": "object", keyword::PRESERVE_UNKNOWN_FIELDS: true});
        } else if keeps_unknown_fields {
            legacy::keep_unknown_fields(schema);
        }
        Self { entry, origin }
    }

    fn check_root(&self, report: &mut Report) {
        let ty = self.schema().value()["type"].as_str();
        if let Some(ty) = ty.filter(|ty| *ty != "object") {
            let message = format!("the root of a schema must be an object, not {ty:?}");
            report
                .errors
                .push(self.origin.keys(&["type"]).diagnostic(message));
        }
    }

    pub fn view(&self) -> VersionView<'_> {
        VersionView::new(&self.entry)
    }

    pub fn name(&self) -> &str {
        self.view().name()
    }

    pub fn is_served(&self) -> bool {
        self.view().is_served()
    }

    pub fn schema(&self) -> Schema<'_> {
        self.view().schema()
    }
}

/// Keeps only what a client would send to create the CRD.
fn remove_server_fields(crd: &mut Value) {
    if let Some(fields) = crd.as_object_mut() {
        fields.remove("status");
    }
    if let Some(metadata) = crd.get_mut("metadata").and_then(Value::as_object_mut) {
        metadata.retain(|key, _| matches!(key.as_str(), "name" | "labels" | "annotations"));
        if let Some(annotations) = metadata
            .get_mut("annotations")
            .and_then(Value::as_object_mut)
        {
            annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
        }
    }
}

fn check_names(crd: &Value, origin: &Origin, report: &mut Report) {
    let mut check = |value: &Value, at: Origin, rule: fn(&str) -> Result<(), String>| {
        if let Err(cause) = value.as_str().map_or(Err("is required".to_owned()), rule) {
            report.errors.push(at.diagnostic(cause));
        }
    };
    let (spec, at) = (&crd["spec"], origin.keys(&["spec"]));
    check(&spec["group"], at.keys(&["group"]), names::check_group);
    check(&spec["scope"], at.keys(&["scope"]), names::check_scope);
    check(
        &spec["names"]["kind"],
        at.keys(&["names", "kind"]),
        names::check_kind,
    );
    check(
        &spec["names"]["plural"],
        at.keys(&["names", "plural"]),
        names::check_label,
    );
    if let Some(list_kind) = spec["names"].get("listKind") {
        check(
            list_kind,
            at.keys(&["names", "listKind"]),
            names::check_kind,
        );
    }
    let versions = spec["versions"].as_array().map_or(&[][..], Vec::as_slice);
    for (index, version) in versions.iter().enumerate() {
        let at = at.keys(&["versions"]).index(index);
        check(&version["name"], at.keys(&["name"]), names::check_label);
    }
    if versions.is_empty() {
        report.errors.push(
            at.keys(&["versions"])
                .diagnostic("must list at least one version"),
        );
    }
}

/// Settles what the server defaults, so that a CRD is the same before and after installing it.
fn apply_defaults(crd: &mut Value) {
    let view = CrdView::new(crd);
    let (name, kind) = (
        format!("{}.{}", view.plural(), view.group()),
        view.kind().to_owned(),
    );
    let spec = &mut crd["spec"];
    for (key, default) in [
        ("singular", crd2rs_schema::names::lowercase(&kind)),
        ("listKind", format!("{kind}List")),
    ] {
        if spec["names"][key].is_null() {
            spec["names"][key] = default.into();
        }
    }
    if let Some(Value::Object(service)) =
        spec.pointer_mut("/conversion/webhook/clientConfig/service")
    {
        service.entry("port").or_insert(443.into());
    }
    if let Some(spec) = spec.as_object_mut() {
        spec.retain(|key, value| key != "conversion" || value["strategy"] != "None");
    }
    crd["metadata"]["name"] = name.into();
}

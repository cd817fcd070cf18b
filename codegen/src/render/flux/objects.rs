//! Recognizes Flux's objects, and finds those that one of them names.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use crate::manifests::Manifests;
use crate::render::repository::real;
use crate::render::unit::{Object, Sort, Unit};
use crate::source::document::Document;

const GROUP: &str = "kustomize.toolkit.fluxcd.io/";
/// What `flux bootstrap` and Flux's operator call their namespace, and the source for the repository itself.
pub(super) const BOOTSTRAP: &str = "flux-system";
/// The kinds that a Kustomization may need.
const NEEDED: [&str; 4] = ["ArtifactGenerator", "ConfigMap", "GitRepository", "Secret"];

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(in crate::render) fn is_kustomization(object: &Value) -> bool {
    object["kind"] == "Kustomization" && text(&object["apiVersion"]).starts_with(GROUP)
}

/// `namespace/name`, or the name alone.
pub(super) fn name_of(object: &Value) -> String {
    let [namespace, name] = ["namespace", "name"].map(|key| text(&object["metadata"][key]));
    format!("{namespace}/{name}")
        .trim_start_matches('/')
        .to_owned()
}

/// What to call the chart that the object has Flux install, if it is a HelmRelease.
pub(in crate::render) fn release(object: &Value) -> Option<String> {
    (object["kind"] == "HelmRelease")
        .then(|| format!("the chart of HelmRelease {}", name_of(object)))
}

/// Whether an object that is there already is replaced or left alone, and so never updated.
pub(crate) fn is_recreated(object: &Value, unit: &Unit, units: &[Unit]) -> bool {
    let mark =
        |key: &str| ["annotations", "labels"].map(|list| text(&object["metadata"][list][key]));
    let is_marked = |key, word: &str| {
        mark(&format!("{GROUP}{key}"))
            .iter()
            .any(|found| found.eq_ignore_ascii_case(word))
    };
    match unit.sort {
        Sort::Flux(kustomization) => {
            kustomization.value(units)["spec"]["force"] == true
                || is_marked("force", "enabled")
                || is_marked("ssa", "IfNotPresent")
        }
        _ => ["helm.sh/hook", "argocd.argoproj.io/hook"]
            .iter()
            .any(|hook| !mark(hook)[0].is_empty()),
    }
}

/// By canonical file, the documents that matter to Flux. There are none without a Kustomization.
pub(in crate::render) fn documents(manifests: &Manifests) -> BTreeMap<PathBuf, Vec<Document>> {
    if !manifests
        .documents_with(|text| text.contains(GROUP))
        .any(|document| is_kustomization(&document.value))
    {
        return BTreeMap::new();
    }
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    let all = manifests.documents_with(|text| {
        text.contains(GROUP) || NEEDED.iter().any(|kind| text.contains(kind))
    });
    for document in all.filter(|document| {
        is_kustomization(&document.value) || NEEDED.contains(&text(&document.value["kind"]))
    }) {
        by_file
            .entry(real(Path::new(&document.origin.file())))
            .or_default()
            .push(document);
    }
    by_file
}

/// A path as Flux joins it to a root, which it cannot leave.
pub(super) fn confined(path: &str) -> PathBuf {
    let mut inside = PathBuf::new();
    for step in Path::new(path).components() {
        match step {
            Component::Normal(name) => inside.push(name),
            Component::ParentDir => drop(inside.pop()),
            _ => {}
        }
    }
    inside
}

/// A Kustomization's `path`, up to its first variable, unless that is the root.
pub(in crate::render) fn local_path(object: &Value) -> Option<PathBuf> {
    let path = confined(text(&object["spec"]["path"]));
    let fixed: PathBuf = path
        .iter()
        .take_while(|name| !name.to_string_lossy().contains("${"))
        .collect();
    (is_kustomization(object) && fixed != Path::new("")).then_some(fixed)
}

/// The folders that an object, as it is written, may have Flux apply.
pub(in crate::render) fn claims(object: &Value, root: &Path) -> Vec<PathBuf> {
    let copies = items(&object["spec"]["artifacts"])
        .iter()
        .flat_map(|artifact| items(&artifact["copy"]));
    let copied = copies.filter_map(|copy| {
        Some(confined(
            text(&copy["from"]).split_once('/')?.1.trim_end_matches('*'),
        ))
    });
    let whole = (is_kustomization(object) && object["spec"]["sourceRef"]["name"] == BOOTSTRAP)
        .then(PathBuf::new);
    local_path(object)
        .or(whole)
        .into_iter()
        .chain(copied)
        .map(|path| root.join(path))
        .collect()
}

/// The objects that Kustomizations may need, by kind and name.
#[derive(Default)]
pub(super) struct Index(HashMap<(String, String), Vec<Object>>);

impl Index {
    pub fn add(&mut self, unit: usize, units: &[Unit]) {
        for (index, Document { value, .. }) in units[unit].documents.iter().enumerate() {
            let mut enter = |kind: &str, name: &Value| {
                self.0
                    .entry((kind.to_owned(), text(name).to_owned()))
                    .or_default()
                    .push(Object { unit, index })
            };
            match text(&value["kind"]) {
                "ArtifactGenerator" => items(&value["spec"]["artifacts"])
                    .iter()
                    .for_each(|artifact| enter("ExternalArtifact", &artifact["name"])),
                kind if NEEDED.contains(&kind) => enter(kind, &value["metadata"]["name"]),
                _ => {}
            }
        }
    }

    /// In every cluster.
    pub fn names_of(&self, kind: &str) -> impl Iterator<Item = &str> {
        self.0
            .keys()
            .filter(move |(own, _)| own == kind)
            .map(|(_, name)| &**name)
    }

    /// What `reference` names, in the cluster of the object `from` that has it.
    pub fn find(&self, reference: &Value, from: Object, units: &[Unit]) -> Option<Object> {
        let (own, key) = (
            &units[from.unit],
            (
                text(&reference["kind"]).to_owned(),
                text(&reference["name"]).to_owned(),
            ),
        );
        let namespace = reference["namespace"]
            .as_str()
            .unwrap_or(text(&from.value(units)["metadata"]["namespace"]));
        let closeness = |object: &Object| {
            let (unit, its_namespace) = (
                &units[object.unit],
                text(&object.value(units)["metadata"]["namespace"]),
            );
            let is_near =
                unit.cluster.starts_with(&own.cluster) || own.cluster.starts_with(&unit.cluster);
            let fits = is_near
                && !unit.is_superseded
                && (namespace == its_namespace || namespace.is_empty() || its_namespace.is_empty());
            fits.then_some((
                unit.lineage.lines().next() == own.lineage.lines().next(),
                unit.cluster == own.cluster,
            ))
        };
        let all = Vec::from_iter(
            self.0
                .get(&key)?
                .iter()
                .filter_map(|object| Some((closeness(object)?, *object))),
        );
        let best = all.iter().map(|(closeness, _)| *closeness).max()?;
        let mut closest = all
            .into_iter()
            .filter(|(closeness, _)| *closeness == best)
            .map(|(_, object)| object);
        let first = closest.next()?;
        // Two that differ are for two clusters, and nothing says which is this one's.
        closest
            .all(|other| other.value(units) == first.value(units))
            .then_some(first)
    }
}

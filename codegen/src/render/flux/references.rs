//! Finds a Kustomization that names a source or a dependency by mistake.
//!
//! What the repository lacks may come from elsewhere, so only a name with a likelier reading counts.

use std::collections::BTreeMap;

use crd2rs_schema::spelling;
use serde_json::Value;

use super::objects::{BOOTSTRAP, Index, items, text};
use crate::Diagnostic;
use crate::render::blame::Tracer;
use crate::render::envsubst::is_unknown;
use crate::render::unit::{Sort, Unit};

/// Each with the index of the unit whose Kustomization has it.
pub(super) fn mistaken(units: &[Unit], index: &Index, tracer: &Tracer) -> Vec<(usize, Diagnostic)> {
    let all = Vec::from_iter(units.iter().enumerate().filter_map(
        |(number, unit)| match unit.sort {
            Sort::Flux(kustomization) => Some((number, kustomization)),
            _ => None,
        },
    ));
    let own_names = all
        .iter()
        .map(|(_, one)| text(&one.value(units)["metadata"]["name"]));
    let kustomizations = Known::new("Kustomization", own_names.chain([BOOTSTRAP]));
    let repositories = Known::new(
        "GitRepository",
        index.names_of("GitRepository").chain([BOOTSTRAP]),
    );
    let artifacts = Known::new("ExternalArtifact", index.names_of("ExternalArtifact"));
    let mut found = Vec::new();
    for (unit, kustomization) in all {
        let object = kustomization.value(units);
        let source = &object["spec"]["sourceRef"];
        let cause = match text(&source["kind"]) {
            "GitRepository" => repositories.misspelling(source, object),
            "ExternalArtifact" => artifacts.misspelling(source, object).or_else(|| {
                let name = artifacts.lacking(source, object)?;
                Some(format!(
                    "no ArtifactGenerator here makes {name:?}, so what this applies is not checked"
                ))
            }),
            _ => None,
        };
        if let Some(cause) = cause {
            found.push((
                unit,
                tracer
                    .field(kustomization, "spec.sourceRef.name")
                    .diagnostic(cause),
            ));
        }
        for (number, dependency) in items(&object["spec"]["dependsOn"]).iter().enumerate() {
            if let Some(cause) = kustomizations.misspelling(dependency, object) {
                let place = tracer.item(kustomization, "spec.dependsOn", number);
                found.push((unit, place.diagnostic(cause)));
            }
        }
    }
    found
}

/// The names that the repository has for one kind, in any cluster.
struct Known {
    kind: &'static str,
    names: BTreeMap<String, ()>,
}

impl Known {
    fn new<'a>(kind: &'static str, names: impl Iterator<Item = &'a str>) -> Self {
        Self {
            kind,
            names: names.map(|name| (name.to_owned(), ())).collect(),
        }
    }

    /// The name in a reference of `holder`, unless it is known or leads to another namespace.
    fn lacking<'r>(&self, reference: &'r Value, holder: &Value) -> Option<&'r str> {
        let (name, namespace) = (text(&reference["name"]), &reference["namespace"]);
        let is_near = namespace.is_null() || *namespace == holder["metadata"]["namespace"];
        (is_near && !self.names.is_empty() && !is_unknown(name) && !self.names.contains_key(name))
            .then_some(name)
    }

    fn misspelling(&self, reference: &Value, holder: &Value) -> Option<String> {
        let name = self.lacking(reference, holder)?;
        // As `tenant-a` and `tenant-b` are.
        let is_sibling = |other: &str| {
            let [own, other] = [name, other].map(|name| name.strip_suffix(|_| true));
            own == other
        };
        let is_holder =
            |other: &str| holder["kind"] == self.kind && holder["metadata"]["name"] == other;
        let candidates = spelling::near(name, &self.names)
            .filter(|other| !is_sibling(other) && !is_holder(other));
        let meant = spelling::suggestion(name, candidates);
        meant
            .is_one_edit_from(name)
            .then(|| format!("there is no {} {name:?} here{meant}", self.kind))
    }
}

#[test]
fn only_a_likely_misspelling_counts() {
    use serde_json::json;
    let known = Known::new("Kustomization", ["apps", "storage", "tenant-a"].into_iter());
    let holder = json!({"kind": "Kustomization", "metadata": {"name": "apps", "namespace": "own"}});
    let counts = |name, namespace| {
        known
            .misspelling(&json!({"name": name, "namespace": namespace}), &holder)
            .is_some()
    };
    assert!(counts("storag", None) && counts("stroage", Some("own")));
    assert!(!counts("storag", Some("other")) && !counts("tenant-b", None) && !counts("app", None));
}

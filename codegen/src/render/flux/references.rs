//! Finds a Kustomization that names a source or a dependency by mistake.
//!
//! What the repository lacks may come from elsewhere, so only a name with a likelier reading counts.

use std::collections::BTreeSet;

use crd2rs_schema::spelling;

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
    let own = BTreeSet::from_iter(
        all.iter()
            .map(|(_, one)| text(&one.value(units)["metadata"]["name"])),
    );
    let (repositories, artifacts) = (
        index.names_of("GitRepository"),
        index.names_of("ExternalArtifact"),
    );
    let mut found = Vec::new();
    for (unit, kustomization) in all {
        let spec = &kustomization.value(units)["spec"];
        let (kind, name) = (
            text(&spec["sourceRef"]["kind"]),
            text(&spec["sourceRef"]["name"]),
        );
        let cause = match kind {
            "GitRepository" => misspelt(kind, name, &repositories),
            "ExternalArtifact" if !artifacts.is_empty() && is_lacking(name, &artifacts) => misspelt(kind, name, &artifacts)
                .or_else(|| Some(format!("no ArtifactGenerator here makes {name:?}, so what this applies is not checked"))),
            _ => None,
        };
        found.extend(cause.map(|cause| {
            (
                unit,
                tracer
                    .field(kustomization, "spec.sourceRef.name")
                    .diagnostic(cause),
            )
        }));
        for (number, dependency) in items(&spec["dependsOn"]).iter().enumerate() {
            let cause = misspelt("Kustomization", text(&dependency["name"]), &own);
            found.extend(cause.map(|cause| {
                (
                    unit,
                    tracer
                        .item(kustomization, "spec.dependsOn", number)
                        .diagnostic(cause),
                )
            }));
        }
    }
    found
}

fn is_lacking(name: &str, known: &BTreeSet<&str>) -> bool {
    name != BOOTSTRAP && !is_unknown(name) && !known.contains(name)
}

fn misspelt(kind: &str, name: &str, known: &BTreeSet<&str>) -> Option<String> {
    let meant = spelling::suggestion(
        name,
        is_lacking(name, known).then_some(known)?.iter().copied(),
    );
    meant
        .is_one_edit_from(name)
        .then(|| format!("there is no {kind} {name:?} here{meant}"))
}

//! Finds Kustomizations that apply each other, or wait for each other.

use std::collections::HashMap;
use std::path::Path;

use super::objects::{items, name_of, text};
use crate::Diagnostic;
use crate::render::blame::Tracer;
use crate::render::unit::{Sort, Unit};

/// An error if one of the Kustomizations that led to `unit` builds the same folder.
pub(super) fn among_paths(unit: &Unit, units: &[Unit]) -> Option<Diagnostic> {
    let parent = |unit: &&Unit| match unit.sort {
        Sort::Flux(kustomization) => Some(&units[kustomization.unit]),
        _ => None,
    };
    let mut above = std::iter::successors(Some(unit), parent).skip(1);
    let is_same = |other: &&Unit| {
        matches!(other.sort, Sort::Flux(_)) && other.stage.folder == unit.stage.folder
    };
    let first = above
        .find(is_same)
        .filter(|_| unit.stage.folder != Path::new(""))?;
    let steps = unit.lineage.lines().skip(first.lineage.lines().count() - 1);
    Some(unit.place.diagnostic(format!(
        "this path is applied in a circle: {}",
        Vec::from_iter(steps).join(", then ")
    )))
}

/// An error for each circle of `dependsOn`, with the index of a unit in it.
pub(super) fn among_dependencies(units: &[Unit], tracer: &Tracer) -> Vec<(usize, Diagnostic)> {
    let kustomization = |unit: usize| match units[unit].sort {
        Sort::Flux(kustomization) => Some(kustomization),
        _ => None,
    };
    let named = (0..units.len()).filter_map(|unit| {
        Some((
            (
                &units[unit].cluster,
                name_of(kustomization(unit)?.value(units)),
            ),
            unit,
        ))
    });
    let by_name = HashMap::<_, _>::from_iter(named);
    let mut graph = petgraph::graphmap::DiGraphMap::<usize, usize>::new();
    for (unit, object) in
        (0..units.len()).filter_map(|unit| Some((unit, kustomization(unit)?.value(units))))
    {
        for (number, dependency) in items(&object["spec"]["dependsOn"]).iter().enumerate() {
            let namespace = dependency["namespace"]
                .as_str()
                .unwrap_or(text(&object["metadata"]["namespace"]));
            let name = format!("{namespace}/{}", text(&dependency["name"]))
                .trim_start_matches('/')
                .to_owned();
            by_name
                .get(&(&units[unit].cluster, name))
                .map(|other| graph.add_edge(unit, *other, number));
        }
    }
    let circle = |mut members: Vec<usize>| {
        members.sort_unstable();
        let number = members
            .iter()
            .find_map(|other| graph.edge_weight(members[0], *other))?;
        let names = Vec::from_iter(members.iter().map(|member| &*units[*member].label));
        let place = tracer.item(kustomization(members[0])?, "spec.dependsOn", *number);
        Some((
            members[0],
            place.diagnostic(format!(
                "`dependsOn` goes in a circle, so none of these is ever applied: {}",
                names.join(", ")
            )),
        ))
    };
    petgraph::algo::kosaraju_scc(&graph)
        .into_iter()
        .filter_map(circle)
        .collect()
}

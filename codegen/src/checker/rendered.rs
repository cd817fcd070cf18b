//! The verdicts on what `--render` has made, each object against the one that the same thing made before.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crd2rs_runtime::validate::Reason::ServerSideApply;
use rayon::prelude::*;

use super::identity::Identity;
use super::problem::{Problem, Reason};
use super::verdict::Verdict;
use super::{Checker, attribution};
use crate::render::{self, Rendering, Sort, Unit};
use crate::source::document::Document;

/// For each unit, the verdicts on its objects and then its faults.
pub(crate) fn verdicts(
    checker: &Checker,
    new: &Rendering,
    old: Option<&Rendering>,
) -> Vec<Vec<Verdict>> {
    let predecessors = predecessors(&new.units, old.map_or(&[], |old| &old.units));
    let of_unit = |(unit, before): (&Unit, Option<&Unit>)| {
        let faults = unit
            .faults
            .iter()
            .map(|fault| Verdict::failure(Reason::NotRendered, fault.clone()));
        let doubts = unit.unknown_references.iter().map(|doubt| {
            let mut verdict = Verdict::failure(Reason::UnknownReference, doubt.clone());
            if !checker.is_strict {
                verdict.warnings.append(&mut verdict.errors);
            }
            verdict
        });
        let objects = unit
            .is_rendered()
            .then(|| of_objects(checker, unit, before, &new.units));
        objects
            .into_iter()
            .flatten()
            .chain(faults.chain(doubts).filter(|_| !unit.is_superseded))
            .collect()
    };
    let mut all: Vec<_> = new
        .units
        .par_iter()
        .zip(predecessors)
        .map(of_unit)
        .collect();
    attribution::attribute(&mut all, new);
    all
}

/// A unit is known by its name in its cluster, or where that is not enough, by the whole way to it.
fn predecessors<'a>(new: &[Unit], old: &'a [Unit]) -> Vec<Option<&'a Unit>> {
    fn by_name(units: &[Unit]) -> HashMap<(&Path, &str), Vec<&Unit>> {
        let mut named = HashMap::<_, Vec<_>>::new();
        for unit in units.iter().filter(|unit| unit.is_rendered()) {
            named
                .entry((
                    &*unit.cluster,
                    unit.lineage.lines().last().unwrap_or_default(),
                ))
                .or_default()
                .push(unit);
        }
        named
    }
    let (before, after) = (by_name(old), by_name(new));
    let by_lineage = HashMap::<_, _>::from_iter(
        before
            .values()
            .flatten()
            .map(|unit| (unit.lineage.clone(), *unit)),
    );
    let moved = before
        .iter()
        .filter_map(|(name, old)| match (&old[..], &after.get(name)?[..]) {
            ([old], [new]) => Some((new.lineage.clone(), *old)),
            _ => None,
        });
    let moved = HashMap::<_, _>::from_iter(moved);
    new.iter()
        .map(|unit| {
            by_lineage
                .get(&unit.lineage)
                .or(moved.get(&unit.lineage))
                .copied()
        })
        .collect()
}

fn of_objects(
    checker: &Checker,
    unit: &Unit,
    before: Option<&Unit>,
    units: &[Unit],
) -> Vec<Verdict> {
    let old = before.into_iter().flat_map(|before| &before.documents);
    let old = HashMap::<_, _>::from_iter(
        old.filter_map(|document| Some((checker.schemas.identity(document)?, &document.value))),
    );
    let of_object = |(index, document): (usize, &Document)| {
        let is_updated = !render::is_recreated(&document.value, unit, units);
        let predecessor = |identity: &Identity| {
            old.get(identity)
                .copied()
                .or(checker.old.exported(identity))
                .filter(|_| is_updated)
                .cloned()
        };
        let mut verdict = checker.unsilenced(index, document.clone(), Some(&predecessor));
        if matches!(unit.sort, Sort::Flux(_)) {
            let is_refusal =
                |warning: &mut Problem| warning.reason == Reason::Validator(ServerSideApply);
            verdict
                .errors
                .extend(verdict.warnings.extract_if(.., is_refusal));
            if verdict.skipped.is_none() && checker.schemas.lacks_a_namespace(document) {
                let cause = "is missing, and Flux has no default; set it, or the Kustomization's `targetNamespace`";
                verdict.doubt(
                    Reason::NoNamespace.of(document
                        .origin
                        .keys(&["metadata", "namespace"])
                        .diagnostic(cause)),
                    checker.is_strict,
                );
            }
        }
        verdict
    };
    let mut verdicts: Vec<_> = unit
        .documents
        .par_iter()
        .enumerate()
        .map(of_object)
        .collect();
    for (index, unset) in &unit.unset_variables {
        let checked = verdicts.get_mut(*index).filter(|verdict| {
            verdict
                .skipped
                .as_ref()
                .is_none_or(|why| why.reason != Reason::LeftOut)
        });
        checked.into_iter().for_each(|verdict| {
            verdict.doubt(Reason::UnsetVariable.of(unset.clone()), checker.is_strict)
        });
    }
    let mut seen = HashSet::new();
    for verdict in &mut verdicts {
        if let Some((identity, origin)) = verdict.identity.take()
            && !seen.insert(identity)
        {
            verdict.doubt(
                Reason::RepeatedObject
                    .of(origin.diagnostic("this object is rendered twice; keep one of the two")),
                checker.is_strict,
            );
        }
        checker.ignored.silence(verdict);
    }
    verdicts
}

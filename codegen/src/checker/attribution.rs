//! Moves each problem of a rendered object to the line that caused it, and reports each such line once.

use std::collections::{HashMap, HashSet};

use crd2rs_runtime::validate::Reason::UnknownField;
use rayon::prelude::*;

use super::problem::{Problem, Reason};
use super::verdict::Verdict;
use crate::render::{Blame, Object, Place, Rendering, Sort};

/// Further problems of one unit are put at the unit itself, since each search reads through all its files.
const MOST_TRACED: usize = 2000;

fn problems(verdicts: &mut [Verdict]) -> impl Iterator<Item = (usize, &mut Problem)> {
    verdicts.iter_mut().flat_map(
        |Verdict {
             index,
             errors,
             warnings,
             ..
         }| {
            errors
                .iter_mut()
                .chain(warnings)
                .map(|problem| (*index, problem))
        },
    )
}

/// `all` has each unit's verdicts.
pub(super) fn attribute(all: &mut [Vec<Verdict>], rendering: &Rendering) {
    let (units, tracer) = (&rendering.units, rendering.tracer());
    let blames_of = |(unit, verdicts): (usize, &mut Vec<Verdict>)| {
        let blame = |(count, (index, problem)): (usize, (usize, &mut Problem))| match problem.reason
        {
            Reason::NotRendered | Reason::UnsetVariable | Reason::UnknownReference => {
                Blame::at(Place::of_diagnostic(&problem.diagnostic))
            }
            _ if count >= MOST_TRACED => Blame::at(units[unit].place.clone()),
            reason => tracer.blame(
                Object { unit, index },
                problem.path().segments(),
                reason == Reason::Validator(UnknownField),
            ),
        };
        Vec::from_iter(problems(verdicts).enumerate().map(blame))
    };
    let blames: Vec<_> = all.par_iter_mut().enumerate().map(blames_of).collect();

    let mut failing = HashMap::<Place, HashSet<usize>>::new();
    for (unit, own) in blames.iter().enumerate() {
        for blame in own.iter().filter(|blame| blame.variable.is_some()) {
            failing.entry(blame.place.clone()).or_default().insert(unit);
        }
    }
    let readers = if failing.is_empty() {
        HashMap::new()
    } else {
        tracer.readers()
    };
    let mut keys = Vec::new();
    for (verdicts, blames) in all.iter_mut().zip(blames) {
        for (
            (_, problem),
            Blame {
                mut place,
                variable,
            },
        ) in problems(verdicts).zip(blames)
        {
            // Each use of a variable gives other words.
            let mut words = problem.diagnostic.message.clone();
            if let Some(culprit) = variable {
                let (failures, uses) = (
                    failing[&place].len(),
                    readers.get(&place.file).copied().unwrap_or(0),
                );
                // A line that fails whatever its variable is, is wrong itself.
                let is_the_value = if uses > 1 {
                    failures < uses
                } else {
                    culprit.is_alone
                };
                // Kustomize drops the quotes around a variable, and Flux drops those around its value.
                problem.diagnostic.message = (problem.diagnostic.message).replace(
                    "; put it in quotes",
                    "; make quotes part of the variable's value",
                );
                problem.diagnostic.message += &match is_the_value {
                    true => format!("; this is the variable {}, used at {place}", culprit.name),
                    false => format!("; {} is set at {}", culprit.name, culprit.place),
                };
                place = if is_the_value { culprit.place } else { place };
                words.clear();
            }
            (problem.diagnostic.file, problem.diagnostic.line) =
                (Some(place.file.clone()), place.line);
            keys.push((
                place,
                problem.reason.to_string(),
                problem.path_of_any_item(),
                words,
            ));
        }
    }
    report_once(all, keys, rendering);

    // A note names only the first document of a kind that is skipped.
    let mut named = HashSet::new();
    for (unit, verdicts) in all.iter_mut().enumerate() {
        for Verdict {
            index,
            kind,
            skipped,
            ..
        } in verdicts
        {
            let Some(why) = skipped else { continue };
            let place = match named.insert(kind.clone()) {
                true => {
                    tracer
                        .blame(
                            Object {
                                unit,
                                index: *index,
                            },
                            &[],
                            false,
                        )
                        .place
                }
                false => units[unit].place.clone(),
            };
            (why.diagnostic.file, why.diagnostic.line) = (Some(place.file), place.line);
        }
    }
}

/// `keys` has what makes each problem the same as another, in the order of [`problems`].
fn report_once<K: Clone + Eq + std::hash::Hash>(
    all: &mut [Vec<Verdict>],
    keys: Vec<K>,
    rendering: &Rendering,
) {
    let (mut keys, mut firsts, mut others) = (
        keys.into_iter(),
        Vec::new(),
        HashMap::<_, HashSet<usize>>::new(),
    );
    for (unit, verdicts) in all.iter_mut().enumerate() {
        for verdict in verdicts {
            let errors = verdict.errors.len();
            for (list, is_error) in [(&mut verdict.errors, true), (&mut verdict.warnings, false)] {
                list.retain(|_| {
                    let key = (keys.next(), is_error);
                    let is_first = !others.contains_key(&key);
                    others.entry(key.clone()).or_default().insert(unit);
                    firsts.extend(is_first.then_some(key));
                    is_first
                });
            }
            verdict.shares_an_error = verdict.errors.len() < errors;
        }
    }
    let mut counts = firsts.iter().map(|key| others[key].len() - 1);
    for (unit, verdicts) in rendering.units.iter().zip(all) {
        let verb = if matches!(unit.sort, Sort::Flux(_)) {
            "applied"
        } else {
            "rendered"
        };
        for ((_, problem), more) in problems(verdicts).zip(&mut counts) {
            let more = if more > 0 {
                format!(" and {more} more")
            } else {
                String::new()
            };
            problem.via = Some(format!("{verb} by {}{more}", unit.label).into());
        }
        for verdict in verdicts {
            let first = verdict
                .errors
                .iter()
                .chain(&verdict.warnings)
                .find_map(|problem| problem.diagnostic.file.clone());
            verdict.file = first.unwrap_or(unit.place.file.clone());
        }
    }
}

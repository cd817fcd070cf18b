//! Lists, and lists used as sets.

use std::cmp::Ordering;

use super::super::shape::CelType;
use super::Val::{Bool, Int, List};
use super::bounds::{check_size, limit};
use super::{Fault, Outcome, Val, operators};
use crate::validate::message::aside;

pub(super) const NAMES: &[&str] = &[
    "distinct",
    "flatten",
    "includes",
    "indexOf",
    "isSorted",
    "lastIndexOf",
    "lists.range",
    "max",
    "min",
    "reverse",
    "sets.contains",
    "sets.equivalent",
    "sets.intersects",
    "slice",
    "sort",
    "sum",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    let (list, rest) = match (name, arguments) {
        ("lists.range", [Int(end)]) => {
            check_size::<Val>(limit(*end.max(&0)))?;
            return Ok(Val::list((0..*end).map(Int)));
        }
        (_, [List(list), rest @ ..]) => (list, rest),
        ("includes", [one, wanted]) => return Ok(Bool(one.equals(wanted))),
        _ => return Err(Fault::NoOverload),
    };
    let items = &*list.items()?;
    let index = |found: Option<usize>| found.map_or(Int(-1), Val::count);
    Ok(match (name, rest) {
        ("includes", [wanted]) => Bool(items.iter().any(|item| item.equals(wanted))),
        ("indexOf", [wanted]) => index(items.iter().position(|item| item.equals(wanted))),
        ("lastIndexOf", [wanted]) => index(items.iter().rposition(|item| item.equals(wanted))),
        ("isSorted", []) => Bool(items.is_sorted_by(|a, b| !a.order(b).is_ok_and(Ordering::is_gt))),
        ("min", []) => extreme(name, items, Ordering::Less)?,
        ("max", []) => extreme(name, items, Ordering::Greater)?,
        ("sum", []) => match items {
            [] => zero(
                list.shape()
                    .and_then(|shape| Some(shape.element.as_ref()?.kind)),
            ),
            [first, rest @ ..] => (rest.iter()).try_fold(first.clone(), |sum, item| {
                operators::arithmetic("_+_", &sum, item)
            })?,
        },
        ("sets.contains", [List(other)]) => Bool(contains(items, &other.items()?)),
        ("sets.equivalent", [List(other)]) => {
            let other = other.items()?;
            Bool(contains(items, &other) && contains(&other, items))
        }
        ("sets.intersects", [List(other)]) => {
            Bool(other.items()?.iter().any(|item| item.is_in(items)))
        }
        ("reverse", []) => Val::list(items.iter().rev().cloned()),
        ("sort", []) => sort_by_key(
            items
                .iter()
                .map(|item| (item.clone(), item.clone()))
                .collect(),
        )?,
        ("distinct", []) => {
            let firsts = items
                .iter()
                .enumerate()
                .filter(|(at, item)| !item.is_in(&items[..*at]));
            Val::list(firsts.map(|(_, item)| item.clone()))
        }
        ("slice", [Int(start), Int(end)]) => match items.get(limit(*start)..limit(*end)) {
            Some(slice) => Val::list(slice.iter().cloned()),
            None => {
                return Err(Fault::about((
                    "cannot slice",
                    aside(format_args!(
                        "({start}, {end}), list is length {}",
                        items.len()
                    )),
                )));
            }
        },
        ("flatten", []) => Val::list(flatten(items, 1)?),
        ("flatten", [Int(..0)]) => return Err(Fault::error("level must be non-negative")),
        ("flatten", [Int(depth)]) => Val::list(flatten(items, *depth)?),
        _ => return Err(Fault::NoOverload),
    })
}

/// Sorts the first of each pair by the second.
pub(in super::super) fn sort_by_key<'a>(mut pairs: Vec<(Val<'a>, Val<'a>)>) -> Outcome<'a> {
    // Sorting needs a total order.
    for (_, key) in &pairs {
        key.order(&pairs[0].1)?;
        if key.type_name() != pairs[0].1.type_name() {
            return Err(Fault::error("list elements must have the same type"));
        }
    }
    pairs.sort_by(|(_, a), (_, b)| a.order(b).unwrap_or(Ordering::Equal));
    Ok(Val::list(pairs.into_iter().map(|(item, _)| item)))
}

fn zero<'a>(kind: Option<CelType>) -> Val<'a> {
    match kind {
        Some(CelType::Number) => Val::Double(0.0),
        Some(CelType::Duration) => Val::Duration(0),
        _ => Int(0),
    }
}

fn extreme<'a>(name: &str, items: &[Val<'a>], wanted: Ordering) -> Outcome<'a> {
    let is_better = |item: &Val<'a>, best| item.order(best).is_ok_and(|order| order == wanted);
    let best = items
        .iter()
        .reduce(|best, item| if is_better(item, best) { item } else { best });
    best.cloned()
        .ok_or_else(|| Fault::about((name, " called on empty list")))
}

fn contains<'a>(items: &[Val<'a>], wanted: &[Val<'a>]) -> bool {
    wanted.iter().all(|item| item.is_in(items))
}

fn flatten<'a>(items: &[Val<'a>], depth: i64) -> Result<Vec<Val<'a>>, Fault> {
    let mut flat = Vec::new();
    for item in items {
        match item {
            List(inner) if depth > 0 => flat.extend(flatten(&inner.items()?, depth - 1)?),
            _ => flat.push(item.clone()),
        }
        check_size::<Val>(flat.len())?;
    }
    Ok(flat)
}

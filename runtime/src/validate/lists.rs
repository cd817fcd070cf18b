//! Sets and map lists may not repeat an item.

use std::collections::HashMap;
use std::hash::Hash;

use crd2rs_schema::{ListType, Place};
use serde_json::{Map, Value};

use super::message::excerpt;
use super::node::Node;
use super::report::Report;
use super::{Reason, placeholder};

pub(super) type ItemKey<'a> = Vec<Option<&'a Value>>;

pub(super) fn item_key<'a>(item: &'a Value, names: &[String]) -> ItemKey<'a> {
    names.iter().map(|name| item.get(name)).collect()
}

pub(super) fn check(node: &Node, value: &Value, place: &Place, report: &mut Report) {
    let Value::Array(items) = value else { return };
    match &node.list_type {
        ListType::Atomic => {}
        ListType::Set => {
            for (index, first) in repeats(items, |item| item) {
                let message = (
                    "duplicate value ",
                    excerpt(&items[index]),
                    format_args!(", as in item {first}"),
                );
                report.error(&Place::Index(place, index), Reason::Duplicate, message);
            }
        }
        ListType::Map(names) => {
            if let Some(index) = items
                .iter()
                .position(|item| !item.is_object() && !item.is_null() && !placeholder::is_one(item))
            {
                let message = "must be an object, because the list is keyed by its items' fields";
                return report.error(&Place::Index(place, index), Reason::Invalid, message);
            }
            for (index, first) in repeats(items, |item| item_key(item, names)) {
                let field = |name: &String| Some((name.clone(), items[index].get(name)?.clone()));
                let key: Map<_, _> = names.iter().filter_map(field).collect();
                let message = (
                    "duplicate key ",
                    excerpt(&key),
                    format_args!(", as in item {first}"),
                );
                report.error(&Place::Index(place, index), Reason::Duplicate, message);
            }
        }
    }
}

/// The index of each repeated item, with that of the first one like it.
pub(super) fn repeats<'a, K: Eq + Hash>(
    items: &'a [Value],
    key: impl Fn(&'a Value) -> K,
) -> Vec<(usize, usize)> {
    if items.len() < 2 {
        return Vec::new();
    }
    let mut firsts = HashMap::with_capacity(items.len());
    let items = items
        .iter()
        .enumerate()
        .filter(|(_, item)| !placeholder::is_one(item));
    items
        .map(|(index, item)| (index, *firsts.entry(key(item)).or_insert(index)))
        .filter(|(index, first)| index != first)
        .collect()
}

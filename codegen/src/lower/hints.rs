//! Finds the keyed lists and the unions of a kind, and names each by the shortest end of its place
//! that tells it from the others. A pod template that is there many times is then listed once.

use std::collections::BTreeMap;

use crd2rs_schema::{ListType, Schema};
use serde_json::Value;

use super::unions::Unions;
use crate::model::{Hint, Role};

/// A place in the schema that holds objects.
struct Spot<'a> {
    parent: Option<usize>,
    step: &'a str,
    roles: Vec<(Role, Vec<String>)>,
}

pub(super) fn of(root: Schema, unions: &Unions) -> Vec<Hint> {
    let mut spots = Vec::new();
    add_spots(root, (None, "$"), None, unions, &mut spots);
    let (all, mut hints) = ((0..spots.len()).map(|spot| (spot, spot)), Vec::new());
    add_hints(all.collect(), "", &spots, &mut hints);
    hints
}

fn add_spots<'a>(
    schema: Schema<'a>,
    (parent, step): (Option<usize>, &'a str),
    keys: Option<Vec<String>>,
    unions: &Unions,
    spots: &mut Vec<Spot<'a>>,
) {
    if let Some(items) = schema.items() {
        return add_spots(items, (parent, step), keys_of(schema, items), unions, spots);
    }
    let mut inside = schema
        .properties()
        .chain(schema.values().map(|values| ("*", values)))
        .peekable();
    if inside.peek().is_none() {
        return;
    }
    let unions_here = unions
        .of(schema, step)
        .into_iter()
        .map(|words| (Role::Union, words));
    let roles = keys
        .map(|words| (Role::Keys, words))
        .into_iter()
        .chain(unions_here)
        .collect();
    let here = Some(spots.len());
    spots.push(Spot {
        parent,
        step,
        roles,
    });
    for (step, child) in inside {
        add_spots(child, (here, step), None, unions, spots);
    }
}

/// Each key and its default. A list that goes by `name` needs none, since any list does.
fn keys_of(list: Schema, items: Schema) -> Option<Vec<String>> {
    let ListType::Map(keys) = list.list_type() else {
        return None;
    };
    let with_default = |key: String| {
        let default = match items.property(&key).and_then(Schema::default) {
            Some(Value::String(text)) => text.clone(),
            other => other.map(Value::to_string).unwrap_or_default(),
        };
        [key, default]
    };
    Some(Vec::from_iter(keys.into_iter().flat_map(with_default)))
        .filter(|words| *words != ["name", ""])
}

/// The places in `group` end with `end`. Each comes with the spot whose step is just before that.
fn add_hints(group: Vec<(usize, usize)>, end: &str, spots: &[Spot], hints: &mut Vec<Hint>) {
    let mut by_step = BTreeMap::<_, Vec<_>>::new();
    for (spot, outer) in group {
        by_step
            .entry(spots[outer].step)
            .or_default()
            .push((spot, outer));
    }
    for (step, group) in by_step {
        let (place, roles) = (|| format!("/{step}{end}"), &spots[group[0].0].roles);
        if group.iter().all(|(spot, _)| spots[*spot].roles == *roles) {
            hints.extend(roles.iter().cloned().map(|(role, words)| Hint {
                place: place(),
                role,
                words,
            }));
        } else {
            let further_out = |(spot, outer): (_, usize)| Some((spot, spots[outer].parent?));
            add_hints(
                group.into_iter().filter_map(further_out).collect(),
                &place(),
                spots,
                hints,
            );
        }
    }
}

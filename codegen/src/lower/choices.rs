//! Turns a `oneOf` over fields into a choice, and names its parts.

use std::collections::HashMap;

use crd2rs_schema::Schema;

use super::arena::Node;
use super::ident::{self, Namespace};
use crate::model::{Alternative, Choice, Field, Presence};
use crate::sorting;

/// A type gets the choices of all its uses, since to split it would change the names of types.
pub(super) fn note(node: &mut Node, schema: Schema) {
    for wires in schema.choices() {
        let members = node.shape.members();
        let places = HashMap::<_, _>::from_iter(members.iter().map(|member| member.wire).zip(0..));
        let index = |wire: &&str| {
            let index: usize = *places.get(wire)?;
            let member = &members[index];
            (member.presence == Presence::Optional && member.default.is_none()).then_some(index)
        };
        if let Some(indexes) = wires.iter().map(index).collect() {
            let next = node.choices.len();
            node.choices.entry(indexes).or_insert(next);
        }
    }
}

/// `choice`, `choice_2` and so on.
pub(super) fn modules(node: &Node) -> impl Iterator<Item = String> + use<> {
    (1..=node.choices.len()).map(|number| match number {
        1 => "choice".to_owned(),
        _ => format!("choice_{number}"),
    })
}

pub(super) fn name(node: &Node, fields: &[Field]) -> Vec<Choice> {
    if node.choices.is_empty() {
        return Vec::new();
    }
    let defaults = fields
        .iter()
        .filter_map(|field| Some(&*field.default.as_ref()?.method));
    let mut methods = Namespace::new(&Vec::from_iter(defaults), "_");
    let mut groups = Vec::from_iter(&node.choices);
    sorting::by_key(&mut groups, |(_, order)| **order);
    let choice = |((indexes, _), name): ((&Vec<usize>, _), String)| {
        let mut variants = Namespace::new(&["Self"], "");
        let alternative = |index: &usize| {
            // From the field's name in Rust, which the lock keeps.
            let word = fields[*index]
                .ident
                .trim_start_matches("r#")
                .trim_matches('_');
            Alternative {
                field: *index,
                variant: variants.take(&ident::variant(word)),
                chooser: methods.take(&format!("choose_{word}")),
            }
        };
        Choice {
            clearer: format!("_clear_{name}"),
            alternatives: indexes.iter().map(alternative).collect(),
            name,
        }
    };
    groups.into_iter().zip(modules(node)).map(choice).collect()
}

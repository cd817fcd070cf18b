//! The names that rules give to types.

use std::collections::HashMap;

use crate::lower::arena::{Arena, Id};
use crate::lower::rules::Rule;
use crate::report::Report;

/// The names that rules give to the types `ids` of one module. `pick` says which of a rule's names count.
pub(super) fn among<'a>(
    ids: impl Iterator<Item = Id>,
    reserved: &str,
    pick: fn(&Rule<'a>) -> Option<&'a str>,
    (arena, rules): (&Arena, &[Rule<'a>]),
    report: &mut Report,
) -> HashMap<Id, &'a str> {
    let mut pins = HashMap::new();
    for id in ids {
        let node = arena.node(id);
        for rule in node
            .rules
            .iter()
            .chain(&node.naming_rules)
            .map(|index| &rules[*index])
        {
            let Some(name) = pick(rule).filter(|name| pins.get(&id) != Some(name)) else {
                continue;
            };
            let cause = if name == reserved || pins.values().any(|taken| *taken == name) {
                format!("another type is called `{name}`; choose another name")
            } else if let Some(other) = pins.insert(id, name) {
                format!("another rule renames this type to `{other}`; remove one of the two")
            } else {
                continue;
            };
            report.errors.push(rule.given.diagnostic(cause));
        }
    }
    pins
}

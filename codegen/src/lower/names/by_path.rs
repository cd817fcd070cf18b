//! Names that come from a field's path.
//!
//! Each field holds one even if its type gets a better name, so that a field's own name never
//! stands for another field's type.

use std::collections::HashMap;

use super::uses::Use;
use crate::lower::arena::Id;
use crate::lower::ident::{self, Namespace};
use crate::lower::reserved::{MAX_LENGTH, RESERVED};

/// One name for each use. Shallower fields choose first.
pub(super) fn held(uses: &[Use], root_name: &str, pins: &HashMap<Id, &str>) -> Vec<String> {
    let mut namespace = Namespace::new(RESERVED, "");
    for name in pins.values().chain([&root_name]) {
        namespace.try_take(name);
    }
    let mut owners = HashMap::new();
    let name = |Use {
                    id, path, fixed, ..
                }: &Use| {
        let given = pins.get(id).map(|pin| (*pin).to_owned()).or(fixed.clone());
        let name = given.unwrap_or_else(|| {
            let words = Vec::from_iter(path.iter().map(|wire| ident::camel(wire)));
            let is_usable =
                |name: &String| owners.get(name) == Some(id) || namespace.try_take(name);
            let found = ends(&words).find(is_usable);
            found.unwrap_or_else(|| namespace.take(&stem(&words)))
        });
        owners.extend(fixed.iter().chain([&name]).map(|name| (name.clone(), *id)));
        name
    };
    uses.iter().map(name).collect()
}

/// The ends of a path that are short enough for a name, shortest first.
pub(super) fn ends(words: &[String]) -> impl Iterator<Item = String> {
    let ends = (0..words.len()).rev().map(|start| joined(&words[start..]));
    ends.take_while(|name| name.len() <= MAX_LENGTH)
}

/// The last part of a path, with room for a number.
pub(super) fn stem(words: &[String]) -> String {
    let mut stem = joined(&words[words.len().saturating_sub(1)..]);
    stem.truncate(MAX_LENGTH - "999".len());
    stem
}

/// The words as one name, which cannot start with a digit.
pub(super) fn joined(words: &[String]) -> String {
    match words.concat() {
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("N{name}"),
        name => name,
    }
}

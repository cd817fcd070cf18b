//! The fields of an object that exclude each other.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Schema;

impl<'a> Schema<'a> {
    /// For each `oneOf` that only says which field is set, here or in an `allOf`, those fields in
    /// name order. Such a `oneOf` may also allow that none is set.
    pub fn choices(self) -> impl Iterator<Item = Vec<&'a str>> {
        let holders = [self].into_iter().chain(self.all_of());
        holders.filter_map(Self::alternatives)
    }

    fn alternatives(self) -> Option<Vec<&'a str>> {
        let mut names = BTreeSet::new();
        for branch in self.one_of() {
            let mut keywords = branch.value().as_object()?.iter();
            let is_only_presence = keywords.all(|(keyword, value)| match keyword.as_str() {
                "description" | "not" | "required" => true,
                "properties" => value
                    .as_object()
                    .into_iter()
                    .flatten()
                    .all(|(_, node)| says_nothing(node)),
                _ => false,
            });
            match Vec::from_iter(branch.required())[..] {
                _ if !is_only_presence => return None,
                [name] if names.insert(name) => {}
                [] if branch.forbidden().is_some() => {}
                _ => return None,
            }
        }
        (names.len() > 1).then(|| names.into_iter().collect())
    }
}

fn says_nothing(node: &Value) -> bool {
    node.as_object().is_some_and(serde_json::Map::is_empty)
}

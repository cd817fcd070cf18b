//! Pairs the parts of an update with their old values. The server forgives what has not changed.

use std::collections::HashMap;

use crd2rs_schema::ListType;
use serde_json::Value;

use super::lists::{ItemKey, item_key};
use super::node::Node;

/// The old value of the part being checked.
#[derive(Clone, Copy)]
pub(super) struct Previous<'a> {
    node: &'a Node,
    value: &'a Value,
}

pub(super) struct PreviousItems<'a> {
    node: &'a Node,
    key_names: &'a [String],
    by_key: HashMap<ItemKey<'a>, &'a Value>,
}

impl<'a> Previous<'a> {
    pub(super) fn new(node: &'a Node, value: &'a Value) -> Self {
        Self { node, value }
    }

    pub(super) fn field(self, key: &str) -> Option<Self> {
        Some(Self::new(self.node.child(key)?, self.value.get(key)?))
    }

    /// Only the items of a map list have an identity.
    pub(super) fn items(self) -> Option<PreviousItems<'a>> {
        let ListType::Map(key_names) = &self.node.list_type else {
            return None;
        };
        // Reversed, so that the first of two items with one key wins.
        let items = self.value.as_array()?.iter().rev();
        Some(PreviousItems {
            node: self.node.items.as_deref()?,
            key_names,
            by_key: items
                .map(|item| (item_key(item, key_names), item))
                .collect(),
        })
    }

    /// The order of a map list does not count. A field without a schema always counts as changed.
    pub(super) fn equals(self, new: &Value) -> bool {
        match (self.value, new) {
            (Value::Object(old), Value::Object(new)) => {
                let is_same =
                    |(key, new): (&String, _)| self.field(key).is_some_and(|old| old.equals(new));
                old.len() == new.len() && new.iter().all(is_same)
            }
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                match self.items() {
                    Some(items) => new
                        .iter()
                        .all(|new| items.matching(new).is_some_and(|old| old.equals(new))),
                    None => old == new,
                }
            }
            (old, new) => old == new,
        }
    }
}

impl<'a> PreviousItems<'a> {
    pub(super) fn matching(&self, item: &'a Value) -> Option<Previous<'a>> {
        let key = item_key(item, self.key_names);
        // An item is always new unless each part of its key is a scalar.
        let is_scalar =
            |part: &Option<&Value>| part.is_some_and(|part| !part.is_array() && !part.is_object());
        let old = self
            .by_key
            .get(&key)
            .filter(|_| key.iter().all(is_scalar))?;
        Some(Previous::new(self.node, old))
    }
}

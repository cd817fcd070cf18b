//! What a document is built as: its values, or their lines.

use serde_json::Value;

/// As many entries as one node of a `BTreeMap` holds.
const SMALL_MAPPING: usize = 11;

pub(in crate::source) trait Tree: Clone {
    /// Lines cost time in JSON, so they are counted only where they are kept.
    const HAS_LINES: bool;

    fn scalar(value: Value, line: u64) -> Self;
    fn list(items: Vec<Self>, line: u64) -> Self;
    /// The keys are in order, and each is there once.
    fn mapping(entries: Vec<(String, Self)>, line: u64) -> Self;
    /// A block starts below its key, and people look for the key.
    fn under_key(self, line: u64) -> Self;
    /// A list's items, or else the tree itself.
    fn into_items(self) -> Vec<Self>;
    fn into_entries(self) -> Option<Vec<(String, Self)>>;
}

impl Tree for Value {
    const HAS_LINES: bool = false;

    fn scalar(value: Value, _: u64) -> Self {
        value
    }

    fn list(mut items: Vec<Self>, _: u64) -> Self {
        items.shrink_to_fit();
        Self::Array(items)
    }

    fn mapping(entries: Vec<(String, Self)>, _: u64) -> Self {
        // Collecting packs a large map better, but costs a small one several copies.
        if entries.len() > SMALL_MAPPING {
            return Self::Object(entries.into_iter().collect());
        }
        let mut fields = serde_json::Map::new();
        fields.extend(entries);
        Self::Object(fields)
    }

    fn under_key(self, _: u64) -> Self {
        self
    }

    fn into_items(self) -> Vec<Self> {
        match self {
            Self::Array(items) => items,
            other => vec![other],
        }
    }

    fn into_entries(self) -> Option<Vec<(String, Self)>> {
        match self {
            Self::Object(entries) => Some(entries.into_iter().collect()),
            _ => None,
        }
    }
}

//! Where in a file each value stands.

use crd2rs_schema::Segment;
use serde_json::Value;

use super::tree::Tree;

/// The lines of a document's values, without the values.
#[derive(Clone, PartialEq)]
pub(in crate::source) struct Outline {
    line: u64,
    inside: Inside,
}

#[derive(Clone, PartialEq)]
enum Inside {
    Nothing,
    Items(Box<[Outline]>),
    /// In key order.
    Entries(Box<[(String, Outline)]>),
}

impl Outline {
    /// The line of the value at `path` or, if it is missing, of the nearest value around it.
    pub fn line(&self, path: &[Segment]) -> u64 {
        path.split_first()
            .and_then(|(step, rest)| Some(self.child(step)?.line(rest)))
            .unwrap_or(self.line)
    }

    fn child(&self, step: &Segment) -> Option<&Self> {
        match (&self.inside, step) {
            (Inside::Items(items), Segment::Index(index)) => items.get(*index),
            (Inside::Entries(entries), _) => {
                let found = entries.binary_search_by_key(&step.key()?, |(key, _)| key);
                Some(&entries[found.ok()?].1)
            }
            _ => None,
        }
    }
}

impl Tree for Outline {
    const HAS_LINES: bool = true;

    fn scalar(_: Value, line: u64) -> Self {
        let inside = Inside::Nothing;
        Self { line, inside }
    }

    fn list(items: Vec<Self>, line: u64) -> Self {
        let inside = Inside::Items(items.into());
        Self { line, inside }
    }

    fn mapping(entries: Vec<(String, Self)>, line: u64) -> Self {
        let inside = Inside::Entries(entries.into());
        Self { line, inside }
    }

    fn under_key(self, line: u64) -> Self {
        Self { line, ..self }
    }

    fn into_items(self) -> Vec<Self> {
        match self.inside {
            Inside::Items(items) => items.into(),
            _ => vec![self],
        }
    }

    fn into_entries(self) -> Option<Vec<(String, Self)>> {
        match self.inside {
            Inside::Entries(entries) => Some(entries.into()),
            _ => None,
        }
    }
}

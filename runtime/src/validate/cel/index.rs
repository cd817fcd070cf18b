//! Finds equal values in a list without comparing each pair.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use super::value::Val;

/// Positions, by a hash that equal values share.
#[derive(Default)]
pub(super) struct Index {
    hasher: RandomState,
    positions: HashMap<u64, Vec<usize>>,
}

impl Index {
    pub(super) fn of(values: &[Val]) -> Self {
        let mut index = Self::default();
        for (position, value) in values.iter().enumerate() {
            index.add(value, position);
        }
        index
    }

    pub(super) fn add(&mut self, value: &Val, position: usize) {
        let hash = self.hash(value);
        self.positions.entry(hash).or_default().push(position);
    }

    /// The first position whose value, by `at`, equals `wanted`.
    pub(super) fn find<'v, 'a: 'v>(
        &self,
        wanted: &Val<'a>,
        at: impl Fn(usize) -> &'v Val<'a>,
    ) -> Option<usize> {
        let mut candidates = self.positions.get(&self.hash(wanted))?.iter().copied();
        candidates.find(|position| at(*position).equals(wanted))
    }

    /// Order does not count, since it may not in `equals`. Neither does a null field.
    fn hash(&self, value: &Val) -> u64 {
        // Adding zero makes one number of the two zeros.
        let number = |number: f64| self.hasher.hash_one((number + 0.0).to_bits());
        match value {
            Val::Bool(value) => self.hasher.hash_one(value),
            Val::Int(value) | Val::Duration(value) => number(*value as f64),
            Val::Uint(value) => number(*value as f64),
            Val::Double(value) => number(*value),
            Val::Time(time) => self.hasher.hash_one(time.nanos()),
            Val::Str(text) => self.hasher.hash_one(text),
            Val::Bytes(bytes) => self.hasher.hash_one(bytes),
            Val::Untyped(json) => self.hasher.hash_one(json),
            Val::List(list) => {
                (list.iter().flatten()).fold(0, |sum, item| sum.wrapping_add(self.hash(&item)))
            }
            Val::Map(_) | Val::Object(_) => {
                let entries = value.entries().unwrap_or_default();
                let present = entries
                    .iter()
                    .filter(|(_, value)| !matches!(value, Val::Null));
                present.fold(0, |sum, (key, value)| {
                    sum.wrapping_add(self.hasher.hash_one((self.hash(key), self.hash(value))))
                })
            }
            _ => 0,
        }
    }
}

//! Looks for an update that a new rule with `oldSelf` refuses.

use crd2rs_schema::{FieldPath, Schema};
use serde_json::Value;

use super::focus::Addition;
use super::hints::Hints;
use super::prover::{Prover, TRIES};
use super::repair;
use crate::diff::change::{Change, Probe};
use crate::diff::finding::{Level, Update};

/// How many values are tried on each side of an update.
const VALUES: usize = 24;

impl Prover<'_> {
    /// For a change that no single object shows: its level, and an update that does.
    pub fn judge_update(&mut self, change: &Change) -> (Level, Option<Update>) {
        let pairs = match &change.probe {
            Probe::Addition {
                old,
                new,
                keyword,
                value,
            } if value.to_string().contains("oldSelf") => {
                self.refused_pairs(&Addition::new([*old, *new], keyword, value), &change.path)
            }
            _ => Vec::new(),
        };
        match pairs
            .iter()
            .find_map(|pair| self.whole_update(&change.path, pair))
        {
            Some(update) => (Level::Breaking, Some(update)),
            // An update of the object leaves a status subresource as it is.
            None if !pairs.is_empty() && change.path.fields().next() == Some("status") => {
                (Level::Breaking, None)
            }
            None => (Level::Notice, None),
        }
    }

    /// Values of the node from which to which only the addition refuses to go.
    fn refused_pairs(&mut self, addition: &Addition, path: &FieldPath) -> Vec<[Value; 2]> {
        let nodes = [&addition.old, &addition.base, &addition.changed];
        let [Some(before), Some(rest), Some(after)] = nodes.map(|node| self.judge_of(node, path))
        else {
            return Vec::new();
        };
        let sides = [&addition.old, &addition.changed].map(Schema::new);
        let start = self.accepted_start(sides, path, &before, Some(&rest));
        let values = self
            .samples
            .around(&start, sides, &Hints::of(&sides))
            .into_iter();
        let values = Vec::from_iter(
            values
                .filter(|value| !value.is_null() && before.accepts(value))
                .take(VALUES),
        );
        let pairs = values
            .iter()
            .flat_map(|from| values.iter().map(move |to| [from, to]));
        let refused = pairs.filter(|[from, to]| {
            from != to
                && after.refuses_update(from, to)
                && !before.refuses_update(from, to)
                && !rest.refuses_update(from, to)
        });
        refused
            .take(TRIES)
            .map(|pair| pair.map(Value::clone))
            .collect()
    }

    fn whole_update(&mut self, path: &FieldPath, [before, after]: &[Value; 2]) -> Option<Update> {
        let mut from = self.start(self.root, &FieldPath::default());
        let pointer = self
            .samples
            .put(&mut from, self.root, path.segments(), Some(before.clone()));
        let [old, new] = self.whole.as_ref()?;
        let is_kept = |object: &Value| object.pointer(&pointer) == Some(before);
        let is_accepted = repair::mend(&mut from, self.root, old, &is_kept, &mut self.samples);
        let mut to = from.clone();
        *to.pointer_mut(&pointer)? = after.clone();
        let shows_it =
            is_accepted && !old.refuses_update(&from, &to) && new.refuses_update(&from, &to);
        shows_it.then_some(Update { from, to })
    }
}

//! Mends a value that rules or alternatives refuse, one small change at a time.

use crd2rs_runtime::validate::Step;
use crd2rs_schema::Schema;
use serde_json::Value;

use super::hints::Hints;
use super::judge::{Fault, Judge};
use super::samples::Samples;

const ROUNDS: usize = 10;
/// The most changes that are tried at one node.
const TRIES: usize = 150;

/// Whether `judge` accepts the value afterwards. No change is made that `is_kept` objects to.
pub(super) fn mend(
    value: &mut Value,
    schema: Schema,
    judge: &Judge,
    is_kept: &dyn Fn(&Value) -> bool,
    samples: &mut Samples,
) -> bool {
    let mut faults = judge.faults(value);
    for _ in 0..ROUNDS {
        let Some(first) = faults.first() else {
            return true;
        };
        // A rule may blame one of its fields, so the cure may lie further out.
        let mut places = (0..=first.path.len())
            .rev()
            .filter_map(|depth| locate(value, schema, &first.path[..depth]));
        let better = places.find_map(|(pointer, inner, node)| {
            let hints = Hints::of(&[node]);
            let mut changes = samples
                .changes(inner, node, &hints, 2)
                .into_iter()
                .take(TRIES);
            changes.find_map(|change| {
                let mut whole = value.clone();
                *whole.pointer_mut(&pointer)? = change;
                let left = judge.faults(&whole);
                (weight(&left) < weight(&faults) && is_kept(&whole)).then_some((whole, left))
            })
        });
        drop(places);
        match better {
            Some(better) => (*value, faults) = better,
            None => return false,
        }
    }
    faults.is_empty()
}

/// Rules that did not run may hide any number of faults.
fn weight(faults: &[Fault]) -> usize {
    faults
        .iter()
        .map(|fault| if fault.is_unchecked { 1000 } else { 1 })
        .sum()
}

/// The JSON Pointer, the value and the node at the end of `path`.
fn locate<'v, 's>(
    value: &'v Value,
    schema: Schema<'s>,
    path: &[Step],
) -> Option<(String, &'v Value, Schema<'s>)> {
    path.iter().try_fold(
        (String::new(), value, schema),
        |(pointer, value, schema), step| {
            Some(match step {
                Step::Key(key) => {
                    let token = key.replace('~', "~0").replace('/', "~1");
                    (
                        format!("{pointer}/{token}"),
                        value.get(key)?,
                        schema.child(key)?,
                    )
                }
                Step::Index(index) => (
                    format!("{pointer}/{index}"),
                    value.get(index)?,
                    schema.items()?,
                ),
            })
        },
    )
}

//! Finds the faults that an update is forgiven only because the old object has them too.

use std::collections::HashSet;

use crd2rs_runtime::validate::{Step, Violation};
use serde_json::Value;

/// Of the errors that a create of `object` gets, those that it inherited. `of_old` are the old object's.
pub(super) fn inherited(
    errors: Vec<Violation>,
    object: &Value,
    old: &Value,
    of_old: &[Violation],
) -> Vec<Violation> {
    // An item may have moved, so a fault is known again by its fields and its words.
    let known = HashSet::<_>::from_iter(of_old.iter().map(essence));
    let is_inherited =
        |error: &Violation| known.contains(&essence(error)) || at(object, error) == at(old, error);
    errors.into_iter().filter(is_inherited).collect()
}

fn essence(error: &Violation) -> (Vec<&Step>, &str) {
    let keys = error
        .path()
        .steps()
        .iter()
        .filter(|step| matches!(step, Step::Key(_)));
    (keys.collect(), error.message())
}

fn at<'a>(object: &'a Value, error: &Violation) -> &'a Value {
    error
        .path()
        .steps()
        .iter()
        .fold(object, |value, step| match step {
            Step::Key(key) => &value[key],
            Step::Index(index) => &value[index],
        })
}

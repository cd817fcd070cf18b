//! Works out what an update has to send, from the plan and from the owners of the live object's fields.
//! It makes no request.

mod change;
mod claim;
mod defaults;
mod guide;
mod removal;
mod rewrite;
mod same;
#[cfg(test)]
mod tests;

use serde_json::Value;

pub(super) use self::change::Change;
pub(super) use self::defaults::without_suspects;
pub(super) use self::guide::{Guide, Items, Manager};
use self::removal::Removal;
pub(super) use self::removal::Staying;
pub(super) use self::same::{is_empty_holder, is_equal, is_same};

pub(super) struct Edit {
    /// The fields to apply. With none, there is nothing to apply.
    pub claim: Option<Value>,
    /// The whole object as it should be.
    pub result: Value,
    /// Whether an apply alone would not give `result`.
    pub needs_rewrite: bool,
    pub staying: Vec<Staying>,
}

impl Edit {
    pub fn new(change: Change, live: &Value, guide: &Guide) -> Self {
        let (mut result, mut removal) = (live.clone(), Removal::default());
        removal.inside(&mut result, change.wanted, change.before, guide);
        let claim = claim::of_object(change, live, guide);
        claim
            .iter()
            .for_each(|claim| rewrite::merge(&mut result, claim, guide));
        Self {
            claim,
            result,
            needs_rewrite: removal.needs_rewrite,
            staying: removal.staying,
        }
    }
}

/// The [`Edit::staying`] of a change, for a plan.
pub(super) fn staying(change: Change, live: &Value, guide: &Guide) -> Vec<Staying> {
    let mut removal = Removal::default();
    removal.inside(&mut live.clone(), change.wanted, change.before, guide);
    removal.staying
}

//! What a plan says of an object's fields.

use serde_json::Value;

#[derive(Clone, Copy)]
pub(in super::super) struct Change<'a> {
    pub wanted: &'a Value,
    /// The configured fields as the plan found them. With none, every field counts as changed.
    pub before: Option<&'a Value>,
}

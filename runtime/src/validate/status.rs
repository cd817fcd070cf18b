//! How a write to the `status` subresource differs from one to the object.

use serde_json::Value;

use super::Violation;

/// What the server would store: `old` with the status of `object`.
pub(super) fn written_onto(mut object: Value, old: Option<&Value>) -> Value {
    let Some(Value::Object(mut stored)) = old.cloned() else {
        return object;
    };
    match object.get_mut("status") {
        Some(status) => stored.insert("status".to_owned(), status.take()),
        None => stored.remove("status"),
    };
    stored.into()
}

/// Whether another status could make the violation go away. A rule on the whole object sees it too.
pub(super) fn is_concerned(violation: &Violation) -> bool {
    (violation.judged().fields().next()).is_none_or(|field| field == "status")
}

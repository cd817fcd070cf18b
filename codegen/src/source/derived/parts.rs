//! Pieces of schemas.

use serde_json::{Map, Value, json};

use crate::sorting;

/// The entries of all those that are mappings. A later one wins.
pub(super) fn joined(parts: &[&Value]) -> Value {
    let mut joined = Map::new();
    for entries in parts.iter().filter_map(|part| part.as_object()) {
        joined.extend(entries.clone());
    }
    joined.into()
}

pub(super) fn text() -> Value {
    json!({"type": "string"})
}

pub(super) fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

pub(super) fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

/// An object of strings.
pub(super) fn texts(required: &[&str], optional: &[&str]) -> Value {
    let properties = required
        .iter()
        .chain(optional)
        .map(|name| (name.to_string(), text()));
    joined(&[
        &object(Value::Object(sorting::ordered(properties))),
        &json!({"required": required}),
    ])
}

pub(super) fn text_map() -> Value {
    json!({"type": "object", "additionalProperties": text()})
}

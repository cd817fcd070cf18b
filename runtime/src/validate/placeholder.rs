//! Values that are not known yet.
//!
//! Such a value is replaced by an integer past `i64`. No object holds one once it is read as Go reads
//! it, so every check can recognize it without being told.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::Value;

/// Equal texts give equal stand-ins, as they would give equal values.
pub(super) fn standing_for(text: &str) -> Value {
    (BuildHasherDefault::<DefaultHasher>::default().hash_one(text) | 1 << 63).into()
}

pub(super) fn is_one(value: &Value) -> bool {
    value.is_u64() && !value.is_i64()
}

pub(super) fn is_within(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(is_within),
        Value::Object(fields) => fields.values().any(is_within),
        other => is_one(other),
    }
}

pub(super) fn mark(value: &mut Value, is_placeholder: fn(&str) -> bool) {
    match value {
        Value::String(text) if is_placeholder(text) => *value = standing_for(text),
        Value::Array(items) => items.iter_mut().for_each(|item| mark(item, is_placeholder)),
        Value::Object(fields) => fields
            .values_mut()
            .for_each(|field| mark(field, is_placeholder)),
        _ => {}
    }
}

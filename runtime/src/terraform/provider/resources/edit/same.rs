//! What a value means, whatever its spelling.

use crd2rs_schema::{Schema, duration};
use serde_json::Value;

use crate::validate::are_equal_quantities;

pub fn is_same(a: &Value, b: &Value, schema: Schema) -> bool {
    match (a, b) {
        (Value::Object(a), Value::Object(b)) => {
            let child = |key| schema.child(key).unwrap_or_else(Schema::anything);
            a.len() == b.len()
                && a.iter()
                    .all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b, child(key))))
        }
        (Value::Array(a), Value::Array(b)) => {
            let item = schema.items().unwrap_or_else(Schema::anything);
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b, item))
        }
        _ => is_equal(a, b, schema),
    }
}

/// For single values, which a controller may write back in another spelling.
pub fn is_equal(a: &Value, b: &Value, schema: Schema) -> bool {
    // Only in Go's syntax, since a controller may be unable to read `1d`.
    let nanos = |text: &Value| duration::parse_go(text.as_str()?);
    a == b
        || ((a.is_f64() || b.is_f64()) && a.as_f64() == b.as_f64())
        || (schema.is_quantity() && are_equal_quantities(a, b))
        || (schema.format() == Some("duration") && nanos(a).is_some() && nanos(a) == nanos(b))
}

pub fn is_empty_holder(value: &Value) -> bool {
    value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(|fields| fields.is_empty())
}

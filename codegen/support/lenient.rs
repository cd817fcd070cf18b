// Reads as much of a JSON value as a type can hold, and never fails. All of it is generic or inline, so
// only a program that uses it compiles it.

use serde_json::Value;

use super::reader::fill_root;
use super::wire::{Slot, Wire};

/// What `T` has no place for is left out, and what it requires beyond that is empty.
pub fn filled<T: Wire>(source: &Value) -> T {
    let mut converted = T::blank();
    fill(converted.slot(false), source);
    converted
}

/// What a `T` writes for as much of `source` as it can hold.
pub fn rewritten<T: Wire>(source: &Value) -> Value {
    // What was read from JSON can be written to it.
    serde_json::to_value(filled::<T>(source).view()).unwrap_or_default()
}

#[inline]
fn fill(slot: Slot<'_>, value: &Value) {
    match (slot, value) {
        (Slot::Object(object), Value::Object(fields)) => {
            let layout = object.layout();
            for (key, value) in fields {
                match layout.find(key, 0) {
                    Some(index) if index < layout.count() => {
                        fill(object.field(index, value.is_null()), value)
                    }
                    Some(_) => {}
                    None => {
                        if let Slot::Map(rest) = object.field(layout.count(), false) {
                            fill(rest.add(key.clone(), value.is_null()), value);
                        }
                    }
                }
            }
        }
        (Slot::List(list), Value::Array(items)) => {
            items
                .iter()
                .for_each(|item| fill(list.add(item.is_null()), item));
        }
        (Slot::Map(map), Value::Object(entries)) => {
            entries
                .iter()
                .for_each(|(key, value)| fill(map.add(key.clone(), value.is_null()), value));
        }
        (Slot::None, _) => {}
        // A value that does not fit leaves an empty one, which a comparison finds.
        (slot, value) => drop(fill_root(slot, value)),
    }
}

/// Whether two single values mean the same, although a time or a quantity may be spelt in another way.
#[inline]
pub fn is_same_single(before: &Value, after: &Value) -> bool {
    match (before, after) {
        (Value::String(before), Value::String(after)) => {
            let instant = |text: &str| super::instant::read(text).ok();
            before == after || instant(before).is_some_and(|before| instant(after) == Some(before))
        }
        (Value::Number(number), Value::String(quantity)) => number.to_string() == *quantity,
        _ => before == after,
    }
}

// Converts between a struct and the k8s-openapi type that it plainly is, by way of JSON. All of it is
// generic or inline, so a program that converts nothing compiles none of it.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::reader::fill_root;
use super::wire::{Slot, Wire};

const REQUIRED: &str = "the other type requires it";

/// Why a value does not convert to or from k8s-openapi's type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConversionError {
    field: String,
    cause: String,
}

impl ConversionError {
    /// The path of the field, such as `ports[0].name`.
    #[inline]
    pub fn field(&self) -> &str {
        &self.field
    }

    #[inline]
    fn new(cause: impl ToString) -> Self {
        Self { field: String::new(), cause: cause.to_string() }
    }

    #[inline]
    fn within(mut self, step: &str) -> Self {
        let is_joined = self.field.is_empty() || self.field.starts_with('[');
        self.field = format!("{step}{}{}", if is_joined { "" } else { "." }, self.field);
        self
    }
}

impl fmt::Display for ConversionError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field.is_empty() {
            true => f.write_str(&self.cause),
            false => write!(f, "`{}`: {}", self.field, self.cause),
        }
    }
}

impl std::error::Error for ConversionError {}

/// What `T` has no place for is left out, and what it requires beyond that is empty.
pub fn from_k8s<T: Wire>(value: &impl Serialize) -> T {
    let mut converted = T::blank();
    fill(converted.slot(false), &serde_json::to_value(value).unwrap_or_default());
    converted
}

pub fn try_from_k8s<T: Wire + Serialize>(value: &impl Serialize) -> Result<T, ConversionError> {
    let converted = from_k8s(value);
    compare(&json(value)?, &json(&converted)?).map(|()| converted)
}

pub fn to_k8s<K: DeserializeOwned>(value: &impl Serialize) -> K {
    let converted = serde_json::to_value(value).and_then(K::deserialize);
    converted.expect("the generator checked that every value fits")
}

pub fn try_to_k8s<K: DeserializeOwned + Serialize>(value: &impl Serialize) -> Result<K, ConversionError> {
    let mut source = json(value)?;
    match K::deserialize(&source) {
        Ok(converted) => compare(&source, &json(&converted)?).map(|()| converted),
        Err(error) => {
            let cause = error.to_string();
            let fails = |part: &Value| K::deserialize(part).is_err_and(|error| error.to_string() == cause);
            let error = match cause.strip_prefix("missing field `") {
                Some(name) => ConversionError::new(REQUIRED).within(name.trim_end_matches('`')),
                None => ConversionError::new(&cause),
            };
            Err(locate(&mut source, "", &fails, error))
        }
    }
}

fn json(value: &impl Serialize) -> Result<Value, ConversionError> {
    serde_json::to_value(value).map_err(ConversionError::new)
}

#[inline]
fn fill(slot: Slot<'_>, value: &Value) {
    match (slot, value) {
        (Slot::Object(object), Value::Object(fields)) => {
            let layout = object.layout();
            for (key, value) in fields {
                match layout.find(key, 0) {
                    Some(index) if index < layout.count() => fill(object.field(index, value.is_null()), value),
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
            items.iter().for_each(|item| fill(list.add(item.is_null()), item));
        }
        (Slot::Map(map), Value::Object(entries)) => {
            entries.iter().for_each(|(key, value)| fill(map.add(key.clone(), value.is_null()), value));
        }
        (Slot::None, _) => {}
        // A value that does not fit leaves an empty one, which `compare` finds.
        (slot, value) => drop(fill_root(slot, value)),
    }
}

#[inline]
fn compare(before: &Value, after: &Value) -> Result<(), ConversionError> {
    let is_same = match (before, after) {
        (Value::Object(before), Value::Object(after)) => {
            for (key, value) in before {
                match after.get(key) {
                    Some(kept) => compare(value, kept),
                    // An empty name is left out.
                    None if key == "name" && value == "" => Ok(()),
                    None => Err(ConversionError::new("the other type has no place for it")),
                }
                .map_err(|error| error.within(key))?;
            }
            return match after.keys().find(|key| !before.contains_key(*key)) {
                Some(key) => Err(ConversionError::new(REQUIRED).within(key)),
                None => Ok(()),
            };
        }
        (Value::Array(before), Value::Array(after)) if before.len() == after.len() => {
            for (index, (item, kept)) in before.iter().zip(after).enumerate() {
                compare(item, kept).map_err(|error| error.within(&format!("[{index}]")))?;
            }
            true
        }
        (Value::String(before), Value::String(after)) => {
            let instant = |text: &str| super::instant::read(text).ok();
            before == after || instant(before).is_some_and(|before| instant(after) == Some(before))
        }
        (Value::Number(number), Value::String(quantity)) => number.to_string() == *quantity,
        _ => before == after,
    };
    is_same.then_some(()).ok_or_else(|| ConversionError::new("the other type cannot hold this value"))
}

/// k8s-openapi's errors name no field. It reads in order, so the culprit inside the value at
/// `pointer` is the last entry that cannot be dropped without changing the error.
#[inline]
fn locate(whole: &mut Value, pointer: &str, fails: &dyn Fn(&Value) -> bool, error: ConversionError) -> ConversionError {
    loop {
        let before = whole.clone();
        let (step, token) = match whole.pointer_mut(pointer) {
            Some(Value::Array(items)) => match items.pop() {
                Some(_) => (format!("[{}]", items.len()), items.len().to_string()),
                None => return error,
            },
            Some(Value::Object(fields)) => match fields.keys().next_back().cloned() {
                Some(key) => {
                    fields.remove(&key);
                    (key.clone(), key.replace('~', "~0").replace('/', "~1"))
                }
                None => return error,
            },
            _ => return error,
        };
        if !fails(whole) {
            *whole = before;
            return locate(whole, &format!("{pointer}/{token}"), fails, error).within(&step);
        }
    }
}

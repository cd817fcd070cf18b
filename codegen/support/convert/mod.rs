// Converts between a struct and the k8s-openapi type that it plainly is, by way of JSON. All of it is
// generic or inline, so a program that converts nothing compiles none of it.

mod error;
mod source;

use serde::de::DeserializeOwned;
use serde::Serialize;
use serde_json::Value;

pub use self::error::ConversionError;
use self::error::REQUIRED;
use self::source::Source;
use super::lenient::{filled, is_same_single};
use super::wire::Wire;

pub fn from_k8s<T: Wire>(value: &impl Serialize) -> T {
    filled(&json(value).expect("every value of k8s-openapi's can be written as JSON"))
}

pub fn try_from_k8s<T: Wire + Serialize>(value: &impl Serialize) -> Result<T, ConversionError> {
    let source = json(value)?;
    let converted = filled(&source);
    compare(&source, &json(&converted)?).map(|()| converted)
}

pub fn to_k8s<K: DeserializeOwned>(value: &impl Serialize) -> K {
    let converted = json(value).and_then(|source| K::deserialize(Source(&source)));
    converted.expect("the generator checked that every value fits")
}

pub fn try_to_k8s<K: DeserializeOwned + Serialize>(
    value: &impl Serialize,
) -> Result<K, ConversionError> {
    let source = json(value)?;
    let converted = K::deserialize(Source(&source))?;
    compare(&source, &json(&converted)?).map(|()| converted)
}

fn json(value: &impl Serialize) -> Result<Value, ConversionError> {
    serde_json::to_value(value).map_err(ConversionError::new)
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
        _ => is_same_single(before, after),
    };
    is_same
        .then_some(())
        .ok_or_else(|| ConversionError::new("the other type cannot hold this value"))
}

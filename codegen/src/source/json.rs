//! JSON objects one after another, which kubectl takes and YAML does not.

use serde_json::Value;

use super::{limits, scalar};

/// Each object with the offset of its end, or `None` if the text is to be read as YAML.
pub(super) fn stream(text: &str) -> Option<Vec<(usize, Value)>> {
    text.trim_start().strip_prefix('{')?;
    // This overestimates. The YAML reader counts exactly, and refuses what is too large.
    let weight = |byte| match byte {
        b'{' => limits::MAPPING_WEIGHT + limits::VALUE_WEIGHT,
        b',' | b':' | b'[' => limits::VALUE_WEIGHT,
        _ => 1,
    };
    if text.bytes().map(weight).sum::<usize>() > limits::MEMORY {
        return None;
    }
    let mut stream = serde_json::Deserializer::from_str(text).into_iter();
    let mut values = Vec::new();
    while let Some(value) = stream.next() {
        let mut value = value.ok()?;
        normalize(&mut value);
        values.push((stream.byte_offset(), value));
    }
    Some(values)
}

/// Gives the value that the same data would have in YAML.
fn normalize(value: &mut Value) {
    match value {
        Value::Number(number) if !number.is_i64() => {
            *value = number.as_f64().map_or(Value::Null, scalar::float)
        }
        Value::Array(items) => items.iter_mut().for_each(normalize),
        Value::Object(fields) => {
            fields.sort_keys();
            fields.values_mut().for_each(normalize);
        }
        _ => {}
    }
}

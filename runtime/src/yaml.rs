//! Writes YAML that Kubernetes, which reads YAML 1.1, reads back as the same JSON.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::Value;

/// One document with sorted keys. Equal values give the same bytes.
pub(crate) fn to_string(value: &Value) -> Result<String, serde_saphyr::ser::Error> {
    // Folding would make a one-word change rewrap a whole paragraph in a plan's diff.
    let options = serde_saphyr::ser_options! { folded_wrap_chars: usize::MAX };
    let yaml = serde_saphyr::to_string_with_options(&Canonical(value), options)?;
    Ok(yaml.split_inclusive('\n').map(quote_dashed_key).collect())
}

/// kubectl takes any line that starts with `---` for a document separator. Only a bare top-level
/// key such as `---a` can start one, and serde-saphyr has no way to ask for a quoted key.
fn quote_dashed_key(line: &str) -> Cow<'_, str> {
    match line.split_once(':') {
        Some((key, rest)) if key.starts_with("---") => {
            format!("{}:{rest}", Value::from(key)).into()
        }
        _ => line.into(),
    }
}

/// Serializes the same way whichever features other crates turn on in serde_json:
/// `preserve_order` changes the order of keys, and `arbitrary_precision` makes numbers structs.
struct Canonical<'a>(&'a Value);

impl Serialize for Canonical<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Object(map) => {
                let mut entries: Vec<_> = map.iter().map(|(k, v)| (k, Canonical(v))).collect();
                entries.sort_unstable_by_key(|(key, _)| *key);
                serializer.collect_map(entries)
            }
            Value::Array(items) => serializer.collect_seq(items.iter().map(Canonical)),
            Value::Number(number) => match (number.as_i128(), number.as_f64()) {
                (Some(integer), _) => serializer.serialize_i128(integer),
                (None, Some(float)) => serializer.serialize_f64(float),
                (None, None) => Err(serde::ser::Error::custom(format_args!(
                    "the number {number} is out of range"
                ))),
            },
            other => other.serialize(serializer),
        }
    }
}

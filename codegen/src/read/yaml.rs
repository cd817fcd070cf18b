//! YAML as kubectl reads it.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use serde_saphyr::DuplicateKeyPolicy;

/// serde_json reads no deeper, so neither could `crd()` or a client.
const MAX_DEPTH: usize = 127;
/// The most that aliases may add to one file, in YAML events.
const MAX_ALIASED_EVENTS: usize = 2_000_000;

/// Each document in `text` that is not empty.
pub(super) fn documents<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, serde_saphyr::Error> {
    // Without aliases a document cannot outgrow its text, which has a limit of its own.
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_documents: usize::MAX,
            max_events: usize::MAX,
            max_nodes: text.len() / 4 + MAX_ALIASED_EVENTS,
            max_total_scalar_bytes: text.len() + (256 << 20),
            max_aliases: MAX_ALIASED_EVENTS,
            max_anchors: MAX_ALIASED_EVENTS,
            max_merge_keys: MAX_ALIASED_EVENTS,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_ALIASED_EVENTS },
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        legacy_octal_numbers: true,
        // Despite its name, this is what resolves a key such as `on` like any other scalar.
        no_schema: true,
        emit_comments: false,
        with_snippet: false,
    };
    serde_saphyr::from_str_multiple_with_options(text, options)
}

/// A YAML node as the JSON that kubectl would send.
pub(super) struct Json(pub Value);

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor).map(Self)
    }
}

/// A mapping key. It is resolved like any scalar and then written as text, so `on` is `"true"`.
pub(super) struct Key(pub String);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Json::deserialize(deserializer)?.0 {
            Value::String(text) => Ok(Self(text)),
            scalar @ (Value::Bool(_) | Value::Number(_)) => Ok(Self(scalar.to_string())),
            _ => Err(de::Error::custom(
                "a key must be a string, a number or a boolean",
            )),
        }
    }
}

struct JsonVisitor;

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        // Go writes a whole number without a fraction, so the server sees an integer.
        let whole = value.fract() == 0.0 && value.abs() < i64::MAX as f64;
        Ok(if whole {
            (value as i64).into()
        } else {
            value.into()
        })
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_string<E>(self, value: String) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(Json(item)) = sequence.next_element()? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut mapping: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        while let Some((Key(key), Json(value))) = mapping.next_entry()? {
            fields.insert(key, value);
        }
        // Another crate in the build may have switched on serde_json's `preserve_order`.
        fields.sort_keys();
        Ok(Value::Object(fields))
    }
}

//! Properties as protobuf's `Struct`, with Pulumi's marks for secrets and unknowns.
//!
//! Nested values stay bytes until they are needed. prost decodes at most 100 nested messages, which
//! would be 33 levels of JSON, and a CRD can have more.

use std::collections::BTreeMap;

use prost::{Message, Oneof, bytes::Bytes};
use serde_json::Number;

use crate::pulumi::{Error, property::Property};

pub(super) const UNKNOWN: &str = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
/// The engine has one for each type: boolean, number, list, asset, archive and object.
const OTHER_UNKNOWNS: [&str; 6] = [
    "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
    "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
    "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
    "030794c1-ac77-496b-92df-f27374a8bd58",
    "e48ece36-62e2-4504-bad9-02848725956a",
    "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
];
const SIGNATURE_KEY: &str = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE: &str = "1b47061264138c4ac30d75fd1eb44270";

#[derive(Message)]
struct Struct {
    #[prost(btree_map = "string, message", tag = "1")]
    fields: BTreeMap<String, Value>,
}

#[derive(Message)]
struct List {
    #[prost(message, repeated, tag = "1")]
    items: Vec<Value>,
}

#[derive(Message, PartialEq)]
struct Value {
    #[prost(oneof = "ValueCase", tags = "1, 2, 3, 4, 5, 6")]
    kind: Option<ValueCase>,
}

#[derive(Oneof, PartialEq)]
enum ValueCase {
    #[prost(int32, tag = "1")]
    Null(i32),
    #[prost(double, tag = "2")]
    Number(f64),
    #[prost(string, tag = "3")]
    String(String),
    #[prost(bool, tag = "4")]
    Bool(bool),
    #[prost(bytes = "bytes", tag = "5")]
    Struct(Bytes),
    #[prost(bytes = "bytes", tag = "6")]
    List(Bytes),
}

/// A `Struct` with the fields of `object`.
pub(super) fn encode(object: Property) -> Bytes {
    let fields = object.into_fields().into_iter().flatten();
    let fields = fields
        .map(|(key, field)| (key, encode_value(field)))
        .collect();
    Struct { fields }.encode_to_vec().into()
}

fn encode_value(property: Property) -> Value {
    let kind = match property {
        // As in the official SDKs, an unknown has nothing to hide.
        _ if property.reveal().0 == &Property::Unknown => ValueCase::String(UNKNOWN.to_owned()),
        Property::Null | Property::Unknown => ValueCase::Null(0),
        Property::Bool(value) => ValueCase::Bool(value),
        Property::Number(number) => ValueCase::Number(number.as_f64().unwrap_or_default()),
        Property::String(text) => ValueCase::String(text),
        Property::Array(items) => {
            let items = items.into_iter().map(encode_value).collect();
            ValueCase::List(List { items }.encode_to_vec().into())
        }
        Property::Object(_) => ValueCase::Struct(encode(property)),
        Property::Secret(inner) => {
            let signature = (
                SIGNATURE_KEY.to_owned(),
                Property::String(SECRET_SIGNATURE.to_owned()),
            );
            ValueCase::Struct(encode(Property::Object(
                [signature, ("value".to_owned(), *inner)].into(),
            )))
        }
    };
    Value { kind: Some(kind) }
}

pub(super) fn decode(object: Bytes) -> Result<Property, Error> {
    let mut fields = BTreeMap::new();
    for (key, value) in Struct::decode(object).map_err(Error::new)?.fields {
        fields.insert(key, decode_value(value)?);
    }
    Ok(match fields.get(SIGNATURE_KEY) {
        Some(Property::String(signature)) if signature == SECRET_SIGNATURE => fields
            .remove("value")
            .unwrap_or(Property::Null)
            .secret_if(true),
        _ => Property::Object(fields),
    })
}

fn decode_value(value: Value) -> Result<Property, Error> {
    Ok(match value.kind {
        None | Some(ValueCase::Null(_)) => Property::Null,
        Some(ValueCase::Number(double)) => {
            Number::from_f64(double).map_or(Property::Null, Property::Number)
        }
        Some(ValueCase::String(text)) => decode_text(text),
        Some(ValueCase::Bool(value)) => Property::Bool(value),
        Some(ValueCase::Struct(object)) => decode(object)?,
        Some(ValueCase::List(list)) => {
            let items = List::decode(list).map_err(Error::new)?.items;
            Property::Array(
                items
                    .into_iter()
                    .map(decode_value)
                    .collect::<Result<_, _>>()?,
            )
        }
    })
}

pub(super) fn decode_text(text: String) -> Property {
    if text == UNKNOWN || OTHER_UNKNOWNS.contains(&text.as_str()) {
        Property::Unknown
    } else {
        Property::String(text)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_deep_object_with_secrets_and_unknowns_comes_back() {
        let leaves = [
            Property::Unknown,
            Property::from(json!([null, "", false, 0.5, {}, []])).secret_if(true),
        ];
        let nest = |inner, _| Property::Object([("a".to_owned(), inner)].into());
        let object = (0..120).fold(Property::Array(leaves.into()), nest);
        assert_eq!(decode(encode(object.clone())).unwrap(), object);
    }

    #[test]
    fn every_type_has_its_unknown() {
        let object = decode(encode(json!({"a": OTHER_UNKNOWNS, "b": UNKNOWN}).into())).unwrap();
        assert_eq!(
            object.unknown_paths(),
            ["/a/0", "/a/1", "/a/2", "/a/3", "/a/4", "/a/5", "/b"]
        );
    }
}

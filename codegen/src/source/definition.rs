//! A whole CRD as JSON, with its keys in order, and without a copy of its schemas.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::sorting;

pub(super) enum Json<'a> {
    Value(&'a Value),
    List(Vec<Self>),
    Object(BTreeMap<&'a str, Self>),
}

/// `head` with these versions in its `spec`.
pub(super) fn join<'a>(head: &'a Value, versions: impl Iterator<Item = &'a Value>) -> Json<'a> {
    let with = |object: &'a Value, key, value| {
        let entries = object.as_object().into_iter().flatten();
        let entries = entries.map(|(key, value)| (&**key, Json::Value(value)));
        Json::Object(sorting::ordered(entries.chain([(key, value)])))
    };
    let versions = Json::List(versions.map(Json::Value).collect());
    with(head, "spec", with(&head["spec"], "versions", versions))
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::List(items) => items.serialize(serializer),
            Self::Object(entries) => entries.serialize(serializer),
            Self::Value(Value::Array(items)) => {
                serializer.collect_seq(items.iter().map(Self::Value))
            }
            Self::Value(Value::Object(fields)) => {
                let entries = fields
                    .iter()
                    .map(|(key, value)| (&**key, Self::Value(value)));
                // Another crate in a build script's graph may switch on serde_json's `preserve_order`.
                match fields.keys().is_sorted() {
                    true => serializer.collect_map(entries),
                    false => Self::Object(sorting::ordered(entries)).serialize(serializer),
                }
            }
            Self::Value(scalar) => scalar.serialize(serializer),
        }
    }
}

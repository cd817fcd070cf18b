// A type's schema is its CRD's own, so it has every rule and default.

mod join;
#[path = "schemars_1.rs"]
mod release;
mod structural;

use std::collections::BTreeMap;

use serde_json::{json, Value};

pub(crate) use self::release::*;
use super::{support, IntOrString, Timestamp};

/// Each entry is a kind's definition, a version and a pointer into its schema.
macro_rules! from_places {
    ($ty:ident { $($kind:ident $version:literal $pointer:literal,)* }) => {
        support::schema_impl!($ty, support::schema_of(&[$((stringify!($kind), super::_definitions::$kind::json, $version, $pointer)),*]));
    };
}

pub(crate) use from_places as json_schema;

schema_impl!(Timestamp, json!({"type": "string", "format": "date-time"}));
schema_impl!(
    IntOrString,
    json!({"anyOf": [{"type": "integer"}, {"type": "string"}], "x-kubernetes-int-or-string": true})
);

/// A kind's module, its CRD, a version and a pointer.
type Place = (&'static str, fn() -> String, &'static str, &'static str);

/// The schema that accepts whatever any of the places does.
#[inline]
pub fn schema_of(places: &[Place]) -> Value {
    let mut parsed = BTreeMap::new();
    let schemas = places
        .iter()
        .filter_map(|(kind, definition, version, pointer)| {
            let parse = || {
                serde_json::from_str::<Value>(&definition()).expect("the generator checked the CRD")
            };
            let spec = &parsed.entry(kind).or_insert_with(parse)["spec"];
            let entry = spec["versions"]
                .as_array()?
                .iter()
                .find(|entry| entry["name"] == *version)?;
            let mut schema = entry["schema"]["openAPIV3Schema"].pointer(pointer)?.clone();
            if pointer.is_empty() {
                make_embeddable(&mut schema, spec, version);
            }
            structural::complete(&mut schema);
            Some(schema)
        });
    let mut schema = schemas
        .reduce(|a, b| join::join(&a, &b))
        .expect("the generator found the schema");
    structural::guard_alternatives(&mut schema);
    schema
}

/// Inside another object, the server keeps a root's metadata only if it is marked so.
#[inline]
fn make_embeddable(root: &mut Value, spec: &Value, version: &str) {
    let api_version = format!("{}/{version}", spec["group"].as_str().unwrap_or_default());
    root["type"] = "object".into();
    root["x-kubernetes-embedded-resource"] = true.into();
    root["properties"]["apiVersion"] =
        json!({"type": "string", "enum": [api_version.trim_start_matches('/')]});
    root["properties"]["kind"] = json!({"type": "string", "enum": [spec["names"]["kind"]]});
    root["properties"]["metadata"]["type"] = "object".into();
    let others = root["required"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|name| *name != "metadata");
    root["required"] = [json!("metadata")]
        .into_iter()
        .chain(others.cloned())
        .collect();
}

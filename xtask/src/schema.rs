//! Questions about a CRD's schema, as raw JSON.
//!
//! The checks share no code with the generator, so that a misreading cannot hide on both sides.

use serde_json::Value;

pub fn is_int_or_string(schema: &Value) -> bool {
    schema["x-kubernetes-int-or-string"] == true
}

/// A quantity is an int-or-string whose pattern lists the SI suffixes.
pub fn is_quantity(schema: &Value) -> bool {
    let pattern = schema["pattern"].as_str().unwrap_or_default();
    is_int_or_string(schema) && pattern.contains("KMGTPE")
}

pub fn is_embedded_resource(schema: &Value) -> bool {
    schema["x-kubernetes-embedded-resource"] == true
}

pub fn keeps_unknown_fields(schema: &Value) -> bool {
    schema["x-kubernetes-preserve-unknown-fields"] == true || schema["additionalProperties"] == true
}

/// The declared fields, with their schemas.
pub fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

/// The schema of a map's values, if this is a map.
pub fn map_values(schema: &Value) -> Option<&Value> {
    schema
        .get("additionalProperties")
        .filter(|values| values.is_object())
}

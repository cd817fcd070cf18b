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

/// kube-apiserver checks no type where a string has a format and the value is a list, so it stores
/// such a list. No typed client can read it.
pub fn has_list_for_formatted_string(schema: &Value, value: &Value) -> bool {
    match value {
        Value::Array(_) if schema["type"] == "string" => schema["format"].is_string(),
        Value::Array(items) => items
            .iter()
            .any(|item| has_list_for_formatted_string(&schema["items"], item)),
        Value::Object(fields) => fields.iter().any(|(name, value)| {
            let field = schema["properties"]
                .get(name)
                .or_else(|| map_values(schema));
            field.is_some_and(|field| has_list_for_formatted_string(field, value))
        }),
        _ => false,
    }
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

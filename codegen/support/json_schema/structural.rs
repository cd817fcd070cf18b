// Makes a schema one that the API server takes inside a CRD that kube has derived.

use serde_json::{json, Map, Value};

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
const INT_OR_STRING: &str = "x-kubernetes-int-or-string";

/// Gives each node a type, and says in a CRD's terms what a built-in kind's schema means.
#[inline]
pub fn complete(node: &mut Value) {
    let Some(keywords) = node.as_object_mut() else {
        return;
    };
    if keywords
        .remove("x-crd2rs-type")
        .is_some_and(|known| known == "Quantity")
    {
        keywords.retain(|keyword, _| keyword == "default" || keyword == "description");
        keywords.insert(INT_OR_STRING.to_owned(), true.into());
    }
    if let (Some(_), Some(Value::Array(values))) = (
        keywords.remove("x-crd2rs-takes-empty"),
        keywords.get_mut("enum"),
    ) {
        values.push("".into());
    }
    let has = |keyword| keywords.contains_key(keyword);
    if !has("type") && !has(PRESERVE) && !has(INT_OR_STRING) {
        let (keyword, value) = match (
            has("properties") || has("additionalProperties"),
            has("items"),
        ) {
            (true, false) => ("type", json!("object")),
            (false, true) => ("type", json!("array")),
            _ => (PRESERVE, json!(true)),
        };
        keywords.insert(keyword.to_owned(), value);
    }
    if keywords.get("type").is_some_and(|ty| ty == "array") {
        keywords.entry("items").or_insert(json!({}));
    }
    for (keyword, value) in keywords {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(complete),
            ("items" | "additionalProperties", child) => complete(child),
            _ => {}
        }
    }
}

/// kube takes `oneOf` and `anyOf` for Rust enums, and moves their branches' `properties` and `enum`
/// to the parent, or panics. It leaves a branch alone that says the same through `allOf`.
#[inline]
pub fn guard_alternatives(node: &mut Value) {
    let Some(keywords) = node.as_object_mut() else {
        return;
    };
    subschemas(keywords).for_each(guard_alternatives);
    for junctor in ["anyOf", "oneOf"] {
        for branch in keywords
            .get_mut(junctor)
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
        {
            if branch.get("properties").is_some() || branch.get("enum").is_some() {
                *branch = json!({"allOf": [branch.take()]});
            }
        }
    }
}

#[inline]
pub fn subschemas(keywords: &mut Map<String, Value>) -> impl Iterator<Item = &mut Value> {
    keywords
        .iter_mut()
        .flat_map(|(keyword, value)| match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().collect(),
            ("allOf" | "anyOf" | "oneOf", Value::Array(branches)) => branches.iter_mut().collect(),
            ("items" | "additionalProperties" | "not", child) => vec![child],
            _ => Vec::new(),
        })
}

// Two uses of a type have the same fields, but may have other rules.

use serde_json::{Map, Value};

const LIST_TYPE: &str = "x-kubernetes-list-type";
const LIST_KEYS: &str = "x-kubernetes-list-map-keys";

/// A schema that accepts what either does, with as many of their rules as that allows.
#[inline]
pub fn join(a: &Value, b: &Value) -> Value {
    let (Value::Object(left), Value::Object(right), false) = (a, b, a == b) else {
        return if a == b { a.clone() } else { true.into() };
    };
    let mut joined = Map::new();
    for keyword in left
        .keys()
        .chain(right.keys().filter(|keyword| !left.contains_key(*keyword)))
    {
        joined.extend(
            of_keyword(keyword, &a[keyword], &b[keyword]).map(|value| (keyword.clone(), value)),
        );
    }
    let mut joined = Value::Object(joined);
    // A field that was required only because it had a default no longer is.
    let lost_default = |name: &str| {
        let has_default = |schema: &Value| !schema["properties"][name]["default"].is_null();
        (has_default(a) || has_default(b)) && !has_default(&joined)
    };
    let required = joined["required"].as_array().map(|names| {
        Value::from_iter(
            names
                .iter()
                .filter(|name| !lost_default(name.as_str().unwrap_or_default()))
                .cloned(),
        )
    });
    if let Some(required) = required {
        joined["required"] = required;
    }
    if !has_sound_list_type(&joined) {
        joined
            .as_object_mut()
            .into_iter()
            .for_each(|keywords| keywords.retain(|key, _| key != LIST_TYPE && key != LIST_KEYS));
    }
    joined
}

/// Null stands for a keyword that one side lacks.
#[inline]
fn of_keyword(keyword: &str, a: &Value, b: &Value) -> Option<Value> {
    let is_in = |item: &Value, others: &[Value]| {
        // Two rules may differ only in their messages.
        others.iter().any(|other| {
            other == item || (item["rule"].is_string() && other["rule"] == item["rule"])
        })
    };
    let looser = |is_first: bool| Some(if is_first { a } else { b }.clone());
    match (keyword, a, b) {
        _ if a == b => Some(a.clone()),
        (
            "nullable" | "x-kubernetes-preserve-unknown-fields" | "x-kubernetes-embedded-resource",
            ..,
        ) => Some(true.into()),
        ("items" | "additionalProperties", Value::Object(_), Value::Object(_)) => Some(join(a, b)),
        // Only a use of a k8s-openapi type can lack a field that another has.
        ("items" | "additionalProperties" | "properties", one, Value::Null)
        | ("items" | "additionalProperties" | "properties", Value::Null, one) => Some(one.clone()),
        ("additionalProperties", ..) => Some(true.into()),
        ("properties", Value::Object(left), Value::Object(right)) => {
            let mut all = right.clone();
            for (name, one) in left {
                all.insert(
                    name.clone(),
                    right
                        .get(name)
                        .map_or_else(|| one.clone(), |other| join(one, other)),
                );
            }
            Some(all.into())
        }
        ("enum", Value::Array(left), Value::Array(right)) => Some(
            left.iter()
                .chain(right.iter().filter(|value| !left.contains(value)))
                .cloned()
                .collect(),
        ),
        (
            "required" | "allOf" | "x-kubernetes-validations",
            Value::Array(left),
            Value::Array(right),
        ) => {
            let common = Vec::from_iter(left.iter().filter(|item| is_in(item, right)).cloned());
            (!common.is_empty()).then(|| common.into())
        }
        ("minimum" | "minLength" | "minItems" | "minProperties", ..) => {
            looser(a.as_f64()? < b.as_f64()?)
        }
        ("maximum" | "maxLength" | "maxItems" | "maxProperties", ..) => {
            looser(a.as_f64()? > b.as_f64()?)
        }
        _ => None,
    }
}

/// The server takes a map list only if each item is sure to have its keys.
#[inline]
fn has_sound_list_type(list: &Value) -> bool {
    let item = &list["items"];
    let is_sure = |key: &Value| {
        let has_default =
            !item["properties"][key.as_str().unwrap_or_default()]["default"].is_null();
        has_default
            || item["required"]
                .as_array()
                .is_some_and(|required| required.contains(key))
    };
    match list[LIST_KEYS].as_array() {
        Some(keys) => list[LIST_TYPE] == "map" && keys.iter().all(is_sure),
        None => list[LIST_TYPE] != "map",
    }
}

// Takes out of an object what one manager has applied, by its entry in `managedFields`.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use k8s_openapi::Resource;
use serde_json::{Map, Value, json};

use super::super::reader::read;
use super::super::wire::Wire;
use super::error::Error;

/// An object as the API server returned it, of the kind that `P` patches: the plain type or `P`.
pub trait Live<P> {
    #[doc(hidden)]
    fn json(&self) -> serde_json::Result<Value>;
}

/// As a controller gets its objects.
impl<P, T: Live<P>> Live<P> for Arc<T> {
    fn json(&self) -> serde_json::Result<Value> {
        T::json(self)
    }
}

/// A kind's CRD, which says whether a value is owned whole or in parts.
pub struct Definition {
    json: &'static str,
    outline: OnceLock<Value>,
}

impl Definition {
    pub const fn new(json: &'static str) -> Self {
        Self { json, outline: OnceLock::new() }
    }

    #[inline]
    fn outline(&self, version: &str) -> &Value {
        self.outline.get_or_init(|| {
            let crd: Value = serde_json::from_str(self.json).expect("the generator checked the CRD");
            let mut versions = crd["spec"]["versions"].as_array().into_iter().flatten();
            let entry = versions.find(|entry| entry["name"] == version);
            entry.map_or(Value::Null, |entry| outline(&entry["schema"]["openAPIV3Schema"]))
        })
    }
}

const MAP_TYPE: &str = "x-kubernetes-map-type";
const LIST_TYPE: &str = "x-kubernetes-list-type";

/// Only the keywords that `extract` reads, since the result is kept for good.
#[inline]
fn outline(schema: &Value) -> Value {
    let kept = |(keyword, value): (&String, &Value)| {
        let value = match keyword.as_str() {
            MAP_TYPE | LIST_TYPE => value.clone(),
            "items" | "additionalProperties" => outline(value),
            "properties" => value.as_object()?.iter().map(|(name, node)| (name.clone(), outline(node))).collect(),
            _ => return None,
        };
        Some((keyword.clone(), value))
    };
    schema.as_object().into_iter().flatten().filter_map(kept).collect()
}

pub fn extract<P: Wire + Resource>(
    live: &impl Live<P>,
    manager: &str,
    subresource: &str,
    definition: &Definition,
) -> Result<P, Error> {
    let live = live.json().map_err(Error::invalid)?;
    let mut entries = live["metadata"]["managedFields"].as_array().into_iter().flatten();
    let entry = entries.find(|entry| {
        entry["manager"] == manager
            && entry["operation"] == "Apply"
            && entry["subresource"].as_str().unwrap_or_default() == subresource
    });
    let mut patch = match entry {
        Some(entry) if entry["apiVersion"] != P::API_VERSION => {
            let recorded = entry["apiVersion"].as_str().unwrap_or_default().to_owned();
            return Err(Error::OtherVersion { recorded });
        }
        Some(entry) => parts(&live, &entry["fieldsV1"], definition.outline(P::VERSION)),
        None => None,
    }
    .unwrap_or(json!({}));
    for key in ["name", "namespace"] {
        patch["metadata"][key] = live["metadata"][key].clone();
    }
    read(&patch).map_err(Error::invalid)
}

/// What of `value` is in the set of fields `owned`, which names the value itself or parts of it.
#[inline]
fn take(value: &Value, owned: &Value, schema: &Value) -> Option<Value> {
    let has_parts = owned.as_object()?.keys().any(|key| key != ".");
    match value {
        Value::Object(_) | Value::Array(_) if has_parts => parts(value, owned, schema),
        // The manager sent an empty one, and what it holds now is a default or another's.
        Value::Object(_) if schema[MAP_TYPE] != "atomic" => Some(json!({})),
        Value::Array(_) if schema[LIST_TYPE] == "map" || schema[LIST_TYPE] == "set" => Some(json!([])),
        _ => Some(value.clone()),
    }
}

#[inline]
fn parts(value: &Value, owned: &Value, schema: &Value) -> Option<Value> {
    let owned = owned.as_object()?;
    if let Value::Array(items) = value {
        return Some(owned_items(items, owned, &schema["items"]).into());
    }
    let field = |(key, owned): (&String, &Value)| {
        let name = key.strip_prefix("f:")?;
        let schema = schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]);
        Some((name.to_owned(), take(value.get(name)?, owned, schema)?))
    };
    Some(owned.iter().filter_map(field).collect())
}

/// A map list's items are named by their keys, a set's by their value, and others by their index.
#[inline]
fn owned_items(items: &[Value], owned: &Map<String, Value>, schema: &Value) -> Vec<Value> {
    let (mut by_name, mut key_sets) = (HashMap::new(), BTreeSet::new());
    for (element, parts) in owned {
        let (sort, text) = element.split_once(':').unwrap_or_default();
        let Ok(name) = serde_json::from_str::<Value>(text) else { continue };
        match (sort, name.as_object()) {
            ("k", Some(keys)) => {
                let names = Vec::from_iter(keys.keys().cloned());
                by_name.insert((sort, identity(&name, &names)), parts);
                key_sets.insert(names);
            }
            _ => drop(by_name.insert((sort, vec![(String::new(), text_of(&name))]), parts)),
        }
    }
    let item = |(index, item): (usize, &Value)| {
        let keyed = key_sets.iter().rev().map(|names| ("k", identity(item, names)));
        let others = [("v", text_of(item)), ("i", index.to_string())].map(|(sort, text)| (sort, vec![(String::new(), text)]));
        let owned = keyed.chain(others).find_map(|name| by_name.get(&name).copied())?;
        match owned.as_object()?.keys().any(|key| key != ".") {
            true => parts(item, owned, schema),
            // An item with parts would have its keys among them, so this one is atomic.
            false => Some(item.clone()),
        }
    };
    items.iter().enumerate().filter_map(item).collect()
}

#[inline]
fn identity(item: &Value, keys: &[String]) -> Vec<(String, String)> {
    keys.iter().map(|key| (key.clone(), text_of(&item[key]))).collect()
}

/// The same for a quantity whether it is a number or a string, and whatever the order of keys.
#[inline]
fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Object(fields) => format!("{:?}", BTreeSet::from_iter(fields.iter().map(|(key, value)| (key, text_of(value))))),
        other => other.to_string(),
    }
}

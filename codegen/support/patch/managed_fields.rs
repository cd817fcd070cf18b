// Takes out of an object what one manager has applied, by its entry in `managedFields`.

use std::collections::{BTreeSet, HashMap};

use serde::de::DeserializeOwned;
use serde_json::{json, Map, Value};

use super::error::Error;
use super::outline::Outline;
use super::source::Source;
use super::versions::{has_parts, have_in_common};

pub fn extract<P: DeserializeOwned>(
    live: &Source<'_>,
    manager: &str,
    subresource: &str,
) -> Result<P, Error> {
    P::deserialize(&applied(live, manager, subresource)?).map_err(Error::invalid)
}

#[inline]
fn applied(source: &Source<'_>, manager: &str, subresource: &str) -> Result<Value, Error> {
    let (live, definition) = (source.json().map_err(Error::invalid)?, source.definition);
    let entries = live["metadata"]["managedFields"].as_array();
    let entries = entries.map_or(&[][..], Vec::as_slice);
    let entry = entries.iter().find(|entry| {
        entry["manager"] == manager
            && entry["operation"] == "Apply"
            && entry["subresource"].as_str().unwrap_or_default() == subresource
    });
    let mut patch = json!({});
    if let Some(entry) = entry {
        let recorded = entry["apiVersion"].as_str().unwrap_or_default();
        let refusal = || Error::OtherVersion {
            recorded: recorded.to_owned(),
        };
        let (owned, schema) = (
            &entry["fieldsV1"],
            definition.of(recorded).ok_or_else(refusal)?,
        );
        let all = Vec::from_iter(entries.iter().map(|entry| &entry["fieldsV1"]));
        let mut walk = Walk { has_gap: false };
        patch = walk.fields(&live, owned, &all, schema);
        if recorded != definition.api_version
            && (walk.has_gap || !have_in_common(owned, schema, definition.own()))
        {
            return Err(refusal());
        }
    }
    for key in ["name", "namespace"] {
        patch["metadata"][key] = live["metadata"][key].clone();
    }
    Ok(patch)
}

/// In its methods, `owned` is the manager's set of fields for the value, and `all` has every manager's.
struct Walk {
    /// Whether the object lacks an owned part for which the schema has no type. A webhook may have moved it.
    has_gap: bool,
}

impl Walk {
    #[inline]
    fn value(
        &mut self,
        value: &Value,
        owned: &Value,
        all: &[&Value],
        schema: Outline<'_>,
    ) -> Value {
        let is_shared = !schema.is_atomic() && all.iter().any(|set| has_parts(set));
        match (value, owned) {
            (Value::Object(_), _) if has_parts(owned) => self.fields(value, owned, all, schema),
            (Value::Array(items), Value::Object(elements)) if has_parts(owned) => {
                self.items(items, elements, all, schema.items())
            }
            // The manager sent an empty one, and what it holds now is a default or another's.
            (Value::Object(fields), _) if is_shared || holds_only_defaults(fields, schema) => {
                json!({})
            }
            (Value::Array(_), _) if is_shared => json!([]),
            // The value is atomic, if only in a newer CRD.
            _ => value.clone(),
        }
    }

    #[inline]
    fn fields(
        &mut self,
        object: &Value,
        owned: &Value,
        all: &[&Value],
        schema: Outline<'_>,
    ) -> Value {
        let mut fields = json!({});
        for (element, owned) in owned.as_object().into_iter().flatten() {
            if let Some(name) = element.strip_prefix("f:") {
                let schema = schema.child(name).unwrap_or(Outline::FREE);
                match object.get(name) {
                    Some(value) => {
                        fields[name] = self.value(value, owned, &inside(all, element), schema)
                    }
                    None => self.has_gap |= !schema.has_type(),
                }
            }
        }
        fields
    }

    /// A map list's items are named by their keys, a set's by their value, and others by their index.
    #[inline]
    fn items(
        &mut self,
        items: &[Value],
        owned: &Map<String, Value>,
        all: &[&Value],
        schema: Outline<'_>,
    ) -> Value {
        let (mut by_name, mut key_sets) = (HashMap::new(), BTreeSet::new());
        for element in owned.keys() {
            let (sort, text) = element.split_once(':').unwrap_or_default();
            let Ok(name) = text.parse::<Value>() else {
                continue;
            };
            match (sort, name.as_object()) {
                ("k", Some(keys)) => {
                    let names = Vec::from_iter(keys.keys().cloned());
                    by_name.insert((sort, identity(&name, &names)), element);
                    key_sets.insert(names);
                }
                _ => drop(by_name.insert((sort, vec![(String::new(), text_of(&name))]), element)),
            }
        }
        let item = |(index, item): (usize, &Value)| {
            let keyed = key_sets
                .iter()
                .rev()
                .map(|names| ("k", identity(item, names)));
            let others = [("v", text_of(item)), ("i", index.to_string())]
                .map(|(sort, text)| (sort, vec![(String::new(), text)]));
            let element = keyed
                .chain(others)
                .find_map(|name| by_name.get(&name).copied())?;
            Some(match has_parts(&owned[element]) {
                true => self.value(item, &owned[element], &inside(all, element), schema),
                // An item with parts would have its keys among them, so this one is atomic.
                false => item.clone(),
            })
        };
        let found = Vec::from_iter(items.iter().enumerate().filter_map(item));
        self.has_gap |= found.len() < by_name.len() && !schema.has_type();
        found.into()
    }
}

#[inline]
fn inside<'a>(sets: &[&'a Value], element: &str) -> Vec<&'a Value> {
    sets.iter().filter_map(|set| set.get(element)).collect()
}

/// A field that a known object does not declare is taken for a newer CRD's default.
#[inline]
fn holds_only_defaults(fields: &Map<String, Value>, schema: Outline<'_>) -> bool {
    let is_default = |key: &String| schema.child(key).is_none_or(Outline::has_default);
    !schema.is_atomic() && fields.keys().all(is_default)
}

#[inline]
fn identity(item: &Value, keys: &[String]) -> Vec<(String, String)> {
    keys.iter()
        .map(|key| (key.clone(), text_of(&item[key])))
        .collect()
}

/// A text that identifies the value. A number and its string give one text, and the order of keys does not count.
#[inline]
fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Object(fields) => format!(
            "{:?}",
            BTreeSet::from_iter(fields.iter().map(|(key, value)| (key, text_of(value))))
        ),
        other => other.to_string(),
    }
}

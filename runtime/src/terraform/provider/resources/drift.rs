//! What a live object has in the fields that a manifest sets.

use std::collections::HashMap;

use crd2rs_schema::{ListType, Schema, keyword};
use serde_json::{Map, Value};

use crate::terraform::provider::draft::is_quantity;
use crate::validate::same_quantity;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum View {
    /// The items of a set or a map list are found by their keys, since others may add theirs.
    Stored,
    /// The same, but an empty value may be missing, since a Go type does not store most of those.
    StoredByGo,
    /// Items are paired by their place.
    Configured,
}

/// Whether two manifests mean the same.
pub(super) fn is_same(a: &Value, b: &Value, schema: Schema) -> bool {
    let holds = |set, other| View::Configured.of(other, set, schema) == *set;
    holds(a, b) && holds(b, a)
}

/// Without the nulls that stand for a list's lost items.
pub(super) fn without_vacancies(value: Value) -> Value {
    match value {
        Value::Array(items) => items
            .into_iter()
            .filter(|item| !item.is_null())
            .map(without_vacancies)
            .collect(),
        Value::Object(fields) => Value::Object(
            fields
                .into_iter()
                .map(|(key, field)| (key, without_vacancies(field)))
                .collect(),
        ),
        scalar => scalar,
    }
}

impl View {
    /// The parts of `live` that `set` has too. Where the two mean the same, it is spelt as in `set`.
    pub fn of(self, live: &Value, set: &Value, schema: Schema) -> Value {
        match (set, live) {
            // A key that is added to such a map, as to a selector, changes what it means.
            (Value::Object(_), Value::Object(_))
                if schema.values().is_some() && schema.value()[keyword::MAP_TYPE] == "atomic" =>
            {
                live.clone()
            }
            (Value::Object(set), Value::Object(live)) => {
                let field = |(key, set): (&String, &Value)| {
                    let is_no_map = matches!(&**key, "labels" | "annotations")
                        && set.as_object().is_some_and(Map::is_empty);
                    let seen = match live.get(key) {
                        Some(live) => self.of(
                            live,
                            set,
                            schema.child(key).unwrap_or_else(Schema::anything),
                        ),
                        None if self.leaves_out(set) || (is_no_map && self == Self::Stored) => {
                            set.clone()
                        }
                        None => return None,
                    };
                    Some((key.clone(), seen))
                };
                Value::Object(set.iter().filter_map(field).collect())
            }
            (Value::Array(set), Value::Array(live)) => self.items(live, set, schema).into(),
            _ if is_equal(set, live, schema) => set.clone(),
            _ => live.clone(),
        }
    }

    fn leaves_out(self, value: &Value) -> bool {
        match value {
            _ if self == Self::Configured => false,
            Value::Null => true,
            _ if self == Self::Stored => false,
            Value::Array(items) => items.is_empty(),
            Value::Object(fields) => fields.is_empty(),
            scalar => *scalar == false || *scalar == 0 || *scalar == "",
        }
    }

    /// An item that has gone or moved leaves a null, since the CLI knows a sensitive one by its place.
    fn items(self, live: &[Value], set: &[Value], list: Schema) -> Vec<Value> {
        let schema = list.items().unwrap_or_else(Schema::anything);
        let keys = match list.list_type() {
            ListType::Map(keys) if self != Self::Configured => keys,
            ListType::Set if self != Self::Configured => Vec::new(),
            _ => {
                let has_moved = |live| set.iter().any(|set| self.of(live, set, schema) == *set);
                let item = |(index, live)| match set
                    .get(index)
                    .map(|set| (self.of(live, set, schema), set))
                {
                    Some((seen, set)) if seen == *set => seen,
                    _ if has_moved(live) => Value::Null,
                    seen => seen.map_or_else(|| Value::clone(live), |(seen, _)| seen),
                };
                return live.iter().enumerate().map(item).collect();
            }
        };
        let identity = |item: &Value| {
            let key = |key: &String| {
                item.get(key)
                    .or_else(|| schema.property(key)?.default())
                    .map(Value::to_string)
            };
            if keys.is_empty() {
                vec![Some(item.to_string())]
            } else {
                keys.iter().map(key).collect()
            }
        };
        let live: HashMap<_, _> = live.iter().map(|item| (identity(item), item)).collect();
        let seen = |set| {
            live.get(&identity(set))
                .map_or(Value::Null, |live| self.of(live, set, schema))
        };
        set.iter().map(seen).collect()
    }
}

fn is_equal(a: &Value, b: &Value, schema: Schema) -> bool {
    let text = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    let is_same_float = (a.is_f64() || b.is_f64()) && a.as_f64() == b.as_f64();
    a == b || is_same_float || (is_quantity(schema) && same_quantity(&text(a), &text(b)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_is_set_can_drift() {
        let schema = json!({"properties": {
            "memory": {crd2rs_schema::keyword::KNOWN_TYPE: "Quantity"},
            "tags": {"type": "array", "x-kubernetes-list-type": "set"},
            "ports": {
                "type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["port", "protocol"],
                "items": {"properties": {"protocol": {"default": "TCP"}}},
            },
        }});
        let set = json!({"memory": "1024Mi", "tags": ["a"], "ports": [{"port": 53, "name": "a"}], "args": [{"a": 1}], "on": false});
        let ports =
            json!([{"port": 53, "protocol": "UDP"}, {"port": 53, "protocol": "TCP", "name": "a"}]);
        let live = json!({"memory": "1Gi", "tags": ["b", "a"], "ports": ports, "args": [{"a": 1.0, "b": 2}], "more": 1});
        let seen = |view: View, live| view.of(live, &set, Schema::new(&schema));
        assert_eq!(seen(View::StoredByGo, &live), set);
        assert_eq!(seen(View::Stored, &live).get("on"), None);
        let changed = json!({"memory": "2Gi", "tags": ["b"], "ports": [{"port": 53, "name": "b"}], "args": [{"a": 1}, 2], "on": true});
        let mut expected = changed.clone();
        expected["tags"] = json!([null]);
        assert_eq!(seen(View::Stored, &changed), expected);
        let moved = json!({"args": [2, {"a": 1}]});
        assert_eq!(seen(View::Stored, &moved), json!({"args": [2, null]}));
    }
}

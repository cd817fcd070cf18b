//! What a live object has in the fields that a manifest sets.

use serde_json::{Map, Value};

use super::edit::{Guide, Items, is_empty_holder, is_equal};
use crate::validate::HIDDEN;

#[derive(Clone, Copy, Default)]
pub(super) struct View {
    /// Whether an empty value may be missing, since a Go type does not store most of those.
    pub omits_empty: bool,
    /// Which of the fields that another manager adds to an atomic value are part of it.
    pub additions: Additions,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Additions {
    #[default]
    None,
    /// A Go controller adds nulls and empty structs to a list's items when it writes a custom resource back.
    NotEmpty,
    All,
}

impl View {
    /// The parts of `live` that `set` has too. Where the two mean the same, it is spelt as in `set`.
    pub fn of(self, live: &Value, set: &Value, guide: &Guide) -> Value {
        match (set, live) {
            (Value::Object(set), Value::Object(live)) => self.fields(live, set, guide).into(),
            (Value::Array(set), Value::Array(live)) => match guide.items() {
                Some(keyed) => self.keyed_items(live, set, &keyed),
                None => {
                    let guide = guide.any_item();
                    let item = |(index, live): (usize, &Value)| {
                        self.of(live, set.get(index).unwrap_or(&Value::Null), &guide)
                    };
                    live.iter().enumerate().map(item).collect()
                }
            },
            _ if is_equal(set, live, guide.schema) => set.clone(),
            _ => live.clone(),
        }
    }

    fn fields(
        self,
        live: &Map<String, Value>,
        set: &Map<String, Value>,
        guide: &Guide,
    ) -> Map<String, Value> {
        let field = |(key, set): (&String, &Value)| {
            let is_empty_metadata = matches!(
                &**key,
                "labels" | "annotations" | "finalizers" | "ownerReferences"
            ) && is_empty_holder(set);
            let seen = match live.get(key) {
                Some(live) => self.of(live, set, &guide.field(key)),
                None if set.is_null()
                    || is_empty_metadata
                    || (self.omits_empty && is_empty(set)) =>
                {
                    set.clone()
                }
                None => return None,
            };
            Some((key.clone(), seen))
        };
        // While an atomic value is ours, nobody else has changed it, and what it has gained is the server's.
        let is_theirs = guide.is_atomic() && !guide.is_ours();
        let is_addition = |(key, value): &(&String, &Value)| {
            let counts = match self.additions {
                Additions::None => false,
                Additions::NotEmpty => {
                    guide.is_declared_atomic() || !(value.is_null() || is_empty_holder(value))
                }
                Additions::All => true,
            };
            let default = || guide.schema.property(key)?.default();
            is_theirs && counts && !set.contains_key(*key) && default() != Some(value)
        };
        let additions = live
            .iter()
            .filter(is_addition)
            .map(|(key, value)| (key.clone(), value.clone()));
        set.iter().filter_map(field).chain(additions).collect()
    }

    /// An item that has gone or moved leaves a null, since the CLI knows a sensitive one by its place.
    fn keyed_items(self, live: &[Value], set: &[Value], keyed: &Items) -> Value {
        let mut last = 0;
        let item = |(set, place): (&Value, Option<usize>)| match place {
            Some(place) if !keyed.is_ordered || place >= last => {
                last = place;
                self.of(&live[place], set, &keyed.of(&live[place]))
            }
            _ => Value::Null,
        };
        set.iter().zip(keyed.places(set, live)).map(item).collect()
    }
}

fn is_empty(value: &Value) -> bool {
    value.is_null() || is_empty_holder(value) || *value == false || *value == 0 || *value == ""
}

/// `now`, but as in `set` wherever it is still as in `known`.
pub(super) fn news(now: &Value, known: &Value, set: &Value) -> Value {
    match (now, known, set) {
        _ if now == known => set.clone(),
        (Value::Object(now), Value::Object(known), Value::Object(set)) => {
            let field = |key: &String| {
                let value = match (now.get(key), known.get(key), set.get(key)) {
                    (Some(now), Some(known), Some(set)) => news(now, known, set),
                    (now, known, set) if now == known => set?.clone(),
                    (now, ..) => now?.clone(),
                };
                Some((key.clone(), value))
            };
            let keys = now
                .keys()
                .chain(set.keys().filter(|key| !now.contains_key(*key)));
            Value::Object(keys.filter_map(field).collect())
        }
        (Value::Array(now), Value::Array(known), Value::Array(set))
            if now.len() == known.len() && now.len() == set.len() =>
        {
            (0..now.len())
                .map(|index| news(&now[index], &known[index], &set[index]))
                .collect()
        }
        _ => now.clone(),
    }
}

/// Marks each null item of `planned` that is one in `before` too, as `ignore_changes` leaves it, as not known.
pub(super) fn mark_vacancies(planned: &mut Value, before: &Value) {
    match (planned, before) {
        (Value::Object(fields), _) => fields
            .iter_mut()
            .for_each(|(key, field)| mark_vacancies(field, &before[key])),
        (Value::Array(items), Value::Array(before)) => {
            for (item, before) in items.iter_mut().zip(before) {
                match item.is_null() && before.is_null() {
                    true => *item = HIDDEN.into(),
                    false => mark_vacancies(item, before),
                }
            }
        }
        _ => {}
    }
}

/// The value without the nulls that stand for a list's lost items.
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

#[cfg(test)]
mod tests {
    use crd2rs_schema::Schema;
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
        let seen = |view: View, live| view.of(live, &set, &Guide::of_schema(Schema::new(&schema)));
        assert_eq!(
            seen(
                View {
                    omits_empty: true,
                    ..View::default()
                },
                &live
            ),
            set
        );
        assert_eq!(seen(View::default(), &live).get("on"), None);
        let whole = View {
            additions: Additions::NotEmpty,
            ..View::default()
        };
        assert_eq!(seen(whole, &live)["args"], json!([{"a": 1, "b": 2}]));
        let changed = json!({"memory": "2Gi", "tags": ["b"], "ports": [{"port": 53, "name": "b"}], "args": [{"a": 1}, 2], "on": true});
        let mut expected = changed.clone();
        expected["tags"] = json!([null]);
        assert_eq!(seen(View::default(), &changed), expected);
    }

    #[test]
    fn one_field_s_drift_does_not_show_what_a_webhook_did_to_another() {
        let (set, known) = (
            json!({"a": 1, "b": 1, "c": 1}),
            json!({"a": 2, "b": 1, "d": 1}),
        );
        assert_eq!(
            news(&json!({"a": 2, "b": 3, "d": 1}), &known, &set),
            json!({"a": 1, "b": 3, "c": 1})
        );
    }
}

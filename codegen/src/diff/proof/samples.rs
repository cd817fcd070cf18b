//! Small values for a node, and values that differ from one in a single way.

use std::collections::{HashMap, HashSet};

use crd2rs_schema::{ListType, Schema, Segment, Type};
use serde_json::{Map, Value, json};

use super::hints::Hints;
use super::judge::Judge;
use super::scalars::{self, LARGEST};

/// The most values that are tried for one change.
const CANDIDATES: usize = 600;
/// The most that one field takes in turn.
const CHOICES: usize = 12;
/// How far below a node its rules are followed.
const DEPTH: usize = 3;
const KEY: &str = "key";

#[derive(Default)]
pub(super) struct Samples {
    /// By a scalar node's text: the first value that it accepts.
    scalars: HashMap<String, Value>,
}

impl Samples {
    /// A value with only what the node's own keywords require. Rules may still refuse it.
    pub fn least(&mut self, schema: Schema) -> Value {
        match schema.ty().or(schema.implied_type()) {
            _ if !schema.allowed().is_empty() => self.scalar(schema),
            Some(Type::Array) => self.list(schema, at_least(schema.item_count().min)),
            Some(Type::Object) => self.object(schema, at_least(schema.property_count().min)),
            _ => self.scalar(schema),
        }
    }

    fn scalar(&mut self, schema: Schema) -> Value {
        let first = || {
            let (judge, all) = (
                Judge::of_node(schema.value()),
                scalars::around(schema, &[], &Hints::of(&[schema])),
            );
            let accepted = all.iter().find(|value| {
                !value.is_null() && judge.as_ref().is_some_and(|judge| judge.accepts(value))
            });
            accepted.or(all.first()).cloned().unwrap_or_default()
        };
        self.scalars
            .entry(schema.value().to_string())
            .or_insert_with(first)
            .clone()
    }

    fn object(&mut self, schema: Schema, count: usize) -> Value {
        let mut fields = Map::new();
        if schema.is_embedded_resource() {
            fields.extend([
                ("apiVersion".to_owned(), json!("v1")),
                ("kind".to_owned(), json!("ConfigMap")),
            ]);
        }
        let (demanded, required) = (schema.demanded(), schema.required());
        let declared = schema.properties().map(|(name, _)| name.to_owned());
        let undeclared = (0..count)
            .filter(|_| schema.undeclared().is_some())
            .map(|index| format!("{KEY}{index}"));
        for name in required
            .filter(|name| demanded.contains(name))
            .map(str::to_owned)
            .chain(declared)
            .chain(undeclared)
        {
            if (fields.len() < count || demanded.contains(&*name)) && !fields.contains_key(&name) {
                let value = self.least(schema.child(&name).unwrap_or_else(Schema::anything));
                fields.insert(name, value);
            }
        }
        fields.into()
    }

    /// Its items differ where they have to. It is shorter if it would be too large.
    fn list(&mut self, schema: Schema, count: usize) -> Value {
        if count == 0 {
            return json!([]);
        }
        let items = schema.items().unwrap_or_else(Schema::anything);
        let item = self.least(items);
        let count = count.min(LARGEST * 8 / item.to_string().len()).max(1);
        let key = match schema.list_type() {
            ListType::Atomic => return vec![item; count].into(),
            ListType::Set => None,
            ListType::Map(keys) => keys.into_iter().max_by_key(|key| {
                items
                    .property(key)
                    .is_some_and(|field| field.allowed().is_empty())
            }),
        };
        let varied = key
            .as_ref()
            .and_then(|key| items.property(key))
            .unwrap_or(items);
        let (judge, mut seen) = (Judge::of_node(varied.value()), HashSet::new());
        let values = scalars::series(varied, count).into_iter();
        let values = values.filter(|value| {
            judge.as_ref().is_some_and(|judge| judge.accepts(value)) && seen.insert(value.clone())
        });
        let item_with = |value| match &key {
            Some(key) => with_field(&item, key, value),
            None => value,
        };
        let list = Vec::from_iter(values.take(count).map(item_with));
        if list.is_empty() {
            json!([item])
        } else {
            list.into()
        }
    }

    /// Puts `value` at `path` inside `whole`, or with `None` removes what is there. Returns its JSON Pointer.
    pub fn put(
        &mut self,
        whole: &mut Value,
        schema: Schema,
        path: &[Segment],
        value: Option<Value>,
    ) -> String {
        let Some((step, rest)) = path.split_first() else {
            *whole = value.unwrap_or_default();
            return String::new();
        };
        let inner = schema.step(step).unwrap_or_else(Schema::anything);
        let (token, slot) = if matches!(step, Segment::Items | Segment::Index(_)) {
            if whole.get(0).is_none() {
                *whole = self.list(schema, 1);
            }
            ("0".to_owned(), &mut whole[0])
        } else {
            let mut undeclared = schema
                .required()
                .filter(|key| schema.property(key).is_none());
            let key = step.key().or(undeclared.next()).unwrap_or(KEY);
            if !whole.is_object() {
                *whole = json!({});
            }
            let token = key.replace('~', "~0").replace('/', "~1");
            if rest.is_empty() && value.is_none() {
                whole.as_object_mut().map(|fields| fields.remove(key));
                return format!("/{token}");
            }
            if whole.get(key).is_none() {
                make_room(whole, schema);
                whole[key] = self.least(inner);
            }
            (token, &mut whole[key])
        };
        format!("/{token}{}", self.put(slot, inner, rest, value))
    }

    /// `start`, values at the limits of both nodes, and then what the hints suggest, singly and in pairs.
    pub fn around(&mut self, start: &Value, [old, new]: [Schema; 2], hints: &Hints) -> Vec<Value> {
        let mut all = vec![start.clone()];
        all.extend(scalars::around(old, &[new], hints));
        if start.is_array() {
            let sizes = scalars::sizes([old, new].into_iter().map(Schema::item_count), hints);
            all.extend(
                [0, 1, 2]
                    .into_iter()
                    .chain(sizes)
                    .map(|count| self.list(old, count)),
            );
            let item = self.list(old, 1)[0].take();
            all.push(json!([item, item]));
            let items = old.items().unwrap_or_else(Schema::anything);
            // Rules often limit how many items are of one sort.
            let hinted = self
                .changes(&item, items, hints, 1)
                .into_iter()
                .take(CANDIDATES / 8);
            all.extend(hinted.map(|other| json!([other, other])));
            let every_field = Hints {
                words: items
                    .properties()
                    .map(|(name, _)| name.to_owned())
                    .collect(),
                ..Hints::default()
            };
            all.extend(
                self.changes(&item, items, &every_field, 1)
                    .into_iter()
                    .take(CANDIDATES / 4)
                    .map(|other| json!([item, other])),
            );
        } else if start.is_object() && old.ty() != Some(Type::String) {
            let sizes = scalars::sizes([old, new].into_iter().map(Schema::property_count), hints);
            let counted = sizes.into_iter().map(|count| self.object(old, count));
            // A root keeps its own fields.
            all.extend(
                Vec::from_iter(counted)
                    .into_iter()
                    .map(|object| merged(start, object)),
            );
            if let Some(values) = old.undeclared() {
                all.push(with_field(start, "undeclared", self.least(values)));
                all.push(with_field(start, "undeclared", json!({"inside": 1})));
            }
        }
        all.extend((old.is_nullable() && new.is_nullable()).then_some(Value::Null));
        let singles = self.changes(start, old, hints, DEPTH);
        all.extend(singles.iter().cloned());
        for single in singles
            .iter()
            .filter(|value| value.is_object() || value.is_array())
        {
            if all.len() < CANDIDATES {
                all.extend(
                    self.changes(single, old, hints, DEPTH)
                        .into_iter()
                        .take(CANDIDATES / 8),
                );
            }
        }
        let mut seen = HashSet::new();
        all.retain(|value| seen.insert(value.clone()));
        all
    }

    /// Values that differ from `value` in one field that the hints name, or in one item.
    pub fn changes(
        &mut self,
        value: &Value,
        schema: Schema,
        hints: &Hints,
        depth: usize,
    ) -> Vec<Value> {
        let mut all = Vec::new();
        match value {
            Value::Object(fields) if depth > 0 => {
                let named = schema
                    .properties()
                    .filter(|(name, _)| hints.words.contains(*name));
                let keys = hints.texts.iter().map(String::as_str).chain([KEY, "A b"]);
                let entries = schema
                    .values()
                    .into_iter()
                    .flat_map(|values| keys.clone().map(move |key| (key, values)));
                let mut by_field = Vec::new();
                for (name, field) in named.chain(entries) {
                    let present = fields
                        .get(name)
                        .cloned()
                        .unwrap_or_else(|| self.least(field));
                    let mut choices = self.changes(&present, field, hints, depth - 1);
                    choices.truncate(CHOICES * depth);
                    all.push(match fields.contains_key(name) {
                        true => fields
                            .iter()
                            .filter(|(key, _)| *key != name)
                            .map(|(key, value)| (key, value.clone()))
                            .collect(),
                        false => with_field(value, name, present),
                    });
                    by_field.extend(
                        choices
                            .into_iter()
                            .map(|choice| with_field(value, name, choice)),
                    );
                }
                // Where a root's rule speaks of its name, the schema need not declare it.
                if hints.words.contains("metadata") && fields.contains_key("metadata") {
                    let names = hints.texts.iter().map(String::as_str).chain(["a.b"]);
                    all.extend(
                        names.map(|name| with_field(value, "metadata", json!({"name": name}))),
                    );
                }
                all.extend(by_field);
            }
            Value::Object(_) => {}
            Value::Array(items) => {
                all.push(self.list(schema, items.len() + 1));
                all.extend((!items.is_empty()).then(|| json!([])));
                let item_schema = schema.items().unwrap_or_else(Schema::anything);
                let last = items
                    .last()
                    .cloned()
                    .unwrap_or_else(|| self.least(item_schema));
                let others = &items[..items.len().saturating_sub(1)];
                let choices = self.changes(&last, item_schema, hints, depth).into_iter();
                all.extend(choices.map(|item| Value::from([others, &[item]].concat())));
                all.push([others, &[last.clone(), last]].concat().into());
            }
            _ => {
                let hinted = hints
                    .texts
                    .iter()
                    .filter(|_| value.is_string() && schema.allowed().is_empty());
                all.extend(hinted.map(|text| json!(text)).take(CHOICES / 2));
                all.extend(scalars::around(schema, &[], hints));
                all.retain(|other| other != value);
            }
        }
        all
    }
}

/// Drops an optional field from an object that may hold no more fields.
fn make_room(object: &mut Value, schema: Schema) {
    let most = schema.property_count().max.unwrap_or(i64::MAX);
    if let Some(fields) = object
        .as_object_mut()
        .filter(|all| all.len() as i64 >= most)
    {
        let demanded = schema.demanded();
        let optional = fields.keys().find(|key| !demanded.contains(key.as_str()));
        optional.cloned().and_then(|key| fields.remove(&key));
    }
}

fn at_least(limit: Option<i64>) -> usize {
    limit.unwrap_or(0).clamp(0, LARGEST as i64) as usize
}

fn with_field(object: &Value, name: &str, value: Value) -> Value {
    merged(object, json!({name: value}))
}

fn merged(object: &Value, more: Value) -> Value {
    let mut fields = object.as_object().cloned().unwrap_or_default();
    if let Value::Object(more) = more {
        fields.extend(more);
    }
    fields.into()
}

//! Random values that fit a tree.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::node::{Node, Object, Shape};
use crate::words::word;

pub fn metadata() -> Value {
    json!({"name": "random", "labels": {"a": "b"}})
}

fn anything(rng: &mut Rng) -> Value {
    match rng.u32(..4) {
        0 => json!({word(rng): null, "list": [1, 2.5, null]}),
        1 => json!([word(rng), {}]),
        2 => rng.i64(..).into(),
        _ => rng.bool().into(),
    }
}

impl Node {
    pub fn sample(&self, rng: &mut Rng) -> Value {
        if self.is_nullable && rng.u32(..3) == 0 {
            return Value::Null;
        }
        match &self.shape {
            Shape::Text => word(rng).into(),
            Shape::Time => format!("2031-03-04T05:06:07.{}+01:00", rng.u32(..1000)).into(),
            Shape::Choice(words) => words[rng.usize(..words.len())].into(),
            Shape::Integer => rng.i64(..).into(),
            Shape::Number => (rng.f64() * 1e3).into(),
            Shape::Boolean => rng.bool().into(),
            Shape::IntOrString | Shape::Quantity if rng.bool() => rng.i64(0..).into(),
            Shape::IntOrString => word(rng).into(),
            Shape::Quantity => format!("{}Mi", rng.u32(..)).into(),
            Shape::Anything => anything(rng),
            Shape::List(item) => (0..rng.u32(..3)).map(|_| item.sample(rng)).collect(),
            Shape::Map(value) => (0..rng.u32(..3))
                .map(|_| (word(rng), value.sample(rng)))
                .collect(),
            Shape::Object(object) => object.sample(rng),
        }
    }
}

impl Object {
    pub fn sample(&self, rng: &mut Rng) -> Value {
        let mut fields = Map::new();
        for (name, node) in &self.fields {
            if self.required.contains(name) || rng.bool() {
                fields.insert((*name).to_owned(), node.sample(rng));
            }
        }
        if self.is_open && rng.bool() {
            fields.insert("undeclared".to_owned(), anything(rng));
        }
        if self.is_resource {
            fields.insert("apiVersion".to_owned(), "v1".into());
            fields.insert("metadata".to_owned(), metadata());
            if !self.fields.contains_key("kind") {
                fields.insert("kind".to_owned(), "Note".into());
            }
        }
        fields.into()
    }
}

//! A random tree of fields, and its schema.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::words::word;

pub struct Node {
    pub shape: Shape,
    pub is_nullable: bool,
    description: Option<&'static str>,
    default: Option<Value>,
}

pub enum Shape {
    Text,
    Time,
    Choice([&'static str; 3]),
    Integer,
    Number,
    Boolean,
    IntOrString,
    Quantity,
    Anything,
    List(Box<Node>),
    Map(Box<Node>),
    Object(Object),
}

#[derive(Default)]
pub struct Object {
    pub fields: BTreeMap<&'static str, Node>,
    pub required: Vec<&'static str>,
    pub is_open: bool,
    pub is_resource: bool,
}

impl Node {
    fn plain(shape: Shape) -> Self {
        Self {
            shape,
            is_nullable: false,
            description: None,
            default: None,
        }
    }

    fn random(rng: &mut Rng, depth: u32) -> Self {
        let shape = match rng.u32(..if depth == 0 { 10 } else { 20 }) {
            0 => Shape::Text,
            1 => Shape::Time,
            2 => Shape::Choice([word(rng), word(rng), word(rng)]),
            3 => Shape::Integer,
            4 => Shape::Number,
            5 => Shape::Boolean,
            6 => Shape::IntOrString,
            7 => Shape::Quantity,
            8 => Shape::Anything,
            9 => Shape::Object(Object::toleration()),
            10 | 11 => Shape::List(Box::new(Self::random(rng, depth - 1))),
            12 | 13 => Shape::Map(Box::new(Self::random(rng, depth - 1))),
            _ => Shape::Object(Object::random(rng, depth - 1)),
        };
        let mut node = Self {
            is_nullable: rng.u32(..5) == 0,
            description: rng.bool().then(|| word(rng)),
            ..Self::plain(shape)
        };
        if rng.u32(..5) == 0 {
            node.default = Some(node.sample(rng)).filter(|value| !value.is_null());
        }
        node
    }

    fn schema(&self) -> Value {
        let mut schema = match &self.shape {
            Shape::Text => json!({"type": "string"}),
            Shape::Time => json!({"type": "string", "format": "date-time"}),
            Shape::Choice(words) => json!({"type": "string", "enum": words}),
            Shape::Integer => json!({"type": "integer"}),
            Shape::Number => json!({"type": "number"}),
            Shape::Boolean => json!({"type": "boolean"}),
            Shape::IntOrString => json!({"x-kubernetes-int-or-string": true}),
            Shape::Quantity => {
                json!({"x-kubernetes-int-or-string": true, "pattern": "^[0-9]+([KMGTPE]i)?$"})
            }
            Shape::Anything => json!({"x-kubernetes-preserve-unknown-fields": true}),
            Shape::List(item) => json!({"type": "array", "items": item.schema()}),
            Shape::Map(value) => json!({"type": "object", "additionalProperties": value.schema()}),
            Shape::Object(object) => object.schema(),
        };
        schema["nullable"] = self.is_nullable.into();
        schema["description"] = self.description.into();
        schema["default"] = self.default.clone().into();
        schema
    }
}

impl Object {
    pub fn random(rng: &mut Rng, depth: u32) -> Self {
        let fields: BTreeMap<_, _> = (0..rng.u32(..6))
            .map(|_| (word(rng), Node::random(rng, depth)))
            .collect();
        Self {
            required: fields.keys().copied().filter(|_| rng.bool()).collect(),
            fields,
            is_open: rng.u32(..4) == 0,
            is_resource: rng.u32(..8) == 0,
        }
    }

    /// A shape that the generator takes from k8s-openapi.
    fn toleration() -> Self {
        let texts = ["effect", "key", "operator", "value"].map(|name| (name, Shape::Text));
        let fields = texts
            .into_iter()
            .chain([("tolerationSeconds", Shape::Integer)]);
        Self {
            fields: fields
                .map(|(name, shape)| (name, Node::plain(shape)))
                .collect(),
            ..Self::default()
        }
    }

    pub fn schema(&self) -> Value {
        let property = |(name, node): (&&str, &Node)| ((*name).to_owned(), node.schema());
        json!({
            "type": "object",
            "properties": Map::from_iter(self.fields.iter().map(property)),
            "required": self.required,
            "x-kubernetes-preserve-unknown-fields": self.is_open,
            "x-kubernetes-embedded-resource": self.is_resource,
        })
    }
}

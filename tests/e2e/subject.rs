//! A CRD with a field for each sort of schema, and objects of it.

use anyhow::Result;
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::requests::crd;

pub struct Subject {
    pub plural: &'static str,
    pub kind: &'static str,
    pub fields: Map<String, Value>,
}

impl Subject {
    pub fn new(plural: &'static str, kind: &'static str) -> Result<Self> {
        Ok(Self {
            plural,
            kind,
            fields: serde_saphyr::from_str(include_str!("../fixtures/live/fields.yaml"))?,
        })
    }

    pub fn strict_crd(&self) -> Value {
        let properties: Map<_, _> = self
            .fields
            .iter()
            .map(|(name, field)| (name.clone(), field["schema"].clone()))
            .collect();
        crd(
            self.plural,
            self.kind,
            json!({"type": "object", "properties": properties}),
        )
    }

    pub fn url(&self, tail: &str) -> String {
        format!("/apis/example.com/v1/{}{tail}", self.plural)
    }

    pub fn object(&self, name: &str, spec: Value) -> Value {
        json!({"apiVersion": "example.com/v1", "kind": self.kind, "metadata": {"name": name}, "spec": spec})
    }

    /// `spec` with `count` fields set at random.
    pub fn vary(&self, mut spec: Value, count: usize, rng: &mut Rng) -> Value {
        for (name, field) in rng.choose_multiple(&self.fields, count) {
            spec[name] = rng
                .choice(field["values"].as_array().unwrap())
                .unwrap()
                .clone();
        }
        spec
    }
}

//! Seeded random CRDs with awkward names, and objects that fit them.
//!
//! Both come from one random tree, so no reading of a schema stands between them.

mod node;
mod sample;
pub mod slips;
mod words;

use fastrand::Rng;
use serde_json::{Value, json};

use node::Object;

/// One version of one kind.
pub struct Kind {
    group: String,
    name: &'static str,
    version: &'static str,
    root: Object,
}

/// Three kinds of the group, each in two versions.
pub fn kinds(group: &str, rng: &mut Rng) -> Vec<Kind> {
    let mut kinds = Vec::new();
    for name in rng.choose_multiple(words::KINDS, 3) {
        for version in rng.choose_multiple(words::VERSIONS, 2) {
            kinds.push(Kind {
                group: group.to_owned(),
                name,
                version,
                root: Object::random(rng, 3),
            });
        }
    }
    kinds
}

impl Kind {
    /// A CRD with only this version.
    pub fn crd(&self) -> Value {
        let schema = json!({"openAPIV3Schema": self.root.schema()});
        json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "spec": {
                "group": self.group,
                "scope": "Cluster",
                "names": {"kind": self.name, "plural": format!("{}s", self.name.to_lowercase())},
                "versions": [{"name": self.version, "served": true, "storage": true, "schema": schema}],
            },
        })
    }

    /// An object with every required field and some of the others.
    pub fn object(&self, rng: &mut Rng) -> Value {
        let mut object = self.root.sample(rng);
        object["apiVersion"] = format!("{}/{}", self.group, self.version).into();
        object["kind"] = self.name.into();
        object["metadata"] = sample::metadata();
        object
    }
}

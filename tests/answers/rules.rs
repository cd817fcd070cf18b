//! The API server's verdicts on a CRD with one rule, from `rules.yaml`.

use serde_json::{Value, json};

pub const ACCEPTED: &str = "accepted";
pub const TYPE: &str = "type";
pub const COST: &str = "cost";

fn file() -> Value {
    serde_yaml::from_str(include_str!("rules.yaml")).unwrap()
}

/// The CRD whose `spec` has this rule.
pub fn crd(rule: &str) -> Value {
    let spec = json!({"type": "object", "properties": file()["fields"], "x-kubernetes-validations": [{"rule": rule}]});
    let schema = json!({"type": "object", "properties": {"spec": spec}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "rulers.example.com"},
        "spec": {
            "group": "example.com", "scope": "Cluster", "names": {"kind": "Ruler", "plural": "rulers"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}

/// Each rule, with its CRD and the verdict.
pub fn all() -> Vec<(String, Value, &'static str)> {
    let (file, mut all) = (file(), Vec::new());
    for verdict in [ACCEPTED, TYPE, COST] {
        let rules = file[verdict]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str);
        all.extend(rules.map(|rule| (rule.to_owned(), crd(rule), verdict)));
    }
    all
}

//! The API server's recorded answers for nodes that can be read in more than one way.

#[allow(
    dead_code,
    reason = "one program records these, and another replays them"
)]
pub mod built_in;
pub mod rules;

use serde_json::{Map, Value, json};

pub fn crd() -> Value {
    serde_yaml::from_str(include_str!("../fixtures/readings/crd.yaml")).unwrap()
}

/// Objects with one field each, and whether the server accepts them.
pub fn readings() -> Vec<(Value, bool)> {
    let fields: Map<_, _> = serde_yaml::from_str(include_str!("readings.yaml")).unwrap();
    let mut readings = Vec::new();
    for (field, answers) in fields {
        for (answer, is_accepted) in [("accepted", true), ("refused", false)] {
            for value in answers[answer].as_array().unwrap() {
                let object = json!({
                    "apiVersion": "example.com/v1", "kind": "Reading", "metadata": {"name": "a"},
                    &field: value,
                });
                readings.push((object, is_accepted));
            }
        }
    }
    readings
}

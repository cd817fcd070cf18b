//! One random edit to a schema.

use fastrand::Rng;
use serde_json::Value;

use crate::random::schemas;
use crate::random::values::pick;

/// It may change nothing, or give a schema that the server refuses.
pub fn of(old: &Value, rng: &mut Rng) -> Value {
    let mut new = old.clone();
    let mut pointers = Vec::new();
    nodes(old, String::new(), &mut pointers);
    let node = new.pointer_mut(&pick(rng, &pointers)).unwrap();
    // Another schema of this type has other keywords that suit it.
    let other = std::iter::repeat_with(|| schemas::schema(rng, 1))
        .find(|other| other["type"] == node["type"])
        .unwrap();
    let (own, theirs) = (keys(node), keys(&other));
    match rng.u32(..10) {
        0 => *node = schemas::schema(rng, 1),
        1..=3 => drop(node.as_object_mut().unwrap().remove(&pick(rng, &own))),
        _ => {
            let keyword = pick(rng, &theirs);
            node[&keyword] = other[&keyword].clone();
        }
    }
    new
}

fn keys(node: &Value) -> Vec<String> {
    node.as_object().unwrap().keys().cloned().collect()
}

fn nodes(node: &Value, pointer: String, all: &mut Vec<String>) {
    let fields = node["properties"].as_object().into_iter().flatten();
    let steps = fields.map(|(name, _)| format!("/properties/{name}"));
    for step in steps.chain(["/items", "/additionalProperties"].map(String::from)) {
        if let Some(inner) = node.pointer(&step).filter(|inner| inner.is_object()) {
            nodes(inner, format!("{pointer}{step}"), all);
        }
    }
    all.push(pointer);
}

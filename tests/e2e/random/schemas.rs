//! Random structural schemas, with every keyword and format.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::format_cases::CASES;
use crate::random::values::{self, KEYS, pick};

const PATTERNS: [&str; 10] = [
    "^[a-z]+$", "a", "^$", r"^\d+%?$", r"(?i)^A", r"^\pL*$", r"\bb", r"^.{2}$", r"[^\s]$",
    "^(a|b)*$",
];
const NUMBER_FORMATS: [&str; 5] = ["int32", "int64", "float", "double", "date"];

pub fn schema(rng: &mut Rng, depth: u32) -> Value {
    let mut node = match rng.u32(..if depth == 0 { 11 } else { 22 }) {
        0..=3 => json!({"type": "string"}),
        4 | 5 => json!({"type": "integer"}),
        6 | 7 => json!({"type": "number"}),
        8 => json!({"type": "boolean"}),
        9 => json!({"x-kubernetes-int-or-string": true}),
        10 => json!({"x-kubernetes-preserve-unknown-fields": true}),
        11..=14 => list(rng, depth - 1),
        15 | 16 => {
            let values = if rng.u32(..6) == 0 {
                rng.bool().into()
            } else {
                schema(rng, depth - 1)
            };
            json!({"type": "object", "additionalProperties": values})
        }
        _ => object(rng, depth - 1),
    };
    let shape = node.clone();
    restrict(&mut node, &shape, rng, 2);
    if rng.u32(..5) == 0 {
        node["nullable"] = true.into();
    }
    if rng.u32(..6) == 0 {
        node["default"] = values::near(&node, rng);
    }
    if rng.u32(..6) == 0 {
        node["x-kubernetes-validations"] = json!([rule(&node, rng)]);
    }
    node
}

fn list(rng: &mut Rng, depth: u32) -> Value {
    let mut node = json!({"type": "array", "items": schema(rng, depth)});
    match rng.u32(..5) {
        0 => node["x-kubernetes-list-type"] = "atomic".into(),
        1 => node["x-kubernetes-list-type"] = "set".into(),
        2 => {
            let keys = &KEYS[..rng.usize(1..3)];
            node["items"] = object(rng, depth);
            node["items"]["required"] = json!(keys);
            for key in keys {
                node["items"]["properties"][key] = schema(rng, 0);
            }
            node["x-kubernetes-list-type"] = "map".into();
            node["x-kubernetes-list-map-keys"] = json!(keys);
        }
        _ => {}
    }
    node
}

fn object(rng: &mut Rng, depth: u32) -> Value {
    let count = rng.usize(..=KEYS.len());
    let fields = KEYS[..count]
        .iter()
        .map(|key| (key.to_string(), schema(rng, depth)));
    let mut node = json!({"type": "object", "properties": Map::from_iter(fields)});
    for (keyword, value, rarity) in [
        ("x-kubernetes-preserve-unknown-fields", json!(true), 4),
        ("x-kubernetes-embedded-resource", json!(true), 8),
        ("x-kubernetes-map-type", json!("atomic"), 3),
        ("additionalProperties", json!(true), 20),
    ] {
        if rng.u32(..rarity) == 0 {
            node[keyword] = value;
        }
    }
    node
}

/// Adds keywords that judge a value of `shape`, most of which suit its type.
fn restrict(node: &mut Value, shape: &Value, rng: &mut Rng, depth: u32) {
    for _ in 0..rng.u32(..4) {
        let any_type = pick(rng, &["string", "number", "array", "object"]);
        let ty = shape["type"].as_str().filter(|_| rng.u32(..10) > 0);
        let size = json!(rng.u32(..4));
        let (keywords, value): (&[_], _) = match (ty.unwrap_or(any_type), rng.u32(..10)) {
            (_, 0) => (
                &["enum"],
                (0..rng.u32(1..5))
                    .map(|_| values::near(shape, rng))
                    .collect(),
            ),
            (_, 1) if depth > 0 => {
                let branches = (0..rng.u32(1..4)).map(|_| branch(shape, rng, depth - 1));
                (&["allOf", "anyOf", "oneOf"], branches.collect())
            }
            (_, 2) if depth > 0 => (&["not"], branch(shape, rng, depth - 1)),
            ("string", 3..=6) => (&["format"], pick(rng, CASES).0.into()),
            ("string", 7) => (&["pattern"], pick(rng, &PATTERNS).into()),
            ("string", _) => (&["minLength", "maxLength"], size),
            ("integer" | "number", 3) => (&["format"], pick(rng, &NUMBER_FORMATS).into()),
            ("integer" | "number", 4) => (&["exclusiveMinimum", "exclusiveMaximum"], true.into()),
            ("integer" | "number", _) => {
                (&["minimum", "maximum", "multipleOf"], values::limit(rng))
            }
            ("array", 3) => (&["uniqueItems"], false.into()),
            ("array", _) => (&["minItems", "maxItems"], size),
            ("object", 3..=6) => (&["required"], json!([pick(rng, &KEYS)])),
            _ => (&["minProperties", "maxProperties"], size),
        };
        node[pick(rng, keywords)] = value;
    }
}

/// A branch may judge only the fields and items that its node declares.
fn branch(shape: &Value, rng: &mut Rng, depth: u32) -> Value {
    let mut node = json!({});
    restrict(&mut node, shape, rng, depth);
    for (key, field) in shape["properties"].as_object().into_iter().flatten() {
        if rng.u32(..3) == 0 {
            node["properties"][key] = branch(field, rng, depth);
        }
    }
    if shape["items"].is_object() && rng.bool() {
        node["items"] = branch(&shape["items"], rng, depth);
    }
    node
}

fn rule(node: &Value, rng: &mut Rng) -> Value {
    let rules: &[_] = match node["type"].as_str() {
        _ if rng.u32(..3) == 0 => &["self == oldSelf", "self == self", "type(self) == string"],
        Some("string") => &[
            "self.size() > 1",
            "self.startsWith('a')",
            "self >= oldSelf",
            "string(self) != ''",
        ],
        Some("integer") => &[
            "self > 0",
            "10 / self > 1",
            "self >= oldSelf",
            "self * self < 5",
        ],
        Some("number") => &["self > 0.5", "int(self) % 2 == 0", "self >= oldSelf"],
        Some("boolean") => &["self", "self || !oldSelf"],
        Some("array") => &[
            "self.size() != 1",
            "self[0] == self[1]",
            "self.all(x, x != null)",
            "self + self == self",
        ],
        Some("object") => &[
            "has(self.a)",
            "self.a == self.a",
            "self.?b.hasValue()",
            "'a' in self",
        ],
        _ => &["self == 1", "self != 'a'", "self > 0"],
    };
    match rng.u32(..8) {
        0 => json!({"rule": "oldSelf.hasValue()", "optionalOldSelf": true}),
        _ => json!({"rule": pick(rng, rules)}),
    }
}

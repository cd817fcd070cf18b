//! Random values on both sides of a schema's edges.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::format_cases::CASES;

pub const KEYS: [&str; 3] = ["a", "b", "c"];
const TEXTS: [&str; 12] = [
    "", "a", "b", "ab", "A b", "é", "😀😀", "1", "50%", "a\n", "true", "\u{1}",
];
const MARKS: &str = "0123456789aAfFgxXTZzhmsµé -+.,:/@%#?=_\"()[]<>\\\n\t";

pub fn pick<T: Clone>(rng: &mut Rng, all: &[T]) -> T {
    all[rng.usize(..all.len())].clone()
}

fn one_of(rng: &mut Rng, all: Value) -> Value {
    pick(rng, all.as_array().unwrap())
}

pub fn limit(rng: &mut Rng) -> Value {
    one_of(
        rng,
        json!([
            0,
            1,
            2,
            3,
            -1,
            -2,
            0.1,
            0.5,
            1.5,
            -0.5,
            10,
            2147483648_i64,
            1e18
        ]),
    )
}

fn number(rng: &mut Rng, is_whole: bool) -> Value {
    match rng.u32(..10) {
        0 => one_of(
            rng,
            json!([
                i64::MAX,
                -i64::MAX,
                9007199254740993_i64,
                2147483648_i64,
                -2147483649_i64
            ]),
        ),
        1 => one_of(
            rng,
            json!([
                0.0,
                -0.0,
                1.0,
                2.0,
                3.0,
                1e15,
                1e18,
                1e19,
                1e39,
                1.0000000001,
                u64::MAX
            ]),
        ),
        2..=5 if !is_whole => one_of(
            rng,
            json!([0.1, 0.3, 0.5, 1.5, -0.5, -1.5, 2.5, 4.5, 1e-12]),
        ),
        _ => rng.i64(-3..7).into(),
    }
}

/// A text that is known for the format, with up to two characters changed.
fn formatted(format: &str, rng: &mut Rng) -> Option<Value> {
    let (_, accepted, refused) = CASES.iter().find(|case| case.0 == format)?;
    let mut text = Vec::from_iter(pick(rng, &[*accepted, *accepted, *refused].concat()).chars());
    for _ in 0..rng.u32(..3) {
        let start = rng.usize(..=text.len());
        let end = text.len().min(start + rng.usize(..2));
        let mark = pick(rng, &Vec::from_iter(MARKS.chars()));
        text.splice(start..end, (rng.u32(..4) > 0).then_some(mark));
    }
    Some(String::from_iter(text).into())
}

fn anything(rng: &mut Rng) -> Value {
    match rng.u32(..4) {
        0 => number(rng, false),
        1 => pick(rng, &TEXTS).into(),
        _ => one_of(
            rng,
            json!([null, null, true, false, [], [1], ["a", null], {}, {"a": 1}, {"z": null}]),
        ),
    }
}

/// Mostly of the schema's type, and often valid.
pub fn near(schema: &Value, rng: &mut Rng) -> Value {
    if rng.u32(..10) == 0 {
        return anything(rng);
    }
    if schema["enum"].is_array() && rng.bool() {
        return one_of(rng, schema["enum"].clone());
    }
    match schema["type"].as_str() {
        Some("string") => (schema["format"].as_str())
            .and_then(|format| formatted(format, rng))
            .unwrap_or_else(|| pick(rng, &TEXTS).into()),
        Some("integer") => number(rng, true),
        Some("number") => number(rng, false),
        Some("boolean") => rng.bool().into(),
        Some("array") => (0..rng.u32(..4))
            .map(|_| near(&schema["items"], rng))
            .collect(),
        Some("object") => object(schema, rng),
        _ => anything(rng),
    }
}

fn object(schema: &Value, rng: &mut Rng) -> Value {
    let mut fields = Map::new();
    for key in KEYS {
        let child = schema["properties"]
            .get(key)
            .or(schema.get("additionalProperties"));
        if rng.u32(..12) < if child.is_some() { 8 } else { 1 } {
            fields.insert(key.to_owned(), near(child.unwrap_or(&Value::Null), rng));
        }
    }
    if schema["x-kubernetes-embedded-resource"] == true {
        let metadata =
            json!([{}, {"name": "a"}, {"name": "a/b"}, {"labels": {"a": "b c"}}, {"z": 1}]);
        for (key, usual) in [
            ("apiVersion", json!("v1")),
            ("kind", json!("Pod")),
            ("metadata", one_of(rng, metadata)),
        ] {
            match rng.u32(..12) {
                0 => None,
                1 => fields.insert(key.to_owned(), anything(rng)),
                _ => fields.insert(key.to_owned(), usual),
            };
        }
    }
    fields.into()
}

/// Changes one part of the value, so that an update keeps the others.
pub fn change(value: &mut Value, schema: &Value, rng: &mut Rng) {
    match (&mut *value, rng.u32(..5)) {
        (Value::Array(items), 0) => items.reverse(),
        (Value::Array(items), 1) => items.push(near(&schema["items"], rng)),
        (Value::Array(items), 2 | 3) if !items.is_empty() => {
            let index = rng.usize(..items.len());
            change(&mut items[index], &schema["items"], rng);
        }
        (Value::Object(fields), 0..=3) => {
            let key = pick(rng, &KEYS);
            let child = (schema["properties"].get(key)).unwrap_or(&schema["additionalProperties"]);
            change(fields.entry(key).or_insert(Value::Null), child, rng);
        }
        _ => *value = near(schema, rng),
    }
}

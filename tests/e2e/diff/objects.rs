//! Random objects that reach the places where two schemas differ. They owe nothing to `diff`'s own.

use crd2rs_schema::{FieldPath, Schema, Segment, Type};
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::random::values::{self, pick};

const WORDS: [&str; 9] = [
    "a",
    "1",
    "1s",
    "5m",
    "A",
    "a.b",
    "/a",
    "https://example.com",
    "2031-01-02T03:04:05Z",
];

/// The nodes of `old` that are gone, or whose own keywords or fields differ.
pub fn changed(old: Schema, new: Option<Schema>, path: FieldPath, all: &mut Vec<FieldPath>) {
    let own = |schema: Schema| {
        let mut keywords = schema.value().as_object().cloned().unwrap_or_default();
        keywords.retain(|key, value| match &**key {
            "description" | "properties" | "items" => false,
            "additionalProperties" => !value.is_object(),
            _ => true,
        });
        (
            keywords,
            Vec::from_iter(schema.properties().map(|(name, _)| name.to_owned())),
        )
    };
    if new.map(own) != Some(own(old)) {
        all.push(path.clone());
    }
    let fields = old
        .properties()
        .map(|(name, _)| Segment::Field(name.to_owned()));
    for step in fields.chain([Segment::Items, Segment::Values]) {
        if let (Some(inner), Some(new)) = (old.step(&step), new)
            && inner.value().is_object()
            && !std::ptr::eq(inner.value(), old.value())
        {
            changed(inner, new.step(&step), path.clone().then(step), all);
        }
    }
}

/// A value that is plain on the way, and often odd at the end of `path`.
pub fn towards(schema: Schema, path: &[Segment], rng: &mut Rng) -> Value {
    let Some((step, rest)) = path.split_first() else {
        return odd(schema, rng);
    };
    let inner = towards(schema.step(step).unwrap(), rest, rng);
    if *step == Segment::Items {
        return json!([inner]);
    }
    let mut value = Value::from(fields(schema, 0, rng));
    value[step.key().unwrap_or("a")] = inner;
    value
}

/// Whether the value passes only through a gap in the server's check of types: it has a list where
/// the schema has a format, or a number with a point where it has an integer.
pub fn uses_a_gap(value: &Value, schema: Schema) -> bool {
    match (value, schema.ty()) {
        (Value::Array(items), Some(Type::Array)) => {
            (items.iter()).any(|item| schema.items().is_some_and(|node| uses_a_gap(item, node)))
        }
        (Value::Array(_), Some(_)) => true,
        (Value::Object(fields), _) => (fields.iter()).any(|(key, field)| {
            schema
                .child(key)
                .is_some_and(|node| uses_a_gap(field, node))
        }),
        (_, ty) => value.is_f64() && matches!(ty, Some(Type::Integer | Type::IntOrString)),
    }
}

fn odd(schema: Schema, rng: &mut Rng) -> Value {
    let size = pick(rng, &[0, 1, 2, 3, 17, 70, 300]);
    match (schema.ty(), rng.u32(..3)) {
        (_, 0) => values::near(schema.value(), rng),
        (Some(Type::String), 1) => pick(rng, &WORDS).repeat(size).into(),
        (Some(Type::Array), _) => (0..size)
            .map(|_| plain(schema.items().unwrap(), rng))
            .collect(),
        (Some(Type::Object), _) => fields(schema, rng.u32(..4), rng).into(),
        _ => plain(schema, rng),
    }
}

/// The required fields, and each other one with a chance of `eighths`.
fn fields(schema: Schema, eighths: u32, rng: &mut Rng) -> Map<String, Value> {
    let (demanded, mut fields) = (schema.demanded(), Map::new());
    for (name, field) in schema
        .properties()
        .chain(schema.values().map(|values| ("b", values)))
    {
        if demanded.contains(name) || rng.u32(..8) < eighths {
            fields.insert(name.to_owned(), plain(field, rng));
        }
    }
    fields
}

fn plain(schema: Schema, rng: &mut Rng) -> Value {
    match schema.ty() {
        _ if !schema.allowed().is_empty() => pick(rng, schema.allowed()),
        Some(Type::Object) => fields(schema, 0, rng).into(),
        Some(Type::Array) => json!([plain(schema.items().unwrap(), rng)]),
        Some(Type::String) if schema.constrains_text() => pick(rng, &WORDS).into(),
        Some(Type::String) => "a".into(),
        Some(Type::Integer) => rng.u32(1..4).into(),
        _ => values::near(schema.value(), rng),
    }
}

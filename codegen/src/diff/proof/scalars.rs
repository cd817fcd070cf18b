//! Texts and numbers on both sides of a node's limits. The plainest come first.

use crd2rs_schema::{Schema, Type};
use serde_json::{Value, json};

use super::hints::Hints;
use super::patterns::Texts;

/// No example has a longer text or list.
pub(super) const LARGEST: usize = 70_000;
const PATTERN_SEEDS: u64 = 24;
const TEXTS: [&str; 14] = [
    "a", "", "b", "1", "A", "a b", "a_b", "a.b", "-", "/", "*", "a:b/c", "é", "1s",
];
const FORMATS: [(&str, &str); 21] = [
    ("bsonobjectid", "507f1f77bcf86cd799439011"),
    ("byte", "YQ=="),
    ("cidr", "192.0.2.0/24"),
    ("creditcard", "4111111111111111"),
    ("date", "2031-01-02"),
    ("datetime", "2031-01-02T03:04:05Z"),
    ("duration", "1s"),
    ("email", "a@example.com"),
    ("hexcolor", "#ffffff"),
    ("hostname", "example.com"),
    ("ipv4", "192.0.2.1"),
    ("ipv6", "2001:db8::1"),
    ("isbn13", "9780321751041"),
    ("isbn", "0321751043"),
    ("mac", "00:00:5e:00:53:01"),
    ("rgbcolor", "rgb(0,0,0)"),
    ("ssn", "123-45-6789"),
    ("uri", "https://example.com"),
    ("uuid3", "123e4567-e89b-32d3-a456-426614174000"),
    ("uuid5", "123e4567-e89b-52d3-a456-426614174000"),
    ("uuid", "123e4567-e89b-42d3-a456-426614174000"),
];

/// Whether the keyword only narrows which scalars pass.
pub(super) fn is_limit(keyword: &str) -> bool {
    ["min", "max", "exclusive"]
        .iter()
        .any(|start| keyword.starts_with(start))
        || matches!(keyword, "pattern" | "multipleOf")
}

/// Values of `schema`'s type. `others` bring limits of their own.
pub(super) fn around(schema: Schema, others: &[Schema], hints: &Hints) -> Vec<Value> {
    if !schema.allowed().is_empty() {
        return schema.allowed().to_vec();
    }
    let all = [&[schema], others].concat();
    match schema.ty() {
        Some(Type::Boolean) => vec![true.into(), false.into()],
        Some(Type::Integer) => numbers(&all, hints, false),
        Some(Type::Number) => numbers(&all, hints, true),
        Some(Type::String) => texts(&all, hints),
        Some(Type::IntOrString) => [numbers(&all, hints, false), texts(&all, hints)].concat(),
        Some(Type::Array | Type::Object) => Vec::new(),
        None => {
            let rest = vec![
                json!({}),
                json!(true),
                json!([]),
                json!(["a"]),
                json!({"undeclared": "a"}),
            ];
            [rest, texts(&all, hints), numbers(&all, hints, true)].concat()
        }
    }
}

/// Many that differ from each other, for the items of a set.
pub(super) fn series(schema: Schema, count: usize) -> Vec<Value> {
    let (pattern, least) = (
        schema.pattern().and_then(Texts::new),
        schema.length().min.unwrap_or(0).clamp(0, 4096) as usize,
    );
    let first = schema.minimum().map_or(0, |bound| bound.limit as i64);
    let nth = |index: usize| match (schema.ty(), &pattern) {
        (Some(Type::Integer | Type::Number), _) => json!(first.saturating_add(index as i64)),
        (_, Some(pattern)) => json!(pattern.make(least.max(4), index as u64)),
        _ => json!(format!("a{index:0least$}")),
    };
    let mut values = around(schema, &[], &Hints::default());
    values.extend((0..count * 2).map(nth));
    values
}

/// The sizes next to these limits and to the numbers in rules.
pub(super) fn sizes(
    limits: impl Iterator<Item = crd2rs_schema::Size>,
    hints: &Hints,
) -> Vec<usize> {
    let limits = limits
        .flat_map(|size| [size.min, size.max])
        .flatten()
        .chain(hints.numbers.iter().copied().take(8));
    let near = limits.flat_map(|limit| [limit, limit.saturating_sub(1), limit.saturating_add(1)]);
    let mut sizes = Vec::from_iter(
        near.filter_map(|size| usize::try_from(size).ok())
            .filter(|size| *size <= LARGEST),
    );
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}

fn numbers(schemas: &[Schema], hints: &Hints, has_fractions: bool) -> Vec<Value> {
    let bounds = schemas
        .iter()
        .flat_map(|schema| [schema.minimum(), schema.maximum()])
        .flatten();
    let factors = Vec::from_iter(schemas.iter().filter_map(|schema| schema.multiple_of()));
    let edges = bounds
        .map(|bound| bound.limit)
        .chain(hints.numbers.iter().map(|number| *number as f64));
    let mut all = vec![1.0, 0.0, -1.0, 2.0, 3.0, 0.5];
    for edge in edges.chain([0.0]) {
        all.extend([0.0, 1.0, -1.0, 0.5, -0.5, 0.001, -0.001].map(|step| edge + step));
        all.extend([edge.floor(), edge.ceil()]);
        all.extend(factors.iter().flat_map(|factor| {
            [0.0, 1.0, -1.0].map(|step| ((edge / factor).round() + step) * factor)
        }));
    }
    all.extend([65_536.0, 2_147_483_648.0]);
    let value = |number: f64| match number.fract() == 0.0 && number.abs() < 9e15 {
        true => Some(json!(number as i64)),
        false => (has_fractions && number.is_finite()).then(|| json!(number)),
    };
    all.into_iter().filter_map(value).collect()
}

fn texts(schemas: &[Schema], hints: &Hints) -> Vec<Value> {
    let lengths = sizes(schemas.iter().map(|schema| schema.length()), hints);
    let format = schemas[0].format().unwrap_or_default().replace('-', "");
    let formatted = FORMATS
        .iter()
        .filter(|(name, _)| format.starts_with(name))
        .map(|(_, text)| (*text).to_owned());
    let mut all = Vec::from_iter(
        formatted
            .chain(TEXTS.map(str::to_owned))
            .chain(hints.texts.iter().cloned()),
    );
    if let Some(pattern) = schemas[0].pattern().and_then(Texts::new) {
        all.insert(0, pattern.make(1, 0));
        all.extend((1..PATTERN_SEEDS).map(|seed| pattern.make(seed as usize % 8, seed)));
        all.extend(
            lengths
                .iter()
                .flat_map(|length| (0..3).map(|seed| pattern.make(*length, seed))),
        );
        // Without anchors, a pattern takes anything around its match.
        all.extend([format!("{} !", all[0]), format!("! {}", all[0])]);
    }
    all.extend(lengths.iter().map(|length| "a".repeat(*length)));
    all.extend(FORMATS.iter().map(|(_, text)| (*text).to_owned()));
    all.into_iter().map(Value::String).collect()
}

//! Changes to the bounds of numbers and sizes.

use crd2rs_schema::{Bound, Schema, Size, Type};

use super::Pair;
use crate::diff::finding::Level::{Breaking, Notice, Safe};

/// Each keyword, with the names of its changes: the limit appears, goes, falls, rises.
macro_rules! limits {
    ($($keyword:literal $name:literal),*) => {
        [$(($keyword, [
            concat!($name, "-added"),
            concat!($name, "-removed"),
            concat!($name, "-lowered"),
            concat!($name, "-raised"),
        ])),*]
    };
}

const LIMITS: [(&str, [&str; 4]); 8] = limits!(
    "minimum" "minimum", "maximum" "maximum",
    "minLength" "min-length", "maxLength" "max-length",
    "minItems" "min-items", "maxItems" "max-items",
    "minProperties" "min-properties", "maxProperties" "max-properties"
);

/// The server ignores a limit that is for another type. Beside a format, it lets any list pass.
fn is_about(keyword: &str, schema: Schema) -> bool {
    use Type::{Array, IntOrString, Integer, Number, Object, String};
    schema.ty().is_none_or(|ty| match &keyword["max".len()..] {
        "Length" => matches!(ty, String | IntOrString),
        "Items" => ty == Array || schema.format().is_some(),
        "Properties" => ty == Object,
        _ => matches!(ty, Integer | Number | IntOrString),
    })
}

impl Pair<'_> {
    pub(super) fn limits(&mut self) {
        let limits = self.both(|schema| {
            let bound = |count: i64| Bound {
                limit: count as f64,
                is_exclusive: false,
            };
            let ends = |size: Size| {
                [
                    size.min.filter(|min| *min > 0).map(bound),
                    size.max.map(bound),
                ]
            };
            [
                [schema.minimum(), schema.maximum()],
                ends(schema.length()),
                ends(schema.item_count()),
                ends(schema.property_count()),
            ]
            .concat()
        });
        for (index, (keyword, [added, removed, lowered, raised])) in LIMITS.into_iter().enumerate()
        {
            let is_upper = keyword.starts_with("max");
            let text = |bound: Bound| {
                format!(
                    "{}{}",
                    bound.limit,
                    if bound.is_exclusive {
                        " (exclusive)"
                    } else {
                        ""
                    }
                )
            };
            // An exclusive limit lies a little further in.
            let place = |bound: Bound| {
                (
                    bound.limit,
                    i8::from(bound.is_exclusive) * if is_upper { -1 } else { 1 },
                )
            };
            let (is_tighter, name, message) = match (limits[0][index], limits[1][index]) {
                (from, to) if from == to => continue,
                (Some(from), Some(to)) => {
                    let falls = place(to) < place(from);
                    (
                        falls == is_upper,
                        if falls { lowered } else { raised },
                        format!("goes from {} to {}", text(from), text(to)),
                    )
                }
                (_, Some(to)) => (true, added, format!("is now {}", text(to))),
                (from, None) => (
                    false,
                    removed,
                    format!("of {} is gone", from.map(text).unwrap_or_default()),
                ),
            };
            let is_tighter = is_tighter && is_about(keyword, self.old);
            let keywords: &[_] = match (keyword, is_tighter) {
                ("minimum", _) => &[keyword, "exclusiveMinimum"],
                ("maximum", _) => &[keyword, "exclusiveMaximum"],
                (_, true) => &[keyword],
                (_, false) => &[],
            };
            self.add(
                if is_tighter { Breaking } else { Safe },
                name,
                format!("`{keyword}` {message}"),
                keywords,
            );
        }
        match self.both(Schema::multiple_of) {
            [from, to] if from == to => {}
            [_, None] => self.add(
                Safe,
                "multiple-of-removed",
                "`multipleOf` is gone".to_owned(),
                &[],
            ),
            [from, Some(to)] => {
                let divides = to.fract() == 0.0 && from.is_some_and(|from| from % to == 0.0);
                self.add(
                    if divides { Safe } else { Notice },
                    "multiple-of-changed",
                    format!("`multipleOf` is now {to}"),
                    &["multipleOf"],
                );
            }
        }
    }
}

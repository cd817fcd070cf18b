//! Changes to the keywords that judge one value.

mod limits;
mod logic;

use std::collections::HashSet;

use crd2rs_schema::{Additional, ListType, Schema, Type, keyword};
use serde_json::Value;

use super::change::Probe;
use super::finding::Level::{Breaking, Notice, Safe};
use super::finding::{Level, listed, quoted, shown};

pub(super) const COMBINATORS: [&str; 4] = ["allOf", "anyOf", "oneOf", "not"];
pub(super) const TYPE: [&str; 2] = ["type", keyword::INT_OR_STRING];

type Found<'a> = (Level, &'static str, String, Probe<'a>);

/// `is_watched` says that a keyword of an outer node judges this value too.
pub(super) fn compare<'a>(old: Schema<'a>, new: Schema<'a>, is_watched: bool) -> Vec<Found<'a>> {
    let mut pair = Pair {
        old,
        new,
        found: Vec::new(),
    };
    pair.limits();
    pair.allowed();
    pair.texts(is_watched || !new.rules().is_empty());
    pair.nullability(is_watched);
    pair.structure();
    pair.combinators();
    pair.rules();
    pair.found
}

/// `1` and `1.0` are one number to the server.
pub(super) fn is_same(a: &Value, b: &Value) -> bool {
    a == b || (a.is_f64() != b.is_f64() && a.as_f64().is_some() && a.as_f64() == b.as_f64())
}

struct Pair<'a> {
    old: Schema<'a>,
    new: Schema<'a>,
    found: Vec<Found<'a>>,
}

impl<'a> Pair<'a> {
    fn add(&mut self, level: Level, name: &'static str, message: String, keywords: &[&'a str]) {
        let probe = match keywords {
            [] => Probe::None,
            _ => Probe::Keywords {
                old: self.old,
                new: self.new,
                keywords: keywords.to_vec(),
            },
        };
        self.found.push((level, name, message, probe));
    }

    fn both<T>(&self, read: impl Fn(Schema<'a>) -> T) -> [T; 2] {
        [self.old, self.new].map(read)
    }

    fn allowed(&mut self) {
        let [from, to] = self.both(Schema::allowed);
        let missing = |values: &'a [Value], from: &[Value]| {
            let known = HashSet::<_>::from_iter(from);
            let is_known = |value: &Value| {
                known.contains(value)
                    || (value.is_number() && from.iter().any(|other| is_same(value, other)))
            };
            Some(listed(
                values
                    .iter()
                    .filter(|value| !value.is_null() && !is_known(value))
                    .map(shown),
            ))
            .filter(|text| !text.is_empty())
        };
        match (from.is_empty(), to.is_empty()) {
            _ if from == to => {}
            (true, _) => self.add(
                Breaking,
                "enum-added",
                format!(
                    "the value must now be one of {}",
                    listed(to.iter().map(shown))
                ),
                &["enum"],
            ),
            (_, true) => self.add(
                Safe,
                "enum-removed",
                "the value is no longer limited to a list".to_owned(),
                &[],
            ),
            _ => {
                if let Some(gone) = missing(from, to) {
                    self.add(
                        Breaking,
                        "enum-value-removed",
                        format!("the value can no longer be {gone}"),
                        &["enum"],
                    );
                }
                if let Some(new) = missing(to, from) {
                    self.add(
                        Safe,
                        "enum-value-added",
                        format!("the value can now be {new}"),
                        &[],
                    );
                }
            }
        }
    }

    fn texts(&mut self, has_rules: bool) {
        match self.both(Schema::pattern) {
            [from, to] if from == to => {}
            [_, None] => self.add(
                Safe,
                "pattern-removed",
                "the pattern is gone".to_owned(),
                &[],
            ),
            [None, Some(to)] => self.add(
                Notice,
                "pattern-added",
                format!("the text must now match {}", quoted(to)),
                &["pattern"],
            ),
            [Some(from), Some(to)] => {
                self.add(
                    Notice,
                    "pattern-changed",
                    format!("the pattern goes from {} to {}", quoted(from), quoted(to)),
                    &["pattern"],
                );
            }
        }
        match self.both(|schema| schema.format().filter(|name| !name.is_empty())) {
            [from, to] if from == to => {}
            // A rule sees a time or a duration as text once its format is gone. And beside a format,
            // the server lets a list pass for any type but a number.
            [Some(from), None] => {
                let is_numeric = matches!(self.old.ty(), Some(Type::Integer | Type::Number));
                self.add(
                    if is_numeric && !has_rules {
                        Safe
                    } else {
                        Notice
                    },
                    "format-removed",
                    format!("the format {} is gone", quoted(from)),
                    &["format"],
                );
            }
            [from, to] => {
                let name = if from.is_some() {
                    "format-changed"
                } else {
                    "format-added"
                };
                self.add(
                    Notice,
                    name,
                    format!("the format is now {}", quoted(to.unwrap_or_default())),
                    &["format"],
                );
            }
        }
    }

    fn nullability(&mut self, is_watched: bool) {
        match self.both(Schema::is_nullable) {
            [true, false] => {
                let message = "`null` is no longer kept: it is dropped from a field, and refused in a list or where the field is required";
                self.found.push((
                    Notice,
                    "nullable-removed",
                    message.to_owned(),
                    Probe::Null(self.new),
                ));
            }
            [false, true] => {
                let may_matter =
                    is_watched || self.old.default().is_some() || !self.new.allowed().is_empty();
                let (level, probe) = if may_matter {
                    (Notice, Probe::Null(self.new))
                } else {
                    (Safe, Probe::None)
                };
                self.found.push((
                    level,
                    "nullable-added",
                    "`null` is now kept".to_owned(),
                    probe,
                ));
            }
            _ => {}
        }
    }

    fn structure(&mut self) {
        let name = |list: &ListType| match list {
            ListType::Atomic => "atomic".to_owned(),
            ListType::Set => "a set".to_owned(),
            ListType::Map(keys) => {
                format!("a map by {}", listed(keys.iter().map(|key| quoted(key))))
            }
        };
        let [from, to] = self.both(Schema::list_type);
        if from != to {
            let is_tighter =
                from == ListType::Atomic && self.old.item_count().max.is_none_or(|max| max > 1);
            let effect = if is_tighter {
                "repeated items are refused"
            } else {
                "server-side apply merges it differently"
            };
            let message = format!(
                "the list goes from {} to {}, so {effect}",
                name(&from),
                name(&to)
            );
            self.add(
                if is_tighter { Breaking } else { Notice },
                "list-type-changed",
                message,
                &[keyword::LIST_TYPE, keyword::LIST_MAP_KEYS],
            );
        }
        let [from, to] = self.both(|schema| schema.value()[keyword::MAP_TYPE] == "atomic");
        if from != to {
            let effect = if to {
                "replaces it as a whole"
            } else {
                "merges its fields"
            };
            self.add(
                Notice,
                "map-type-changed",
                format!("server-side apply now {effect}"),
                &[],
            );
        }
        let [from, to] = self.both(Schema::is_embedded_resource);
        if from != to {
            let message = format!(
                "it is {} an embedded resource",
                if to { "now" } else { "no longer" }
            );
            self.add(
                Notice,
                "embedded-resource-changed",
                message,
                &[keyword::EMBEDDED_RESOURCE],
            );
        }
        // Whether undeclared fields are kept at all is the walk's to say. This is how they are.
        let [from, to] = self.both(|schema| {
            (
                matches!(schema.additional(), Additional::Forbidden),
                schema.is_open(),
                schema.preserves_unknown_fields(),
            )
        });
        if (to.0 && !from.0) || (from.2 && to.1 && !to.2) {
            let keywords = ["additionalProperties", keyword::PRESERVE_UNKNOWN_FIELDS];
            self.add(
                Notice,
                "additional-properties-changed",
                "undeclared fields are checked in another way".to_owned(),
                &keywords,
            );
        }
    }
}

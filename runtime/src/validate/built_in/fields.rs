//! Reads `fields.txt`, and applies its rules.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crd2rs_schema::names;
use num_bigint::BigInt;
use serde_json::Value;

use super::addresses;
use super::cursor::{At, distinct_texts};
use super::grammars::{self, Grammar};
use crate::validate::message::quoted;
use crate::validate::metadata::NameRule;
use crate::validate::{Kubernetes, Reason};

/// For each type, its lines: the first word, and the others.
static LINES: LazyLock<HashMap<&str, Vec<Line>>> = LazyLock::new(|| {
    let mut lines = HashMap::<_, Vec<_>>::new();
    let mut types = "";
    for line in include_str!("fields.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        match line.strip_prefix("  ") {
            None => types = line,
            Some(line) => types
                .split(' ')
                .for_each(|ty| lines.entry(ty).or_default().push(Line::parse(line))),
        }
    }
    lines
});

enum Line {
    Fields(Vec<&'static str>, Vec<Rule>),
    /// Whether one of them has to be set. No two may be.
    Choice(Vec<&'static str>, bool),
    /// `None` for a kind that is never stored, and so needs no name.
    Name(Option<&'static str>),
}

enum Rule {
    Required,
    Unique(Option<&'static str>),
    Range(RangeInclusive<i64>),
    Amount {
        may_be_zero: bool,
    },
    /// Each with the minor version that brought it.
    Values(Vec<(&'static str, u32)>),
    Text(Grammar),
    Keys(Grammar),
    Address(fn(At)),
}

impl Line {
    fn parse(line: &'static str) -> Self {
        let mut words = line.split(' ');
        match words.next().unwrap_or_default() {
            "@one" => Self::Choice(words.collect(), true),
            "@at-most-one" => Self::Choice(words.collect(), false),
            "@name" => Self::Name(words.next()),
            fields => Self::Fields(
                fields.split(',').collect(),
                words.map(Rule::parse).collect(),
            ),
        }
    }
}

impl Rule {
    fn parse(word: &'static str) -> Self {
        let number = |text: &str| text.parse::<i64>().expect("the table has a number here");
        let grammar = |name| grammars::named(name).expect("the table names a grammar");
        let value = |value: &'static str| {
            value
                .split_once('@')
                .map_or((value, 0), |(value, minor)| (value, number(minor) as u32))
        };
        match (word, word.split_once(':'), word.split_once("..")) {
            ("required", ..) => Self::Required,
            ("strict", ..) => Self::Address(addresses::check),
            ("strict-if-new", ..) => Self::Address(addresses::check_if_new),
            ("unique", ..) => Self::Unique(None),
            ("positive" | "not-negative", ..) => Self::Amount {
                may_be_zero: word != "positive",
            },
            _ if word.starts_with('=') => Self::Values(word[1..].split('|').map(value).collect()),
            (_, Some(("unique", key)), _) => Self::Unique(Some(key)),
            (_, Some(("keys", name)), _) => Self::Keys(grammar(name)),
            (_, _, Some((least, ""))) => Self::Range(number(least)..=i64::MAX),
            (_, _, Some((least, most))) => Self::Range(number(least)..=number(most)),
            _ => Self::Text(grammar(word)),
        }
    }

    fn apply(&self, at: At) {
        match (self, at.value) {
            (Self::Required, _) => at.require(""),
            (_, Value::Null) => {}
            (Self::Unique(key), _) => {
                distinct_texts(at.items().map(|item| key.map_or(item, |key| item.get(key))))
            }
            (Self::Keys(grammar), _) => {
                for (key, entry) in at.entries() {
                    entry.check_text(key, |key| grammar(key, at.kubernetes()));
                }
            }
            (_, Value::Array(_)) => at.items().for_each(|item| self.apply(item)),
            (_, Value::Object(_)) => at.entries().for_each(|(_, entry)| self.apply(entry)),
            (Self::Text(grammar), _) => at.check(|text| grammar(text, at.kubernetes())),
            (Self::Address(check), _) => check(at),
            (Self::Values(values), _) => {
                let known = values
                    .iter()
                    .filter(|(_, minor)| at.kubernetes().is_at_least(*minor));
                at.one_of(&Vec::from_iter(known.map(|(value, _)| *value)));
            }
            (Self::Range(range), _) => match (at.integer(), range.start(), *range.end()) {
                (Some(number), least, i64::MAX) if !range.contains(&number) => at.invalid((
                    format_args!("must be at least {least}, not "),
                    quoted(number),
                )),
                (Some(number), least, most) if !range.contains(&number) => at.invalid((
                    format_args!("must be from {least} to {most}, not "),
                    quoted(number),
                )),
                _ => {}
            },
            (Self::Amount { may_be_zero }, _) => match at.quantity() {
                Some(amount) if amount < BigInt::ZERO => at.invalid("may not be negative"),
                Some(amount) if amount == BigInt::ZERO && !may_be_zero => {
                    at.invalid("must be more than 0")
                }
                _ => {}
            },
        }
    }
}

pub(super) fn check(ty: &str, at: At) {
    for line in LINES.get(ty).into_iter().flatten() {
        match line {
            Line::Fields(fields, rules) => {
                for field in fields.iter().map(|path| at.at(path)) {
                    rules.iter().for_each(|rule| rule.apply(field));
                }
            }
            Line::Choice(fields, is_needed) => choose(at, fields, *is_needed),
            Line::Name(_) => {}
        }
    }
}

pub(super) fn choose<'a>(at: At<'a>, fields: &[&'a str], is_needed: bool) {
    let mut set = fields.iter().filter(|field| at.get(field).is_set());
    if let (Some(first), Some(second)) = (set.next(), set.next()) {
        at.get(second).forbid(&format!("beside `{first}`"));
    } else if is_needed && fields.iter().all(|field| at.get(field).is_empty()) {
        at.refuse(
            Reason::Required,
            format_args!("must have one of `{}`", fields.join("`, `")),
        );
    }
}

/// `None` if the kind needs no name.
pub(super) fn name_rule(ty: &str, kubernetes: Kubernetes) -> Option<NameRule> {
    let name = |line: &Line| {
        if let Line::Name(name) = line {
            Some(*name)
        } else {
            None
        }
    };
    let Some(grammar) = LINES.get(ty).into_iter().flatten().find_map(name) else {
        return Some(NameRule::PATH_SEGMENT);
    };
    Some(match grammar? {
        "subdomain" => NameRule::SUBDOMAIN,
        "service" if !kubernetes.is_at_least(grammars::RELAXED_SERVICE_NAMES) => {
            NameRule(names::dns1035_label, |prefix| {
                names::dns1035_label(&names::completed(prefix))
            })
        }
        _ => NameRule(names::dns_label, |prefix| {
            names::dns_label(&names::completed(prefix))
        }),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::validate::built_in::table::TABLE;

    #[test]
    fn every_rule_is_for_a_field_that_exists() {
        let step =
            |ty: &'static str, field| TABLE.structs.get(ty)?.field(field, Kubernetes::NEWEST);
        for (ty, lines) in &*LINES {
            assert!(TABLE.structs.contains_key(ty), "{ty}");
            for line in lines {
                if let Line::Fields(paths, _) | Line::Choice(paths, _) = line {
                    for path in paths {
                        assert!(path.split('.').try_fold(*ty, step).is_some(), "{ty} {path}");
                    }
                }
            }
        }
    }
}

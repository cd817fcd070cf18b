//! The values of an `enum`.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use crd2rs_schema::Place;
use crd2rs_schema::spelling::{near, suggestion};
use serde_json::{Number, Value};

use super::Reason;
use super::message::{aside, excerpt, short_json};
use super::numbers::{as_stored, float};
use super::report::Report;

/// How many of the values a message lists.
const LISTED: usize = 30;

#[derive(Default)]
pub(super) struct Allowed {
    /// The first few, as a message lists them.
    listing: String,
    words: BTreeMap<String, ()>,
    others: HashSet<Value>,
}

impl Allowed {
    /// `None` if any value passes. Null is in no enum.
    pub(super) fn new(values: &[Value]) -> Option<Box<Self>> {
        values.first()?;
        let mut allowed = Self::default();
        let values: Vec<_> = values.iter().filter(|value| !value.is_null()).collect();
        let listed = values
            .iter()
            .take(LISTED)
            .map(|one| short_json(one).to_string());
        allowed.listing = listed.collect::<Vec<_>>().join(", ");
        if values.len() > LISTED {
            allowed.listing += &format!(" and {} more", values.len() - LISTED);
        }
        for value in values {
            match value {
                Value::String(word) => drop(allowed.words.insert(word.clone(), ())),
                other => drop(allowed.others.insert(as_stored(other))),
            }
        }
        Some(Box::new(allowed))
    }

    pub(super) fn check(&self, value: &Value, place: &Place, report: &mut Report) {
        let is_allowed = match value {
            Value::String(word) => self.words.contains_key(word),
            Value::Number(number) => self.has_number(number),
            other => self.others.contains(other),
        };
        if is_allowed {
            return;
        }
        let hint = fmt::from_fn(|f| match value.as_str() {
            Some(word) => write!(f, "{}", suggestion(word, near(word, &self.words))),
            None => Ok(()),
        });
        let message = (
            excerpt(value),
            " is not one of ",
            &self.listing,
            aside(hint),
        );
        report.error(place, Reason::NotSupported, message);
    }

    /// The server compares after a Go conversion to the allowed value's type. That truncates a
    /// fraction, and reads an integer as a character.
    fn has_number(&self, number: &Number) -> bool {
        let is_small = float(number).abs() < i64::MAX as f64;
        let whole = (number.as_i64()).or(is_small.then_some(float(number) as i64));
        let character = (number.as_u64()).and_then(|code| char::from_u32(code.try_into().ok()?));
        whole.is_some_and(|whole| self.others.contains(&whole.into()))
            || self.others.contains(&float(number).into())
            || self.others.contains(&number.clone().into())
            || character.is_some_and(|character| self.words.contains_key(&character.to_string()))
    }
}

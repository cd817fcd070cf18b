//! Reports a word that the schema does not know, with the one that may be meant.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Bound::{Excluded, Included, Unbounded};

use crd2rs_schema::Place;

use super::Reason;
use super::report::Report;

/// Comparing two words takes the product of their lengths.
const MAX_WORD_BYTES: usize = 100;
/// How many words on each side of a misspelt one, in alphabetical order, are compared with it.
const NEIGHBOURS: usize = 128;

/// The keys that are worth comparing with `word`: all of them, unless there are very many.
pub(super) fn near<'a, V>(
    word: &str,
    known: &'a BTreeMap<String, V>,
) -> impl Iterator<Item = &'a str> + Clone + use<'a, V> {
    let before = known.range::<str, _>((Unbounded, Excluded(word))).rev();
    let after = known.range::<str, _>((Included(word), Unbounded));
    let both = before.take(NEIGHBOURS).chain(after.take(NEIGHBOURS));
    both.map(|(key, _)| key.as_str())
}

pub(super) fn report_field<'a>(
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
    place: &Place,
    report: &mut Report,
) {
    let message = format_args!("unknown field{}", suggestion(name, known));
    report.error(place, Reason::UnknownField, message);
}

/// `; did you mean "x"?`, or nothing if no known word is close.
pub(crate) fn suggestion<'a>(
    word: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        if word.len() > MAX_WORD_BYTES {
            return Ok(());
        }
        let word = word.to_lowercase();
        let tolerance = (word.len() / 3).clamp(1, 4);
        let closest = known
            .clone()
            .filter(|known| known.len().abs_diff(word.len()) <= tolerance)
            .map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known))
            .filter(|&(distance, _)| distance <= tolerance && distance < word.len())
            .min();
        match closest {
            Some((_, known)) => write!(f, "; did you mean {known:?}?"),
            None => Ok(()),
        }
    })
}

//! Reports a word that the schema does not know, with the one that may be meant.

use std::fmt;

use crd2rs_schema::Place;

use super::Reason;
use super::report::Report;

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

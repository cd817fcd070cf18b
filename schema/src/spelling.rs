//! Finds the word that was meant by one that is not known.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Bound::{Excluded, Included, Unbounded};

/// Comparing two words takes the product of their lengths.
const MAX_WORD_BYTES: usize = 100;
/// How many words on each side of a misspelt one, in alphabetical order, are compared with it.
const NEIGHBOURS: usize = 128;

/// The word that may be meant. It displays as `; did you mean "x"?`, or as nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion<'a>(pub Option<&'a str>);

impl Suggestion<'_> {
    /// Whether one letter that is added, dropped, replaced or swapped makes it of `word`.
    pub fn is_one_edit_from(self, word: &str) -> bool {
        (self.0).is_some_and(|meant| {
            strsim::osa_distance(&word.to_lowercase(), &meant.to_lowercase()) <= 1
        })
    }
}

impl fmt::Display for Suggestion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .map_or(Ok(()), |word| write!(f, "; did you mean {word:?}?"))
    }
}

/// The known word that is closest to `word`, if at most a third of the letters differ.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Suggestion<'a> {
    if word.len() > MAX_WORD_BYTES {
        return Suggestion(None);
    }
    let word = word.to_lowercase();
    let tolerance = (word.len() / 3).clamp(1, 4);
    let closest = (known.into_iter())
        .filter(|known| known.len().abs_diff(word.len()) <= tolerance)
        .map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known))
        .filter(|&(distance, _)| distance <= tolerance && distance < word.len())
        .min();
    Suggestion(closest.map(|(_, known)| known))
}

/// The keys that are worth comparing with `word`: all of them, unless there are very many.
pub fn near<'a, V>(
    word: &str,
    known: &'a BTreeMap<String, V>,
) -> impl Iterator<Item = &'a str> + Clone + use<'a, V> {
    let before = known.range::<str, _>((Unbounded, Excluded(word))).rev();
    let after = known.range::<str, _>((Included(word), Unbounded));
    let both = before.take(NEIGHBOURS).chain(after.take(NEIGHBOURS));
    both.map(|(key, _)| key.as_str())
}

#[test]
fn only_a_close_word_is_suggested() {
    let meant = |word| suggestion(word, ["replicas", "selector"]).to_string();
    assert_eq!(meant("Replcias"), r#"; did you mean "replicas"?"#);
    assert_eq!(meant("template"), "");
}

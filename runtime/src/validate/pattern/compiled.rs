//! A translated pattern, ready to match.

use regex_automata::meta::{self, Config};

use super::alphabet::Alphabet;

/// Go allows 1000 repeats of a class, which is past the default limit.
const MAX_COMPILED_BYTES: usize = 64 << 20;

pub(in crate::validate) struct Regex {
    regex: meta::Regex,
    alphabet: Alphabet,
}

impl Regex {
    pub(super) fn new(translated: &str) -> Result<Self, String> {
        // The lines before the last one quote the translation, which the user has never seen.
        let pattern = regex_syntax::parse(translated).map_err(|error| {
            let message = error.to_string();
            let last = message.lines().last().unwrap_or_default();
            last.trim_start_matches("error: ").to_owned()
        })?;
        let (alphabet, pattern) = Alphabet::of(&pattern).unwrap_or((Alphabet::default(), pattern));
        let regex = meta::Regex::builder()
            .configure(Config::new().nfa_size_limit(Some(MAX_COMPILED_BYTES)))
            .build_from_hir(&pattern)
            .map_err(|_| format!("it compiles to over {} MiB", MAX_COMPILED_BYTES >> 20))?;
        Ok(Self { regex, alphabet })
    }

    pub(in crate::validate) fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(&*self.alphabet.spell(text))
    }

    /// The first `count` matches.
    pub(in crate::validate) fn find<'a>(&self, text: &'a str, count: usize) -> Vec<&'a str> {
        let spelt = self.alphabet.spell(text);
        let (mut own, mut in_spelling) = (text.chars(), spelt.chars());
        // Matches come in order, so one walk through both texts finds every offset.
        let mut own_offset = |offset: usize| {
            while spelt.len() - in_spelling.as_str().len() < offset {
                own.next();
                in_spelling.next();
            }
            text.len() - own.as_str().len()
        };
        let found = self.regex.find_iter(&*spelt).take(count);
        found
            .map(|found| &text[own_offset(found.start())..own_offset(found.end())])
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shrunk_pattern_matches_what_the_whole_one_does() {
        let atoms = [
            r"\p{L}",
            r"\p{Lu}",
            r"[\p{N}\p{Z}_]",
            r"[^\p{L}é]",
            "é",
            "ß",
            "(?i:k)",
            ".",
            "[α-ω]",
            r"(?-u:\b)",
            "^",
            "$",
            "(?:é|中a)",
        ];
        let characters: Vec<_> = "aK1_ éÉßα中٣\u{80}\u{a0}\u{212a}\u{d7ff}\u{e000}😀\u{10ffff}"
            .chars()
            .collect();
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 0..60 {
            let mut part = || {
                format!(
                    "{}{}",
                    atoms[rng.usize(..atoms.len())],
                    ["", "+", "?"][rng.usize(..3)]
                )
            };
            let source = format!(r"{}{}|\p{{N}}{}", part(), part(), part());
            let (shrunk, whole) = (
                Regex::new(&source).unwrap(),
                regex::Regex::new(&source).unwrap(),
            );
            for _ in 0..50 {
                let text: String = (0..6).filter_map(|_| rng.choice(&characters)).collect();
                let expected: Vec<_> = whole.find_iter(&text).map(|found| found.as_str()).collect();
                assert_eq!(
                    shrunk.find(&text, usize::MAX),
                    expected,
                    "{source} in {text:?}"
                );
            }
        }
    }

    #[test]
    fn a_repeated_unicode_class_stays_small() {
        let compiled = Regex::new(r"^[\p{L}\p{Z}\p{N}_.]{1,256}$").unwrap();
        assert!(compiled.regex.memory_usage() < 500_000);
    }
}

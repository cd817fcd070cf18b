//! What the uses of a shared type say of one thing in it.

use std::borrow::Cow;

use crate::model::{Description, Docs};

/// How many texts are shown where the uses disagree.
const SHOWN: usize = 3;

#[derive(Default)]
pub(super) struct Descriptions<'a> {
    /// Each text, with the first place that has it.
    texts: Vec<(Cow<'a, str>, String)>,
    some_use_has_none: bool,
}

impl<'a> Descriptions<'a> {
    pub fn add(&mut self, text: Option<Cow<'a, str>>, place: impl FnOnce() -> String) {
        let Some(text) = text else {
            self.some_use_has_none = true;
            return;
        };
        if self.texts.len() < SHOWN && !self.texts.iter().any(|(known, _)| same_words(known, &text))
        {
            self.texts.push((text, place()));
        }
    }

    /// The description that all uses share, or else each text with its place.
    pub fn docs(&self) -> Docs {
        let agreed = self.texts.len() == 1 && !self.some_use_has_none;
        let description = |(text, place): &(Cow<str>, String)| Description {
            only_at: (!agreed).then(|| place.clone()),
            text: text.to_string(),
        };
        self.texts.iter().map(description).collect()
    }
}

fn same_words(a: &str, b: &str) -> bool {
    a == b || a.split_whitespace().eq(b.split_whitespace())
}

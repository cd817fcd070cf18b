//! A pattern for paths.

use std::path::{Component, Path, PathBuf};

use ::glob::{MatchOptions, Pattern};

use super::Given;
use crate::Error;

/// `*` stays inside one name, and only `**` crosses folders.
const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

pub(crate) struct Glob(Pattern);

impl Glob {
    pub fn new(given: &Given<String>) -> Result<Self, Error> {
        let text = given.value.trim_start_matches("./").trim_end_matches('/');
        let text = if text == "." { "" } else { text };
        Pattern::new(text).map(Self).map_err(|error| {
            given.refusal(format!("{:?} is not a glob: {}", given.value, error.msg))
        })
    }

    pub fn matches(&self, path: &Path) -> bool {
        self.0.matches_path_with(path, OPTIONS)
    }

    /// Whether it matches the last name in `path`, or that with any number of those before it.
    pub fn matches_end(&self, path: &Path) -> bool {
        let names = Vec::from_iter(path.components().filter(|name| *name != Component::CurDir));
        (0..names.len()).any(|start| self.matches(&PathBuf::from_iter(&names[start..])))
    }
}

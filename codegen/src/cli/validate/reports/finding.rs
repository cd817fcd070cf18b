//! A problem, as the formats with an entry for each one see it.

use crd2rs_schema::Visible;

use super::repository;
use crate::checker::{Problem, Reason, Verdict};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Level {
    Error,
    Warning,
    Skipped,
}

pub(super) struct Finding<'a> {
    pub level: Level,
    pub problem: &'a Problem,
    title: &'a str,
}

/// In the order of their lines. What the user asked to skip is no finding, and a note sums up the kinds with no schema.
pub(super) fn all(verdict: &Verdict) -> Vec<Finding<'_>> {
    let title = &verdict.title;
    let as_level = |level| {
        move |problem| Finding {
            level,
            problem,
            title,
        }
    };
    let skipped = verdict
        .skipped
        .iter()
        .filter(|why| why.reason == Reason::NOT_CHECKED);
    let mut all: Vec<_> = (verdict.errors.iter().map(as_level(Level::Error)))
        .chain(skipped.map(as_level(Level::Skipped)))
        .chain(verdict.warnings.iter().map(as_level(Level::Warning)))
        .collect();
    all.sort_by_key(|finding| finding.problem.diagnostic.line());
    all
}

impl Finding<'_> {
    /// What follows the message, to say which object it is about.
    pub fn suffix(&self) -> String {
        let parts = [self.title]
            .into_iter()
            .chain(self.problem.via.as_deref())
            .filter(|part| !part.is_empty());
        match Vec::from_iter(parts).join(", ") {
            all if all.is_empty() => all,
            all => format!(" ({})", Visible(all)),
        }
    }

    /// One line that has everything but the file and the line.
    pub fn message(&self) -> String {
        let diagnostic = &self.problem.diagnostic;
        let path = diagnostic.path().map(|path| format!("{}: ", Visible(path)));
        format!(
            "{}{}{}",
            path.unwrap_or_default(),
            Visible(diagnostic.message()),
            self.suffix()
        )
    }

    /// As a code host wants it.
    pub fn file(&self) -> Option<String> {
        self.problem.diagnostic.file().map(repository::path)
    }
}

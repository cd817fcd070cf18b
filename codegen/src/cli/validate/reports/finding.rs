//! A problem, as the formats with an entry for each one see it.

use std::path::Path;

use crd2rs_schema::Visible;

use crate::cli::checker::{Problem, Reason, Verdict};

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

/// In the order of their lines. What the user asked to skip is no finding.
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
        .filter(|why| why.reason != Reason::LeftOut);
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
        match self.title {
            "" => String::new(),
            title => format!(" ({})", Visible(title)),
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

    /// As a code host wants it: from the current folder if it is inside, and with forward slashes.
    pub fn file(&self) -> Option<String> {
        let file = Path::new(self.problem.diagnostic.file()?);
        let inside = || file.strip_prefix(std::env::current_dir().ok()?).ok();
        let file = if file.is_absolute() {
            inside()
        } else {
            file.strip_prefix(".").ok()
        }
        .unwrap_or(file);
        Some(
            file.to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/"),
        )
    }
}

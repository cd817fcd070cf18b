//! Collects a stage's problems.

use crate::{Diagnostic, Error, sorting};

/// The problems found so far. A stage goes on after an error, so that one run reports them all.
#[derive(Clone, Default)]
pub(crate) struct Report {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Report {
    pub fn absorb(&mut self, other: Self) {
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
    }

    /// Each warning once, ordered by file and line.
    pub fn into_warnings(mut self) -> Vec<Diagnostic> {
        sorting::by(&mut self.warnings, Ord::cmp);
        self.warnings.dedup();
        self.warnings
    }

    /// Ends a stage.
    pub fn stop_on_errors(&mut self) -> Result<(), Error> {
        Error::unless_empty(std::mem::take(&mut self.errors))
    }
}

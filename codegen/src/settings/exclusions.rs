//! The files and folders to leave out of the inputs.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Given, Glob};
use crate::{Diagnostic, Error};

/// Each glob, with whether it has matched yet.
#[derive(Default)]
pub(crate) struct Exclusions(Vec<(Given<String>, Glob, AtomicBool)>);

impl Exclusions {
    pub fn new(globs: impl IntoIterator<Item = Given<String>>) -> Result<Self, Error> {
        let entry = |given| Glob::new(&given).map(|glob| (given, glob, AtomicBool::default()));
        globs
            .into_iter()
            .map(entry)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub fn leaves_out(&self, path: &Path) -> bool {
        let mut is_excluded = false;
        for (_, glob, has_matched) in &self.0 {
            if glob.matches_end(path) {
                has_matched.store(true, Ordering::Relaxed);
                is_excluded = true;
            }
        }
        is_excluded
    }

    /// A warning for each glob that has left nothing out.
    pub fn unused(&self) -> impl Iterator<Item = Diagnostic> {
        let unused =
            (self.0.iter()).filter(|(.., has_matched)| !has_matched.load(Ordering::Relaxed));
        unused.map(|(given, ..)| {
            given.diagnostic(format!(
                "the glob {:?} excludes no file or folder",
                given.value
            ))
        })
    }
}

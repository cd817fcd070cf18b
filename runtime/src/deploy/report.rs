//! What a run did.

use std::fmt;

use crd2rs_schema::Visible;

use super::{Error, ObjectId};

/// What happened to one object, or in a dry run what would.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It did not exist.
    Created,
    /// It existed, and is now different.
    Changed,
    /// It was already as it should be.
    Unchanged,
    /// It is gone, or will be once its finalizers have run.
    Deleted,
    /// There was nothing to delete.
    AlreadyGone,
    /// It failed. The run went on with the others.
    Failed(Error),
}

/// The result of a run. It displays a line for each object and each failed controller.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Every object, in the order of the run.
    pub objects: Vec<(ObjectId, Outcome)>,
    /// The controllers that failed, by name.
    pub controller_errors: Vec<(String, Error)>,
}

impl Report {
    /// Whether nothing failed.
    pub fn is_success(&self) -> bool {
        self.failures().next().is_none() && self.controller_errors.is_empty()
    }

    /// The objects that failed.
    pub fn failures(&self) -> impl Iterator<Item = (&ObjectId, &Error)> {
        self.objects
            .iter()
            .filter_map(|(id, outcome)| match outcome {
                Outcome::Failed(error) => Some((id, error)),
                _ => None,
            })
    }

    /// The report, as an error if anything failed.
    pub fn into_result(self) -> Result<Self, Self> {
        if self.is_success() {
            Ok(self)
        } else {
            Err(self)
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Created => "created",
            Self::Changed => "changed",
            Self::Unchanged => "unchanged",
            Self::Deleted => "deleted",
            Self::AlreadyGone => "already gone",
            Self::Failed(error) => return write!(f, "failed: {error}"),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objects = self
            .objects
            .iter()
            .map(|(id, outcome)| format!("{id}: {outcome}"));
        let controllers = self
            .controller_errors
            .iter()
            .map(|(name, error)| format!("controller {name}: failed: {error}"));
        let lines = objects
            .chain(controllers)
            .map(|line| Visible(line).to_string());
        f.write_str(&Vec::from_iter(lines).join("\n"))
    }
}

// `main` prints the error that it returns with `Debug`.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Report {}

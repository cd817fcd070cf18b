//! Which kind is being lowered, and where in it.

use std::fmt;

use crate::read::{Crd, Origin, Version};
use crate::selection::Selection;

/// One served version of a kind.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub crd: &'a Crd,
    pub version: &'a Version,
}

impl<'a> Subject<'a> {
    pub fn all(crd: &'a Crd, selection: &Selection) -> impl Iterator<Item = Self> {
        let taken = crd
            .versions
            .iter()
            .filter(|version| selection.takes_version(version));
        taken.map(move |version| Self { crd, version })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Field(&'a str),
    Item,
    Entry,
}

pub(super) struct Place<'a> {
    pub subject: Subject<'a>,
    pub steps: Vec<Step<'a>>,
}

impl<'a> Place<'a> {
    /// The names of the fields that lead here.
    pub fn fields(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.steps.iter().filter_map(|step| match step {
            Step::Field(name) => Some(*name),
            Step::Item | Step::Entry => None,
        })
    }

    /// The same, as a rule spells them.
    pub fn path(&self) -> String {
        self.fields().collect::<Vec<_>>().join(".")
    }

    pub fn origin(&self) -> Origin {
        self.steps
            .iter()
            .fold(self.subject.version.origin.clone(), |at, step| match step {
                Step::Field(name) => at.keys(&["properties", name]),
                Step::Item => at.keys(&["items"]),
                Step::Entry => at.keys(&["additionalProperties"]),
            })
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}/{}",
            self.subject.version.name(),
            self.subject.crd.kind()
        )?;
        self.fields().try_for_each(|name| write!(f, ".{name}"))
    }
}

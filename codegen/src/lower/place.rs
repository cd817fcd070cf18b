//! Which kind is being lowered, and where in it.

use std::fmt;

use crd2rs_schema::{FieldPath, Segment};

use crate::settings::Selection;
use crate::source::{Crd, Origin, Version};

/// One served version of a kind.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub crd: &'a Crd,
    pub version: &'a Version,
}

impl<'a> Subject<'a> {
    pub fn all(crd: &'a Crd, selection: &Selection) -> impl Iterator<Item = Self> {
        let taken = crd.versions_in(selection);
        taken.map(move |version| Self { crd, version })
    }

    pub fn lock_key(self) -> String {
        format!(
            "{}/{}/{}",
            self.crd.group(),
            self.version.name(),
            self.crd.kind()
        )
    }
}

pub(super) struct Place<'a> {
    pub subject: Subject<'a>,
    pub path: FieldPath,
}

impl Place<'_> {
    pub fn origin(&self) -> Origin {
        let root = self.subject.version.origin.clone();
        (self.path.segments().iter()).fold(root, |at, segment| match segment {
            Segment::Field(name) => at.keys(&["properties", name]),
            Segment::Items | Segment::Index(_) => at.keys(&["items"]),
            Segment::Values | Segment::Key(_) => at.keys(&["additionalProperties"]),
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
        self.path.fields().try_for_each(|name| write!(f, ".{name}"))
    }
}

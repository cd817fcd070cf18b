//! Which kind is being lowered, and where in it.

use std::fmt;

use crd2rs_schema::{FieldPath, Segment};

use super::ident;
use crate::model::SchemaPlace;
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
        crate::settings::lock::kind_key(self.crd.group(), self.version.name(), self.crd.kind())
    }
}

pub(super) struct Place<'a> {
    pub subject: Subject<'a>,
    pub path: FieldPath,
}

impl Place<'_> {
    pub fn origin(&self) -> Origin {
        self.subject.version.origin.keys(&self.keys())
    }

    pub fn of_schema(&self) -> SchemaPlace {
        let step = |key: &str| format!("/{}", key.replace('~', "~0").replace('/', "~1"));
        SchemaPlace {
            kind: ident::kind_module(self.subject.crd.kind()),
            version: self.subject.version.name().to_owned(),
            pointer: self.keys().into_iter().map(step).collect(),
        }
    }

    /// The keys that lead here from the root of the schema.
    fn keys(&self) -> Vec<&str> {
        let keys = self
            .path
            .segments()
            .iter()
            .flat_map(|segment| match segment {
                Segment::Field(name) => vec!["properties", name],
                Segment::Items | Segment::Index(_) => vec!["items"],
                Segment::Values | Segment::Key(_) => vec!["additionalProperties"],
            });
        keys.collect()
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

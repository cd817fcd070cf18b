//! Where in an object a violation is.

use std::fmt;

use crd2rs_schema::{FieldPath, Place, Segment};

/// The place of a value in an object.
///
/// It displays as the API server spells it, such as `spec.rules[0].port`. The path of the object
/// itself is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    exact: FieldPath,
    spelling: String,
    steps: Vec<Step>,
}

/// One step of a [`Path`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A field of an object, or an entry of a map.
    Key(String),
    /// An item of a list, counted from 0.
    Index(usize),
}

impl Path {
    /// The way from the object to the value. The last steps may lead to a value that is missing.
    ///
    /// This can be more exact than the spelling: the server names `metadata.labels` for any label.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(super) fn at(place: &Place) -> Self {
        let exact = place.path();
        Self::spelled(exact.to_string(), exact)
    }

    /// For a path that the server spells in a way of its own.
    pub(super) fn spelled(spelling: String, exact: FieldPath) -> Self {
        let step = |segment: &Segment| match segment {
            Segment::Index(index) => Some(Step::Index(*index)),
            other => other.key().map(|key| Step::Key(key.to_owned())),
        };
        Self {
            steps: exact.segments().iter().filter_map(step).collect(),
            spelling,
            exact,
        }
    }

    pub(super) fn is_spelt_empty(&self) -> bool {
        self.spelling.is_empty()
    }

    pub(crate) fn exact(&self) -> &FieldPath {
        &self.exact
    }

    pub(super) fn then(self, segment: Segment) -> Self {
        let start = self.exact.to_string().len();
        let exact = self.exact.then(segment);
        Self::spelled(self.spelling + &exact.to_string()[start..], exact)
    }

    pub(super) fn field(self, name: &str) -> Self {
        self.then(Segment::Field(name.to_owned()))
    }

    /// Goes one step further than the server says.
    pub(super) fn unspelled(self, segment: Segment) -> Self {
        Self::spelled(self.spelling, self.exact.then(segment))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelling)
    }
}

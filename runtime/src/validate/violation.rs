//! What validation answers.

use std::fmt;
use std::ops::Deref;

use crd2rs_schema::{Place, Visible};

use super::Path;
use super::message::Message;

/// One error or warning about an object. It displays as one line, with control characters escaped.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Violation {
    pub(super) path: Path,
    reason: Reason,
    pub(super) message: Message,
    /// How many steps of the path lead to the value that was judged. A CEL rule or a branch of a
    /// `oneOf` judges a whole object, and may blame one of its fields.
    judged_depth: usize,
}

/// The kind of a [`Violation`]. Most are the API server's cause types, without `FieldValue`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The value breaks a rule that has no reason of its own.
    Invalid,
    /// The value has the wrong type or format.
    TypeInvalid,
    /// A required field is missing.
    Required,
    /// The value is not one of the allowed ones.
    NotSupported,
    /// The value is not allowed here.
    Forbidden,
    /// The value repeats an earlier item of its list.
    Duplicate,
    /// The text is too long.
    TooLong,
    /// The list or map is too large.
    TooMany,
    /// The schema has no such field.
    UnknownField,
    /// A rule or pattern was not evaluated, so the server may still refuse. Only warnings have this.
    NotChecked,
    /// Server-side apply refuses the value, and a create does not. Only warnings have this.
    ServerSideApply,
}

impl Violation {
    pub(super) fn new(path: Path, reason: Reason, message: Message) -> Self {
        Self {
            judged_depth: path.steps().len(),
            path,
            reason,
            message,
        }
    }

    pub(super) fn judged_at(&mut self, value: &Place) {
        self.judged_depth = self.judged_depth.min(value.path().segments().len());
    }

    /// The way to the value that was judged, any part of which the message may quote.
    pub(crate) fn judged(&self) -> crd2rs_schema::FieldPath {
        let segments = self.path.exact().segments();
        segments[..self.judged_depth].iter().cloned().collect()
    }

    /// Whether another value at `place` could make this go away.
    #[cfg(any(feature = "pulumi", feature = "terraform-provider"))]
    pub(crate) fn may_depend_on(&self, place: &crd2rs_schema::FieldPath) -> bool {
        place.is_within(&self.judged()) || self.path.exact().is_within(place)
    }

    /// The place in the object that the violation is about.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What kind it is.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// What is wrong, without the path. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message.text
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_spelt_empty() {
            write!(f, "{}: ", Visible(&self.path))?;
        }
        Visible(self.message()).fmt(f)
    }
}

// A path's steps may hold a key that is hidden.
impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Violation")
            .field("path", &self.path.to_string())
            .field("reason", &self.reason)
            .field("message", &self.message())
            .finish()
    }
}

/// What is worth knowing about a valid object, such as a rule that could not be evaluated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Warnings(pub(super) Vec<Violation>);

impl Deref for Warnings {
    type Target = [Violation];

    fn deref(&self) -> &[Violation] {
        &self.0
    }
}

impl IntoIterator for Warnings {
    type Item = Violation;
    type IntoIter = std::vec::IntoIter<Violation>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Warnings {
    type Item = &'a Violation;
    type IntoIter = std::slice::Iter<'a, Violation>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// Why the API server would refuse an object. It displays one error per line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub(super) errors: Vec<Violation>,
    pub(super) warnings: Vec<Violation>,
}

impl Invalid {
    /// Every error. There is at least one.
    pub fn errors(&self) -> &[Violation] {
        &self.errors
    }

    /// The warnings, which alone would not have refused the object.
    pub fn warnings(&self) -> &[Violation] {
        &self.warnings
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for error in &self.errors {
            write!(f, "{separator}{error}")?;
            separator = "\n";
        }
        Ok(())
    }
}

impl std::error::Error for Invalid {}

//! Where in an object a violation is.

use std::fmt::{self, Write};

/// The place of a value in an object.
///
/// It displays as the API server spells it, such as `spec.rules[0].port`. The path of the object
/// itself is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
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

    pub(crate) fn field(&self, name: &str) -> Self {
        let mut path = self.unspelled(Step::Key(name.to_owned()));
        if !self.steps.is_empty() {
            path.spelling.push('.');
        }
        path.spelling.push_str(name);
        path
    }

    pub(crate) fn key(&self, key: &str) -> Self {
        let mut path = self.unspelled(Step::Key(key.to_owned()));
        let _ = write!(path.spelling, "[{key}]");
        path
    }

    pub(crate) fn index(&self, index: usize) -> Self {
        let mut path = self.unspelled(Step::Index(index));
        let _ = write!(path.spelling, "[{index}]");
        path
    }

    /// Goes one step further than the server says.
    pub(super) fn unspelled(&self, step: Step) -> Self {
        let mut path = self.clone();
        path.steps.push(step);
        path
    }

    /// A path such as `.spec.replicas`, which the server repeats as the CRD wrote it.
    pub(super) fn from_json_path(text: &str) -> Self {
        let names = text.strip_prefix('.').unwrap_or(text).split('.');
        Self {
            spelling: text.to_owned(),
            steps: names.map(|name| Step::Key(name.to_owned())).collect(),
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelling)
    }
}

/// A path that lives on the stack, so that checking a valid object allocates none.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    Root,
    Field(&'a Place<'a>, &'a str),
    Key(&'a Place<'a>, &'a str),
    Index(&'a Place<'a>, usize),
}

impl Place<'_> {
    pub(super) fn path(&self) -> Path {
        match *self {
            Self::Root => Path::default(),
            Self::Field(parent, name) => parent.path().field(name),
            Self::Key(parent, key) => parent.path().key(key),
            Self::Index(parent, index) => parent.path().index(index),
        }
    }
}

// Carries the fields that a kind's types do not know from reading to writing. Every program compiles
// this, so it avoids std's maps, sorts and iterators, which are slow to compile.

mod hint;
mod index;
mod node;
mod pairing;
mod paths;
mod plan;
mod print;

use std::fmt;

use serde_json::Value;

pub(crate) use self::hint::{Hint, Role};
pub(crate) use self::node::Node;
pub(crate) use self::plan::Plan;
use super::wire::{Object, View};

/// The fields of an object for which its types have no place, such as those of a newer CRD.
///
/// Reading an object fills this in. Writing it puts each value back, as long as the struct that held
/// it is still there. `==` ignores them, and `Debug` shows only their paths.
#[derive(Clone, Default)]
pub struct UnknownFields(pub(super) Option<Box<Node>>);

impl UnknownFields {
    pub(crate) const NONE: Self = Self(None);

    /// Whether there is none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !matches!(&self.0, Some(root) if !root.is_empty())
    }

    /// The path that each had when it was read, such as `spec.ports[0].exposure`, in sorted order.
    #[inline]
    pub fn paths(&self) -> Vec<String> {
        let mut paths = Vec::new();
        if let Some(root) = &self.0 {
            root.add_paths("", &mut paths);
        }
        paths.sort();
        paths
    }

    /// Takes out the field with this path, so that it is not written.
    ///
    /// The path may also lead into an unknown object. One that this leaves empty goes too.
    #[inline]
    pub fn take(&mut self, path: &str) -> Option<Value> {
        self.0.as_mut()?.take(&format!(".{path}"))
    }

    /// Forgets them all, as if the program had built the object itself.
    #[inline]
    pub fn clear(&mut self) {
        self.0 = None;
    }

    /// The fields in `found`, with what it takes to find their holders again after `object` changes.
    pub(super) fn of(
        mut found: Option<Box<Node>>,
        object: &dyn Object,
        hints: &'static [Hint],
    ) -> Self {
        if let Some(root) = &mut found {
            root.anchor(&View::Object(object), hints, hint::ROOT);
        }
        Self(found)
    }

    /// `known` with these fields.
    #[inline]
    pub(super) fn added_to<'a>(&'a self, known: &'a View<'a>) -> View<'a> {
        match &self.0 {
            None => *known,
            Some(root) => match &root.fault {
                Some(cause) => View::Unwritable(cause),
                None => View::Carrying(known, root),
            },
        }
    }
}

/// Always true, so that a controller which compares what it wants with what is there does not loop.
impl PartialEq for UnknownFields {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for UnknownFields {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.paths(), f)
    }
}

use std::sync::Arc;

use serde_json::Value;

use super::super::unknown::UnknownFields;
use super::super::wire::{Object, View};
use super::outline::Definition;

/// A whole object of any version of a kind: its plain type or its patch.
pub trait AnyVersion {
    /// One type for all the versions of the kind.
    #[doc(hidden)]
    type Kind;

    #[doc(hidden)]
    fn source(&self) -> Source<'_>;
}

/// An object as the API server returned it, of the kind that `P` patches: the plain type or `P`.
pub trait Live<P>: AnyVersion {}

/// A controller gets its objects in an `Arc`.
impl<T: AnyVersion> AnyVersion for Arc<T> {
    type Kind = T::Kind;

    fn source(&self) -> Source<'_> {
        T::source(self)
    }
}

impl<P, T: Live<P>> Live<P> for Arc<T> {}

/// A whole object, without its type.
pub struct Source<'a> {
    pub(crate) object: &'a dyn Object,
    pub(crate) unknown: &'a UnknownFields,
    pub(crate) definition: &'static Definition,
}

impl Source<'_> {
    #[inline]
    pub(super) fn json(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self.unknown.added_to(&View::Object(self.object)))
    }
}

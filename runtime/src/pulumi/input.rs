//! What a resource's fields are set to.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use super::node::Node;

/// A field of an `Args` struct, whose plain Rust type is `T`. The default is unset.
///
/// | for | it converts from |
/// |---|---|
/// | any `T` | `T`, `Option<T>`, `Output<T>`, `Output<Option<T>>`, references to those outputs |
/// | a string, a quantity, a timestamp | `&str`, `String` |
/// | an int-or-string | `&str`, `String`, `i32`, `i64` |
/// | an object | its generated `Args` and `Output` types |
/// | a list | an array of anything that converts to an item, or `collect()` |
/// | a map | an array of `(key, value)`, or `collect()` |
///
/// `None` leaves the field unset. An unset field, map entry or list item is not sent.
/// `Debug` never shows the value.
pub struct Input<T> {
    pub(super) node: Node,
    plain: PhantomData<fn() -> T>,
}

impl<T> Input<T> {
    pub(super) fn from_node(node: Node) -> Self {
        Self {
            node,
            plain: PhantomData,
        }
    }
}

impl<T> Default for Input<T> {
    fn default() -> Self {
        Self::from_node(Node::default())
    }
}

impl<T> Clone for Input<T> {
    fn clone(&self) -> Self {
        Self::from_node(self.node.clone())
    }
}

impl<T> fmt::Debug for Input<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.node.is_set() {
            "Input(..)"
        } else {
            "Input(unset)"
        })
    }
}

/// A generated struct that describes an object with an [`Input`] for each field.
///
/// Only generated code implements it.
pub trait Args: Into<Input<Self::Plain>> {
    /// The plain type of that object.
    type Plain;
}

/// What a setter takes: anything that converts into an [`Input<T>`], or a `Vec` or `BTreeMap` of
/// [`Args`].
///
/// `Via` only keeps the implementations apart, and is always inferred. Only crd2rs implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the input of a field of type `{T}`",
    note = "pass a plain value, its `Args`, or an `Output` of it"
)]
pub trait IntoInput<T, Via> {
    /// Converts the value.
    fn into_input(self) -> Input<T>;
}

pub enum ViaInto {}
pub enum ViaArgs {}

impl<T, U: Into<Input<T>>> IntoInput<T, ViaInto> for U {
    fn into_input(self) -> Input<T> {
        self.into()
    }
}

impl<A: Args> IntoInput<Vec<A::Plain>, ViaArgs> for Vec<A> {
    fn into_input(self) -> Input<Vec<A::Plain>> {
        self.into_iter().collect()
    }
}

impl<A: Args> IntoInput<BTreeMap<String, A::Plain>, ViaArgs> for BTreeMap<String, A> {
    fn into_input(self) -> Input<BTreeMap<String, A::Plain>> {
        self.into_iter().collect()
    }
}

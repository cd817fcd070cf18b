//! Gathers the fields of an `Args` struct into one input.

use std::collections::BTreeMap;

use crate::pulumi::{
    Input,
    node::{Entry, Node},
};

/// An object's inputs by wire name. The generic methods only drop the type.
#[derive(Default)]
#[must_use]
pub struct Fields {
    declared: Vec<Entry>,
    rest: Node,
}

impl Fields {
    /// An empty object.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a declared field.
    #[inline]
    pub fn field<T>(self, name: &'static str, input: Input<T>) -> Self {
        self.push(name, input.node)
    }

    /// Adds the undeclared fields.
    #[inline]
    pub fn rest<T>(self, input: Input<BTreeMap<String, T>>) -> Self {
        Self {
            rest: input.node,
            ..self
        }
    }

    /// The object, as an input of its plain type.
    #[inline]
    pub fn finish<T>(self) -> Input<T> {
        Input::from_node(Node::object(self.declared, self.rest))
    }

    fn push(mut self, name: &'static str, node: Node) -> Self {
        if node.is_set() {
            self.declared.push((name.into(), node));
        }
        self
    }
}

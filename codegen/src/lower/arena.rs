//! The distinct shapes of one API group. Two uses of a shape get the same id, and so one type.

use std::collections::HashMap;

use serde_json::Value;

use super::descriptions::Descriptions;
use super::place::Place;
use crate::model::{self, Presence};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Id(usize);

pub(super) type Type = model::Type<Id>;

/// All that decides a type's code. Descriptions and validation rules do not.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Shape<'a> {
    Struct {
        members: Vec<Member<'a>>,
        rest: Option<Type>,
    },
    Enum(Vec<&'a str>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Member<'a> {
    pub wire: &'a str,
    pub ty: Type,
    pub presence: Presence,
    pub default: Option<&'a Value>,
}

pub(super) struct Node<'a> {
    pub shape: Shape<'a>,
    pub own: Descriptions<'a>,
    /// One for each member.
    pub members: Vec<Descriptions<'a>>,
}

impl<'a> Node<'a> {
    pub fn new(shape: Shape<'a>) -> Self {
        let members = shape
            .members()
            .iter()
            .map(|_| Descriptions::default())
            .collect();
        Self {
            shape,
            own: Descriptions::default(),
            members,
        }
    }

    /// Records what one use of the shape says of it and of its members.
    pub fn describe(&mut self, own: Option<&'a str>, members: &[Option<&'a str>], place: &Place) {
        self.own.add(own, || place.to_string());
        for ((all, text), member) in self
            .members
            .iter_mut()
            .zip(members)
            .zip(self.shape.members())
        {
            all.add(*text, || format!("{place}.{}", member.wire));
        }
    }
}

impl<'a> Shape<'a> {
    pub fn members(&self) -> &[Member<'a>] {
        match self {
            Self::Struct { members, .. } => members,
            Self::Enum(_) => &[],
        }
    }

    pub fn rest(&self) -> Option<&Type> {
        match self {
            Self::Struct { rest, .. } => rest.as_ref(),
            Self::Enum(_) => None,
        }
    }

    pub fn is_struct(&self) -> bool {
        matches!(self, Self::Struct { .. })
    }
}

#[derive(Default)]
pub(super) struct Arena<'a> {
    nodes: Vec<Node<'a>>,
    ids: HashMap<Shape<'a>, Id>,
}

impl<'a> Arena<'a> {
    pub fn intern(&mut self, shape: Shape<'a>) -> (Id, &mut Node<'a>) {
        let id = *self.ids.entry(shape).or_insert_with_key(|shape| {
            self.nodes.push(Node::new(shape.clone()));
            Id(self.nodes.len() - 1)
        });
        (id, &mut self.nodes[id.0])
    }

    pub fn node(&self, id: Id) -> &Node<'a> {
        &self.nodes[id.0]
    }
}

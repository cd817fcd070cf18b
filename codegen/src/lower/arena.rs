//! The distinct shapes of one API group. Two uses of a shape get the same id, and so one type.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crd2rs_schema::Schema;
use serde_json::Value;

use super::constraints;
use super::derive_name::Derive;
use super::descriptions::Descriptions;
use super::place::Place;
use crate::model::{self, Holding, Presence, SchemaPlace};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// With the defaults inside it filled in.
    pub default: Option<Cow<'a, Value>>,
}

pub(super) struct Node<'a> {
    pub shape: Shape<'a>,
    /// The indexes of the rules that choose it. Uses with other rules are another node.
    pub rules: Vec<usize>,
    /// The indexes of the rules that name the type for all its uses.
    pub naming_rules: BTreeSet<usize>,
    /// The k8s-openapi types that its uses had before they outgrew them.
    pub outgrown: BTreeSet<&'static str>,
    pub derives: BTreeSet<Derive>,
    pub own: Descriptions<'a>,
    /// One for each member.
    pub members: Vec<Descriptions<'a>>,
    /// For each member, what its schemas ask of it.
    pub constraints: Vec<Descriptions<'a>>,
    pub holdings: BTreeSet<Holding>,
    /// By a member's index, with the map of the rest last: what any use requires inside it.
    pub required_names: BTreeMap<usize, BTreeSet<String>>,
    /// The indexes of members that exclude each other, each group with its order of appearance.
    pub choices: BTreeMap<Vec<usize>, usize>,
    /// Where each distinct schema of its uses is, if the run may need `JsonSchema`.
    pub schema_places: Vec<SchemaPlace>,
    schemas: HashSet<&'a Value>,
    allowed: RefCell<BTreeMap<Derive, bool>>,
}

impl<'a> Node<'a> {
    /// Remembers the answer of `check`, since a shared type is asked once for each use.
    pub fn allows(&self, derive: &Derive, check: impl FnOnce() -> bool) -> bool {
        *self
            .allowed
            .borrow_mut()
            .entry(derive.clone())
            .or_insert_with(check)
    }

    pub fn note_schema(&mut self, schema: &'a Value, place: &Place) {
        if self.schemas.insert(schema) {
            self.schema_places.push(place.of_schema());
        }
    }

    /// Records what one use of the shape says of it and of its members.
    pub fn describe(&mut self, own: Option<&'a str>, members: &[Option<&'a str>], place: &Place) {
        self.own.add(own.map(Cow::from), || place.to_string());
        for ((all, text), member) in self
            .members
            .iter_mut()
            .zip(members)
            .zip(self.shape.members())
        {
            all.add(text.map(Cow::from), || format!("{place}.{}", member.wire));
        }
    }

    /// Records what one use of the shape asks of its members.
    pub fn note_constraints(&mut self, schema: Schema, place: &Place) {
        for (all, member) in self.constraints.iter_mut().zip(self.shape.members()) {
            let text = constraints::of_field(schema, member.wire);
            all.add(text.map(Cow::from), || format!("{place}.{}", member.wire));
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

    /// Each field's wire name and type. The map of the rest comes last, and has no name.
    pub fn fields(&self) -> impl Iterator<Item = (Option<&'a str>, &Type)> {
        let members = (self.members().iter()).map(|member| (Some(member.wire), &member.ty));
        members.chain(self.rest().map(|ty| (None, ty)))
    }

    /// The generated types of its fields.
    pub fn children(&self) -> impl Iterator<Item = Id> {
        self.fields().filter_map(|(_, ty)| {
            if let Type::Local(id) = ty.leaf() {
                Some(*id)
            } else {
                None
            }
        })
    }

    pub fn is_struct(&self) -> bool {
        matches!(self, Self::Struct { .. })
    }
}

#[derive(Default)]
pub(super) struct Arena<'a> {
    nodes: Vec<Node<'a>>,
    ids: HashMap<(Shape<'a>, Vec<usize>), Id>,
}

impl<'a> Arena<'a> {
    /// Adds a node that is never shared.
    pub fn add(&mut self, shape: Shape<'a>, rules: Vec<usize>) -> Id {
        let for_each_member = || {
            shape
                .members()
                .iter()
                .map(|_| Descriptions::default())
                .collect()
        };
        let (members, constraints) = (for_each_member(), for_each_member());
        for member in shape.members() {
            if let (holding, Type::Local(id)) = Holding::of(&member.ty) {
                self.node_mut(*id).holdings.insert(holding);
            }
        }
        let (naming_rules, outgrown, derives, own, required_names, allowed) = Default::default();
        self.nodes.push(Node {
            shape,
            rules,
            naming_rules,
            outgrown,
            derives,
            own,
            members,
            constraints,
            holdings: BTreeSet::new(),
            required_names,
            choices: BTreeMap::new(),
            schema_places: Vec::new(),
            schemas: HashSet::new(),
            allowed,
        });
        Id(self.nodes.len() - 1)
    }

    pub fn intern(&mut self, shape: Shape<'a>, rules: Vec<usize>) -> Id {
        let key = (shape, rules);
        if let Some(id) = self.ids.get(&key) {
            return *id;
        }
        let id = self.add(key.0.clone(), key.1.clone());
        self.ids.insert(key, id);
        id
    }

    /// Each after the nodes inside it.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + use<> {
        (0..self.nodes.len()).map(Id)
    }

    pub fn node(&self, id: Id) -> &Node<'a> {
        &self.nodes[id.0]
    }

    pub fn node_mut(&mut self, id: Id) -> &mut Node<'a> {
        &mut self.nodes[id.0]
    }
}

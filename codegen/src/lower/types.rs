//! Turns a shape into a struct or an enum of the model.

use std::collections::HashMap;

use super::arena::{Arena, Id, Node, Shape};
use super::context::Context;
use super::derive_name::Derive;
use super::descriptions::Descriptions;
use super::fields::{self, Draft};
use super::names::{Slot, members};
use super::{choices, conditions, face_names};
use crate::model::{
    Conversion, Docs, Enum, Extras, Item, Local, Presence, REQUIRED_MODULE, Struct, Type,
};
use crate::settings::lock::Members;

/// What is settled for all the types of a group.
pub(super) struct Types<'a> {
    pub arena: &'a Arena<'a>,
    pub context: &'a Context<'a>,
    pub locked_members: HashMap<Id, Members>,
    pub conversions: HashMap<Id, Vec<Conversion>>,
}

/// How the module that defines a type sees it.
pub(super) struct Definition<'d> {
    pub id: Id,
    pub name: &'d str,
    /// The field path that the name comes from.
    pub path: String,
    pub is_built_in: bool,
    /// The name of the type in one of its fields.
    pub name_at: &'d dyn Fn(Slot, Id) -> String,
}

impl Types<'_> {
    pub fn local(&self, id: Id, name: &str) -> Local {
        let node = self.arena.node(id);
        let builder = self.has_builder(node).then(|| REQUIRED_MODULE.to_owned());
        Local {
            name: name.to_owned(),
            wrappers: node.shape.is_struct().then(|| face_names::wrappers(name)),
            companions: choices::modules(node).chain(builder).collect(),
        }
    }

    /// A root's `new` always takes a name, and its `metadata` is the only implied member.
    fn has_builder(&self, node: &Node) -> bool {
        self.context.settings.builders
            && (node.shape.members().iter()).any(|member| member.presence != Presence::Optional)
    }

    fn docs(&self, descriptions: &Descriptions) -> Docs {
        if self.context.settings.docs {
            descriptions.docs()
        } else {
            Docs::default()
        }
    }

    pub fn locked_members(&self, id: Id) -> &Members {
        static NONE: Members = Members::new();
        self.locked_members.get(&id).unwrap_or(&NONE)
    }

    pub fn item(&self, definition: Definition) -> Item {
        let node = self.arena.node(definition.id);
        match &node.shape {
            Shape::Enum(values) => Item::Enum(Enum {
                name: definition.name.to_owned(),
                path: definition.path,
                docs: self.docs(&node.own),
                variants: members::of_enum(values, self.locked_members(definition.id)),
                extras: self.extras(node),
            }),
            Shape::Struct { .. } => Item::Struct(Box::new(self.structure(definition))),
        }
    }

    fn extras(&self, node: &Node) -> Extras {
        let derives = node
            .derives
            .iter()
            .filter_map(Derive::path)
            .map(str::to_owned)
            .collect();
        let rules = node.rules.iter().map(|index| &self.context.rules[*index]);
        let mut attributes: Vec<_> = rules.flat_map(|rule| rule.attributes.clone()).collect();
        attributes.dedup();
        // schemars' attributes do not compile without its derive.
        let is_steered = attributes.iter().any(|text| text.contains("schemars"));
        let is_faithful = node.derives.contains(&Derive::JsonSchema) && !is_steered;
        Extras {
            derives,
            attributes,
            schema_places: if is_faithful {
                node.schema_places.clone()
            } else {
                Vec::new()
            },
        }
    }

    pub fn structure(&self, definition: Definition) -> Struct {
        let Definition {
            id,
            name,
            path,
            is_built_in,
            name_at,
        } = definition;
        let node = self.arena.node(id);
        let members = node.shape.members();
        let resolve = |ty: &Type<Id>, index| {
            ty.resolve(|child| match child {
                Some(child) => self.local(*child, &name_at((id, index), *child)),
                None => self.local(id, name),
            })
        };
        let drafts = members.iter().enumerate().map(|(index, member)| Draft {
            wire: member.wire,
            ty: resolve(&member.ty, index),
            presence: member.presence,
            default: member.default.as_deref(),
            docs: [&node.members[index], &node.constraints[index]]
                .map(|texts| self.docs(texts))
                .concat(),
        });
        let rest = node.shape.rest().map(|ty| resolve(ty, members.len()));
        let (mut fields, mut rest) = fields::name(
            drafts.collect(),
            rest,
            self.locked_members(id),
            self.context.settings,
        );
        for (index, field) in fields.iter_mut().chain(&mut rest).enumerate() {
            let paths = node.required_names.get(&index).into_iter().flatten();
            field.required_names.extend(paths.cloned());
        }

        Struct {
            wrappers: face_names::wrappers(name),
            name: name.to_owned(),
            path,
            docs: self.docs(&node.own),
            conditions: conditions::find(&node.shape, self.arena, &self.context.target),
            choices: choices::name(node, &fields),
            has_builder: self.has_builder(node),
            holdings: node.holdings.clone(),
            fields,
            rest,
            is_lenient: is_built_in,
            conversions: self.conversions.get(&id).cloned().unwrap_or_default(),
            extras: self.extras(node),
        }
    }
}

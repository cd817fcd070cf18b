//! Finds the structs that plainly are Kubernetes types, and says what converting one can lose.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::arena::{Arena, Id, Member, Shape, Type};
use super::context::Context;
use super::names::KindNames;
use crate::model::{Conversion, Presence};
use crate::target::{self, Target, Type as K8s, type_name};

pub(super) fn find(
    kinds: &[KindNames],
    arena: &Arena,
    context: &Context,
) -> HashMap<Id, Vec<Conversion>> {
    let check = Check {
        arena,
        target: &context.target,
    };
    let sizes = sizes(arena, &context.target);
    let mut paths: HashMap<Id, BTreeMap<&'static str, bool>> = HashMap::new();
    let mut seen = HashSet::new();
    let is_wanted = |kind: &&KindNames| context.settings.reuse && !kind.subject.crd.is_built_in();
    for one in kinds.iter().filter(is_wanted).flat_map(|kind| &kind.uses) {
        let (node, field) = (arena.node(one.id), one.path[one.path.len() - 1]);
        if !seen.insert((one.id, field)) {
            continue;
        }
        let members = node.shape.members();
        let wires = Vec::from_iter(members.iter().map(|member| member.wire));
        let is_like = |index: usize, ty: &K8s| check.is_like(&members[index].ty, ty);
        let near = (context.matcher).find_near(&wires, is_like, field, sizes[&one.id]);
        let found = paths.entry(one.id).or_default();
        found.extend(
            near.filter(|_| context.settings.conversions)
                .map(|path| (path, false)),
        );
        found.extend(node.outgrown.iter().map(|path| (*path, true)));
    }
    let of_type = |(id, paths): (Id, BTreeMap<&'static str, bool>)| {
        let conversion = |(path, is_outgrown)| {
            let (own, theirs) = (Type::Local(id), K8s::Named(path));
            Conversion {
                path,
                always_from: is_outgrown || check.takes(&own, &theirs),
                always_into: check.fits(&own, &theirs),
            }
        };
        (id, paths.into_iter().map(conversion).collect())
    };
    paths.into_iter().map(of_type).collect()
}

/// The fields of each type, nested ones included. A reused type counts as large.
fn sizes(arena: &Arena, target: &Target) -> HashMap<Id, usize> {
    let mut sizes = HashMap::new();
    for id in arena.ids() {
        let inside = |ty: &Type| match ty.leaf() {
            Type::Local(child) => sizes[child],
            Type::K8s(path) => target.shape(path).fields.len(),
            _ => 0,
        };
        let members = arena.node(id).shape.members().iter();
        let size = members.fold(0_usize, |size, member| {
            size.saturating_add(inside(&member.ty)).saturating_add(1)
        });
        sizes.insert(id, size);
    }
    sizes
}

struct Check<'a> {
    arena: &'a Arena<'a>,
    target: &'a Target,
}

impl Check<'_> {
    fn shape(&self, ty: &Type) -> Option<&Shape<'_>> {
        match ty {
            Type::Local(id) => Some(&self.arena.node(*id).shape),
            _ => None,
        }
    }

    fn is_text(&self, ty: &Type) -> bool {
        *ty == Type::String || matches!(self.shape(ty), Some(Shape::Enum(_)))
    }

    fn is_like(&self, own: &Type, theirs: &K8s) -> bool {
        let is_opaque = |path: &&str| self.target.shape(path).form == target::Form::Opaque;
        match (own.non_null(), theirs) {
            (Type::Json | Type::Replaced(_), _) | (Type::Bool, K8s::Bool) => true,
            (Type::I32 | Type::I64 | Type::F64, K8s::I32 | K8s::I64 | K8s::F64) => true,
            (Type::List(own), K8s::List(theirs)) | (Type::Map(own), K8s::Map(theirs)) => {
                self.is_like(own, theirs)
            }
            (Type::K8s(_), K8s::Named(_)) => true,
            (own, K8s::Named(path)) if is_opaque(path) => {
                self.is_text(own)
                    || matches!(
                        own,
                        Type::Timestamp | Type::IntOrString | Type::I32 | Type::I64
                    )
            }
            (own, K8s::Named(_)) => self.shape(own).is_some_and(Shape::is_struct),
            (own, theirs) => {
                *theirs == K8s::String && (self.is_text(own) || *own == Type::Timestamp)
            }
        }
    }

    /// Whether every value of `own` fits into `theirs`.
    fn fits(&self, own: &Type, theirs: &K8s) -> bool {
        match (own, theirs, self.shape(own)) {
            (Type::Bool, K8s::Bool, _)
            | (Type::I32, K8s::I32, _)
            | (Type::I32 | Type::I64, K8s::I64, _) => true,
            (Type::List(own), K8s::List(theirs), _) | (Type::Map(own), K8s::Map(theirs), _) => {
                self.fits(own, theirs)
            }
            (Type::K8s(own), K8s::Named(theirs), _) => own == theirs,
            (
                _,
                K8s::Named(path),
                Some(Shape::Struct {
                    members,
                    rest: None,
                }),
            ) => {
                let shape = self.target.shape(path);
                let has_place = |member: &Member| {
                    (shape.lasting_field(member.wire, &self.target.versions))
                        .is_some_and(|ty| self.fits(&member.ty, ty))
                };
                let is_supplied = |field: &target::Field| {
                    field.presence != target::Presence::Required
                        || members.iter().any(|member| {
                            member.wire == field.wire && member.presence == Presence::Required
                        })
                };
                shape.form == target::Form::Struct
                    && members.iter().all(has_place)
                    && shape.fields_in_any(&self.target.versions).all(is_supplied)
            }
            _ => *theirs == K8s::String && self.is_text(own),
        }
    }

    /// Whether `own` takes every value of `theirs`.
    fn takes(&self, own: &Type, theirs: &K8s) -> bool {
        match (own.non_null(), theirs, self.shape(own.non_null())) {
            (Type::Json, ..) | (Type::Bool, K8s::Bool, _) => true,
            (Type::I32, K8s::I32, _) | (Type::I64, K8s::I32 | K8s::I64, _) => true,
            (Type::List(own), K8s::List(theirs), _) | (Type::Map(own), K8s::Map(theirs), _) => {
                self.takes(own, theirs)
            }
            (Type::K8s(own), K8s::Named(theirs), _) => own == theirs,
            (Type::Timestamp, K8s::Named(path), _) => type_name(path) == "Time",
            (Type::IntOrString, K8s::Named(path), _) => type_name(path) == "IntOrString",
            (_, K8s::Named(path), Some(Shape::Struct { members, rest })) => {
                let shape = self.target.shape(path);
                let has_place = |field: &target::Field| match members
                    .iter()
                    .find(|member| member.wire == field.wire)
                {
                    Some(member) => self.takes(&member.ty, &field.ty),
                    None => rest
                        .as_ref()
                        .is_some_and(|map| *map == Type::Map(Box::new(Type::Json))),
                };
                let is_supplied = |member: &Member| {
                    let is_there = |field: &target::Field| {
                        field.wire == member.wire && field.presence != target::Presence::Optional
                    };
                    member.presence != Presence::Required
                        || self
                            .target
                            .versions
                            .clone()
                            .all(|minor| shape.fields_in(minor).any(is_there))
                };
                shape.form == target::Form::Struct
                    && shape.fields_in_any(&self.target.versions).all(has_place)
                    && members.iter().all(is_supplied)
            }
            (own, theirs, _) => *theirs == K8s::String && self.is_text(own),
        }
    }
}

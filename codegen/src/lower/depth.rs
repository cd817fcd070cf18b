//! Warns of a kind that is too deep for rustc's default `recursion_limit`.
//!
//! To prove `Send`, rustc takes a step for each type on the way down, those inside `Vec` included.
//! The limit that counts is that of the crate which asks, so the output cannot raise it.

use std::collections::HashMap;

use super::arena::{Arena, Id, Type};
use super::k8s_in_use;
use super::place::Subject;
use crate::model::Presence;
use crate::report::Report;
use crate::target::Target;

const DEFAULT_LIMIT: usize = 128;
/// For the types at the bottom, and the futures and clients that a program puts on top.
const MARGIN: usize = 24;

pub(super) fn check(
    subjects: &[Subject],
    roots: &[Id],
    arena: &Arena,
    target: &Target,
    report: &mut Report,
) {
    let mut depths = Depths {
        arena,
        target,
        known: HashMap::new(),
    };
    for (subject, root) in subjects.iter().zip(roots) {
        let needed = depths.of(&Type::Local(*root)) + MARGIN;
        if needed > DEFAULT_LIMIT {
            report
                .warnings
                .push(subject.version.origin.diagnostic(format!(
                    "{} is nested so deeply that rustc may overflow on it; put \
                 `#![recursion_limit = \"{}\"]` at the top of each crate that uses it",
                    subject.crd.kind(),
                    needed.next_power_of_two()
                )));
        }
    }
}

struct Depths<'a> {
    arena: &'a Arena<'a>,
    target: &'a Target,
    known: HashMap<Type, usize>,
}

impl Depths<'_> {
    fn of(&mut self, ty: &Type) -> usize {
        match ty {
            Type::Nullable(inner) => 1 + self.of(inner),
            Type::Boxed(inner) => 2 + self.of(inner),
            Type::List(item) => 3 + self.of(item),
            Type::Map(value) => 5 + self.of(value),
            _ if self.known.contains_key(ty) => self.known[ty],
            Type::Local(id) => {
                let shape = &self.arena.node(*id).shape;
                let members = shape.members().iter();
                let members = members
                    .map(|member| (member.ty.clone(), member.presence == Presence::Optional));
                self.of_struct(
                    ty,
                    members.chain(shape.rest().map(|rest| (rest.clone(), false))),
                )
            }
            Type::K8s(path) => {
                let fields = self.target.shape(path).fields.iter();
                self.of_struct(ty, fields.map(|field| (k8s_in_use::ty(&field.ty), true)))
            }
            _ => 0,
        }
    }

    /// Each field comes with whether it is an `Option`.
    fn of_struct(&mut self, ty: &Type, fields: impl Iterator<Item = (Type, bool)>) -> usize {
        // rustc stops at a type that holds itself.
        self.known.insert(ty.clone(), 0);
        let deepest = fields
            .map(|(ty, is_optional)| self.of(&ty) + usize::from(is_optional))
            .max();
        let depth = 1 + deepest.unwrap_or(0);
        self.known.insert(ty.clone(), depth);
        depth
    }
}

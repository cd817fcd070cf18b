//! Decides which of the requested derives each type gets.

use std::collections::BTreeSet;

use super::arena::{Arena, Id, Type};
use super::context::{Context, Findings};
use super::default;
use super::derive_name::Derive;
use super::rules::Rule;
use crate::sorting;

impl Derive {
    /// Whether `ty` has it, or can get it. A replaced type is the user's to fit.
    fn fits(&self, ty: &Type, arena: &Arena) -> bool {
        match (self, ty) {
            (Self::JsonSchema, _) | (_, Type::Bool | Type::I32 | Type::I64 | Type::Replaced(_)) => {
                true
            }
            (_, Type::Nullable(inner)) => self.fits(inner, arena),
            (_, Type::Local(id)) => arena
                .node(*id)
                .allows(self, || self.obstacle(*id, arena).is_none()),
            (Self::Copy | Self::PartialOrd, Type::F64) => true,
            (Self::Copy, _) | (_, Type::F64 | Type::K8s(_)) => false,
            (_, Type::Own | Type::Boxed(_)) => true,
            (_, Type::List(inner) | Type::Map(inner)) => self.fits(inner, arena),
            (Self::PartialOrd | Self::Ord, ty) => *ty == Type::String,
            _ => true,
        }
    }

    /// Why the type cannot have it.
    fn obstacle(&self, id: Id, arena: &Arena) -> Option<String> {
        let shape = &arena.node(id).shape;
        if *self == Self::Copy && !shape.is_struct() {
            return Some("it keeps an unknown value as a String".to_owned());
        }
        let members = shape
            .members()
            .iter()
            .map(|member| (member.wire, &member.ty));
        let mut fields = members.chain(shape.rest().map(|ty| ("additional_fields", ty)));
        let (wire, _) = fields.find(|(_, ty)| self.spreads() && !self.fits(ty, arena))?;
        Some(format!("the type of `{wire}` does not have it"))
    }
}

/// Fills in each node's derives.
pub(super) fn settle(arena: &mut Arena, context: &Context, findings: &mut Findings) {
    // A type comes after those inside it, so going backwards hands derives inwards.
    for id in arena.ids().rev() {
        let node = arena.node(id);
        let has_default = default::is_derivable(&node.shape, arena, &context.target);
        let mut derives: BTreeSet<_> =
            sorting::ordered([Derive::Clone, Derive::Debug, Derive::PartialEq]);
        derives.extend(has_default.then_some(Derive::Default));
        derives.extend((!node.shape.is_struct()).then_some(Derive::Eq));
        derives.extend(node.derives.iter().cloned());
        for &index in &node.rules {
            let rule: &Rule = &context.rules[index];
            for derive in &rule.derives {
                let obstacle = match derive {
                    Derive::Default if !has_default => {
                        Some("it needs a value that has no default".to_owned())
                    }
                    _ => derive.obstacle(id, arena),
                };
                let name = derive.path().unwrap_or_default();
                match obstacle {
                    None => {
                        derives.insert(derive.clone());
                        findings.applied_derives.insert((index, derive.clone()));
                    }
                    Some(cause) if rule.is_for_one_type() => {
                        findings.report.errors.push(
                            rule.given
                                .diagnostic(format!("this type cannot derive {name}: {cause}; take the derive out of the rule")),
                        );
                    }
                    Some(_) => {}
                }
            }
        }
        if derives.contains(&Derive::Ord) {
            derives.extend([Derive::Eq, Derive::PartialOrd]);
        }
        for child in node.shape.children().collect::<Vec<_>>() {
            arena
                .node_mut(child)
                .derives
                .extend(derives.iter().filter(|derive| derive.spreads()).cloned());
        }
        arena.node_mut(id).derives = derives;
    }
}

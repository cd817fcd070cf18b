//! Finds a field by its group, version, kind and path, through shared and reused types.

#![cfg_attr(not(test), expect(dead_code, reason = "no command reads it yet"))]

use crd2rs_schema::{FieldPath, Segment};

use super::item::{Field, Item, Module, Struct};
use super::kind::Kind;
use super::tree::{Group, Model};
use super::ty::Type;

pub(crate) struct Found<'a> {
    /// The last field on the path.
    pub field: &'a Field,
    /// The type at the path's end, which may be inside the field's list or map.
    pub ty: &'a Type,
    /// Each name that the kind's module has for the generated type inside `ty`.
    pub names: Vec<&'a Item>,
}

impl Model {
    /// `group` is `core` for the group without a name.
    pub fn field(
        &self,
        group: &str,
        version: &str,
        kind: &str,
        path: &FieldPath,
    ) -> Option<Found<'_>> {
        let group = self.groups.iter().find(|own| own.name == group)?;
        let kind = (group.kinds()).find(|own| own.version == version && own.name == kind)?;
        // A field's type has its name from the module that defines the field's struct.
        let mut module = &kind.items[..];
        let mut at: Option<(&Field, &Type)> = None;
        for segment in path.segments() {
            let outer = at.map(|(field, ty)| (field, ty.non_null()));
            if let (Some((field, Type::List(inner))), Segment::Items | Segment::Index(_))
            | (Some((field, Type::Map(inner))), Segment::Values | Segment::Key(_)) =
                (outer, segment)
            {
                at = Some((field, inner));
                continue;
            }
            let owner = match outer {
                None => &kind.root,
                Some((_, Type::K8s(path))) => self.reused(path)?.lasting.as_ref()?,
                Some((_, Type::Local(local))) => {
                    let (home, item) = group.definition(module, &local.name)?;
                    module = home;
                    item.as_struct()?
                }
                Some(_) => return None,
            };
            at = Some(owner.step(segment)?);
        }
        let (field, ty) = at?;
        let names = match ty.leaf() {
            Type::Local(local) => group.names(kind, group.definition(module, &local.name)?.1),
            _ => Vec::new(),
        };
        Some(Found { field, ty, names })
    }
}

impl Group {
    /// The type that the module with these items calls `name`, and the module that defines it.
    pub fn definition<'a>(
        &'a self,
        module: &'a [Item],
        name: &str,
    ) -> Option<(&'a [Item], &'a Item)> {
        match module.iter().find(|item| item.name() == name)? {
            Item::Renamed { home, .. } => {
                let items = match &home.module {
                    Module::Shared(_) => &self.shared.as_ref()?.items,
                    Module::Kind { version, kind } => {
                        let is_home =
                            |own: &&Kind| own.version_module == *version && own.module == *kind;
                        &self.kinds().find(is_home)?.items
                    }
                };
                self.definition(items, &home.local.name)
            }
            item => Some((module, item)),
        }
    }

    fn names<'a>(&'a self, kind: &'a Kind, definition: &Item) -> Vec<&'a Item> {
        let leads_there = |item: &&Item| {
            (self.definition(&kind.items, item.name()))
                .is_some_and(|(_, own)| std::ptr::eq(own, definition))
        };
        kind.items.iter().filter(leads_there).collect()
    }
}

impl Struct {
    fn step(&self, segment: &Segment) -> Option<(&Field, &Type)> {
        match (segment, &self.rest) {
            (Segment::Field(wire), _) => {
                let field = self.fields.iter().find(|field| field.wire == *wire)?;
                Some((field, &field.ty))
            }
            (
                Segment::Values | Segment::Key(_),
                Some(
                    rest @ Field {
                        ty: Type::Map(value),
                        ..
                    },
                ),
            ) => Some((rest, value)),
            _ => None,
        }
    }
}

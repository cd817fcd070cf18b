//! Where one kind uses each generated type.

use std::collections::{HashMap, HashSet, VecDeque};

use crd2rs_schema::{Form, Schema};

use super::{authors, singular};
use crate::lower::arena::{Arena, Id, Type};
use crate::lower::ident;
use crate::settings::lock;

/// A struct's field, by its index. The map of the rest comes last.
pub(in crate::lower) type Slot = (Id, usize);

/// A field whose type is generated, or is a list or a map of such a type.
pub(in crate::lower) struct Use<'a> {
    pub slot: Slot,
    pub id: Id,
    /// The first path that reaches it.
    pub path: Vec<&'a str>,
    /// Whether the type is inside a list or a map.
    pub is_item: bool,
    /// The name with which the type's description starts.
    pub by_authors: Option<&'a str>,
    /// `Spec` or `Status`.
    pub fixed: Option<String>,
}

impl Use<'_> {
    /// The path as parts of a name. For an item, the last part is singular.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::from_iter(self.path.iter().map(|wire| ident::camel(wire)));
        if let Some(last) = words.last_mut().filter(|_| self.is_item) {
            *last = singular::of(last);
        }
        words
    }
}

/// Each field with a generated type: its index, its wire name unless it is the rest, and that type.
fn children<'a, 'n>(
    id: Id,
    arena: &'n Arena<'a>,
) -> impl Iterator<Item = (usize, Option<&'a str>, &'n Type, Id)> {
    let all = arena.node(id).shape.fields().enumerate();
    all.filter_map(|(index, (wire, ty))| match ty.leaf() {
        Type::Local(child) => Some((index, wire, ty, *child)),
        _ => None,
    })
}

/// Shallowest first. A shape's fields are listed once, by the first path that reaches it.
pub(super) fn of_kind<'a>(root: Id, schema: Schema<'a>, arena: &Arena<'a>) -> Vec<Use<'a>> {
    let (mut uses, mut seen) = (Vec::new(), HashSet::new());
    let mut queue = VecDeque::from([(root, schema, Vec::new())]);
    while let Some((parent, schema, parent_path)) = queue.pop_front() {
        for (index, wire, ty, id) in children(parent, arena) {
            let field = wire.map_or(schema.undeclared(), |wire| schema.property(wire));
            let schema = innermost(field.unwrap_or_else(Schema::anything));
            let wire = wire.unwrap_or("additionalFields");
            let path = [&parent_path[..], &[wire]].concat();
            let is_item = !matches!(ty.non_null(), Type::Local(_));
            let is_fixed = parent == root && !is_item && matches!(wire, "spec" | "status");
            if seen.insert(id) {
                queue.push_back((id, schema, path.clone()));
            }
            uses.push(Use {
                slot: (parent, index),
                id,
                path,
                is_item,
                by_authors: schema
                    .description()
                    .and_then(|text| authors::name(text, wire, is_item)),
                fixed: is_fixed.then(|| ident::camel(wire)),
            });
        }
    }
    uses
}

fn innermost(schema: Schema) -> Schema {
    match schema.form() {
        Form::List(inner) | Form::Map(inner) => innermost(inner),
        _ => schema,
    }
}

/// Every path to a generated type as the lock spells it, with the index of its use. Shallowest first.
pub(super) fn all_fields(root: Id, uses: &[Use], arena: &Arena) -> Vec<(String, usize)> {
    let by_slot: HashMap<_, _> = uses.iter().map(|one| one.slot).zip(0_usize..).collect();
    let inside = |parent: Id, key: &str| {
        let field = |(index, wire, _, _)| (lock::field_key(key, wire), by_slot[&(parent, index)]);
        Vec::from_iter(children(parent, arena).map(field))
    };
    let (mut fields, mut next) = (inside(root, ""), 0_usize);
    while let Some((key, index)) = fields.get(next) {
        fields.extend(inside(uses[*index].id, key));
        next += 1;
    }
    fields
}

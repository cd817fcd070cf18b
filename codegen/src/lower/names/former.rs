//! The locked names whose field is still there, but no longer needs a type of its own.

use std::collections::HashMap;

use crate::lower::arena::{Arena, Id, Type};
use crate::lower::reserved::RESERVED;
use crate::settings::lock::{self, Claims};

/// A name, and the type that its field has now.
pub(in crate::lower) type Former = (String, Type);

/// `fields` is called only if some name is unused.
pub(super) fn among<'n>(
    claims: Option<&Claims>,
    is_used: impl Fn(&str) -> bool,
    fields: impl FnOnce() -> HashMap<String, &'n Type>,
) -> Vec<Former> {
    let claims = claims.into_iter().flatten();
    let unused =
        Vec::from_iter(claims.filter(|(name, _)| !is_used(name) && !RESERVED.contains(&&***name)));
    if unused.is_empty() {
        return Vec::new();
    }
    let types = fields();
    let former = |(name, fields): (&String, &Vec<String>)| {
        let ty = fields.iter().find_map(|field| types.get(field))?;
        Some((name.clone(), (*ty).clone()))
    };
    unused.into_iter().filter_map(former).collect()
}

/// The fields of `owners` that have no generated type, each with the type inside its lists and maps.
pub(super) fn plain_fields<'k, 'n>(
    owners: impl Iterator<Item = (&'k str, Id)>,
    arena: &'n Arena,
) -> Vec<(String, &'n Type)> {
    let mut fields = Vec::new();
    for (parent, id) in owners {
        for (wire, ty) in arena.node(id).shape.fields() {
            if !matches!(ty.leaf(), Type::Local(_) | Type::Own) {
                fields.push((lock::field_key(parent, wire), ty.leaf()));
            }
        }
    }
    fields
}

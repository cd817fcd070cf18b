//! Carries the names of fields and variants from the lock, and every name back to it.

use std::collections::HashMap;

use super::arena::Id;
use super::context::Context;
use super::names::{KindNames, SharedNames, members};
use super::types::Types;
use crate::settings::lock::{Lock, Members};

/// Each name in the kind's module, the root's too.
fn all<'n>(kind: &'n KindNames) -> impl Iterator<Item = (&'n str, Id)> {
    let nested = kind.all().into_iter().map(|name| (name.name, name.id));
    [(&*kind.root_name, kind.root)].into_iter().chain(nested)
}

/// What the lock says of each type, under any of its names.
pub(super) fn locked_members(kinds: &[KindNames], context: &Context) -> HashMap<Id, Members> {
    let mut locked: HashMap<_, Members> = HashMap::new();
    for (kind, entry) in kinds
        .iter()
        .filter_map(|kind| Some((kind, context.entry(kind.subject)?)))
    {
        for (name, id) in all(kind) {
            for (wire, ident) in entry.members.get(name).into_iter().flatten() {
                locked
                    .entry(id)
                    .or_default()
                    .entry(wire.clone())
                    .or_insert_with(|| ident.clone());
            }
        }
    }
    locked
}

pub(super) fn names(
    kinds: &[KindNames],
    shared: &SharedNames,
    types: &Types,
    old: &Lock,
    new: &mut Lock,
) {
    for kind in kinds {
        let before = types.context.entry(kind.subject);
        let entry = new.kinds.entry(kind.subject.lock_key()).or_default();
        entry.types = kind.claims(before.map(|before| &before.types));
        entry.members = before
            .map(|before| before.members.clone())
            .unwrap_or_default();

        let mut by_type: HashMap<_, Vec<_>> = HashMap::new();
        all(kind).for_each(|(name, id)| by_type.entry(id).or_default().push(name));
        for (id, mut names) in by_type {
            let record = members::record(&types.arena.node(id).shape, types.locked_members(id));
            // One table will do, unless a type that splits off could not work its names out again.
            if !members::is_irregular(&record) {
                let first = names[0];
                names.retain(|name| entry.members.contains_key(*name));
                names.extend(names.is_empty().then_some(first));
            }
            for name in names.into_iter().filter(|_| !record.is_empty()) {
                entry.members.insert(name.to_owned(), record.clone());
            }
        }
    }
    let group = kinds[0].subject.crd.group();
    new.shared.insert(
        group.to_owned(),
        shared.claims(kinds, old.shared.get(group)),
    );
}

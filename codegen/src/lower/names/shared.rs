//! The names in a group's module `shared`, which defines the types that several kinds use.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::former::{self, Former};
use super::kind::KindNames;
use super::owners::Owners;
use super::pins;
use super::shared_choice::{self, KindUse};
use crate::lower::arena::{Arena, Id};
use crate::lower::context::Context;
use crate::lower::rules::Rule;
use crate::report::Report;
use crate::settings::lock::Claims;

#[derive(Default)]
pub(in crate::lower) struct SharedNames {
    /// Each type's names. It is defined with the first, and only a lock gives it more.
    pub names: BTreeMap<Id, Vec<String>>,
    pub former: Vec<Former>,
}

impl SharedNames {
    pub fn new(
        kinds: &[KindNames],
        old: Option<&Claims>,
        arena: &Arena,
        context: &Context,
        report: &mut Report,
    ) -> Self {
        let mut uses: BTreeMap<Id, Vec<KindUse>> = BTreeMap::new();
        for kind in kinds {
            for one in KindUse::all(kind) {
                uses.entry(one.id).or_default().push(one);
            }
        }
        let (mut shared, mut owners) = (Self::default(), Owners::new());
        let pinned = pins::among(
            uses.keys().copied(),
            "",
            Rule::shared_name,
            (arena, &context.rules),
            report,
        );
        for (id, name) in &pinned {
            owners.force(name, *id);
            shared.names.insert(*id, vec![(*name).to_owned()]);
        }
        let types = types_by_field(kinds);
        for (name, fields) in old.into_iter().flatten() {
            let first = fields.iter().find_map(|field| types.get(field));
            if let Some(id) = first.filter(|id| owners.give(name, **id)) {
                let names = shared.names.entry(*id).or_default();
                names.extend((!names.contains(name)).then(|| name.clone()));
            }
            owners.reserve(name);
        }
        owners.guard();

        // A type comes after those inside it, which have to be where it is.
        for (id, uses) in uses.iter().rev() {
            if shared.names.contains_key(id) || uses.iter().any(|one| one.kind != uses[0].kind) {
                for id in arena.node(*id).shape.children().chain([*id]) {
                    shared.names.entry(id).or_default();
                }
            }
        }
        let open = (shared.names.iter_mut()).filter(|(id, _)| !pinned.contains_key(id));
        shared_choice::name(
            open.map(|(id, names)| (&uses[id][..], names)).collect(),
            &mut owners,
        );
        let plain_fields = |kind: &KindNames| {
            let (prefix, fields) = (prefix(kind), former::plain_fields(kind.places(), arena));
            (fields.into_iter()).map(move |(field, ty)| (format!("{prefix}{field}"), ty))
        };
        shared.former = former::among(
            old,
            |name| owners.is_given(name),
            || kinds.iter().flat_map(plain_fields).collect(),
        );
        shared
    }

    /// `old`, brought up to date for these kinds. Each has one field under a name.
    pub fn claims(&self, kinds: &[KindNames], old: Option<&Claims>) -> Claims {
        let mut fields: HashMap<Id, Vec<String>> = HashMap::new();
        for kind in kinds {
            let mut seen = HashSet::new();
            for (field, index) in &kind.fields {
                let id = kind.uses[*index].id;
                if seen.insert(id) {
                    fields.entry(id).or_default().push(prefix(kind) + field);
                }
            }
        }
        let (types, own) = (
            types_by_field(kinds),
            HashSet::<_>::from_iter(kinds.iter().map(prefix)),
        );
        let mut claims = old.cloned().unwrap_or_default();
        for (id, names) in &self.names {
            for name in names {
                let listed = claims.entry(name.clone()).or_default();
                listed.retain(|field| {
                    !own.contains(prefix_of(field)) || types.get(field) == Some(id)
                });
                let known =
                    HashSet::<_>::from_iter(listed.iter().map(|field| prefix_of(field).to_owned()));
                let new = fields.get(id).into_iter().flatten();
                listed.extend(
                    new.filter(|field| !known.contains(prefix_of(field)))
                        .cloned(),
                );
            }
        }
        claims
    }
}

fn prefix(kind: &KindNames) -> String {
    format!(
        "{}/{}/",
        kind.subject.version.name(),
        kind.subject.crd.kind()
    )
}

fn prefix_of(field: &str) -> &str {
    field
        .match_indices('/')
        .nth(1)
        .map_or(field, |(index, _)| &field[..=index])
}

fn types_by_field(kinds: &[KindNames]) -> HashMap<String, Id> {
    let mut types = HashMap::new();
    for kind in kinds {
        let prefix = prefix(kind);
        types.extend(
            (kind.fields.iter())
                .map(|(field, index)| (format!("{prefix}{field}"), kind.uses[*index].id)),
        );
    }
    types
}

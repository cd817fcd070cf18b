//! The names in a group's module `shared`, which defines the types that several kinds use.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::former::{self, Former};
use super::kind::KindNames;
use super::owners::Owners;
use super::uses::Use;
use super::{first_release, pins};
use crate::lower::arena::{Arena, Id, Shape};
use crate::lower::context::Context;
use crate::lower::ident;
use crate::lower::reserved::MAX_LENGTH;
use crate::lower::rules::Rule;
use crate::report::Report;
use crate::settings::lock::Claims;

/// How many fields or values a name may list.
const LISTED: usize = 3;

#[derive(Default)]
pub(in crate::lower) struct SharedNames {
    /// Each type's names. It is defined with the first.
    pub names: BTreeMap<Id, Vec<String>>,
    pub former: Vec<Former>,
}

/// A use, with the name of its kind.
type KindUse<'n> = (&'n str, &'n Use<'n>);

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
            for one in &kind.uses {
                uses.entry(one.id)
                    .or_default()
                    .push((kind.subject.crd.kind(), one));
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
            if shared.names.contains_key(id) || uses.iter().any(|(kind, _)| *kind != uses[0].0) {
                for id in arena.node(*id).shape.children().chain([*id]) {
                    shared.names.entry(id).or_default();
                }
            }
        }
        // The shallowest choose first.
        let mut order = Vec::from_iter(
            shared
                .names
                .keys()
                .copied()
                .filter(|id| !pinned.contains_key(id)),
        );
        order.sort_by_cached_key(|id| uses[id].iter().map(|(_, one)| one.path.len()).min());
        for id in order {
            let names = shared.names.entry(id).or_default();
            let name = choose(
                id,
                candidates(&uses[&id], &arena.node(id).shape),
                names,
                &mut owners,
            );
            names.retain(|known| *known != name);
            names.insert(0, name);
        }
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

fn choose(id: Id, candidates: Vec<String>, known: &[String], owners: &mut Owners) -> String {
    let stem = first_release::stem(&candidates[..1]);
    let is_numbered = |name: &&String| {
        name.trim_end_matches(|c: char| c.is_ascii_digit())
            .starts_with(&stem)
    };
    // A name that it has comes first, so that it gains none while the lock's still suits it.
    let kept = candidates
        .iter()
        .find(|name| known.contains(name))
        .or_else(|| known.iter().find(is_numbered));
    let found = kept.or_else(|| candidates.iter().find(|name| owners.offer(name, id)));
    found.cloned().unwrap_or_else(|| owners.number(&stem, id))
}

/// Names that suit every use, best first. There is at least one.
fn candidates(uses: &[KindUse], shape: &Shape) -> Vec<String> {
    let by_authors = authors_name(uses);
    let paths = Vec::from_iter(uses.iter().map(|(kind, one)| match &one.fixed {
        Some(part) => vec![ident::camel(kind).trim_end_matches(&**part).to_owned() + part],
        None => one.words(),
    }));
    let spellings = uses.iter().zip(&paths).map(|((_, one), path)| {
        Vec::from_iter(
            one.by_authors
                .into_iter()
                .chain(path.last().map(String::as_str)),
        )
    });
    let common = common_end(&Vec::from_iter(spellings));
    let is_whole = |name: &str| {
        let mut all = uses.iter().zip(&paths);
        name[1..].contains(char::is_uppercase)
            || all.all(|((_, one), path)| {
                one.by_authors == Some(name) || path.last().is_some_and(|last| last == name)
            })
    };

    let mut names = Vec::from_iter(by_authors.map(str::to_owned));
    names.extend(common.filter(|name| is_whole(name)).map(str::to_owned));
    let shared_steps = (1..=paths[0].len()).take_while(|count| {
        paths
            .iter()
            .all(|path| path.ends_with(&paths[0][paths[0].len() - count..]))
    });
    names.extend(first_release::ends(&paths[0]).take(shared_steps.count()));
    names.push(by_contents(shape, by_authors.or(common)));
    names
}

/// The name in an item's description, which is the type's own, if it holds for every kind.
fn authors_name<'n>(uses: &[KindUse<'n>]) -> Option<&'n str> {
    let described = |one: &Use<'n>| one.by_authors.filter(|_| one.is_item);
    let name = uses.iter().find_map(|(_, one)| described(one))?;
    let agreeing = || uses.iter().filter(|(_, one)| described(one) == Some(name));
    let mut kinds = HashSet::<_>::from_iter(agreeing().map(|(kind, _)| *kind));
    // Large CRDs often leave out descriptions, so the same field in another kind counts too.
    if !uses.iter().any(|(kind, _)| name.starts_with(kind)) {
        let fields = HashSet::<_>::from_iter(agreeing().map(|(_, one)| one.words().pop()));
        let is_alike =
            |one: &Use<'n>| described(one).is_none() && fields.contains(&one.words().pop());
        kinds.extend(
            uses.iter()
                .filter(|(_, one)| is_alike(one))
                .map(|(kind, _)| *kind),
        );
    }
    uses.iter()
        .all(|(kind, _)| kinds.contains(kind))
        .then_some(name)
}

/// The longest run of whole words with which some spelling of each use ends.
fn common_end<'n>(spellings: &[Vec<&'n str>]) -> Option<&'n str> {
    let ends = spellings[0]
        .iter()
        .flat_map(|name| word_starts(name).map(|start| &name[start..]));
    let ends_with = |name: &str, end: &str| {
        word_starts(name).any(|start| name[start..].eq_ignore_ascii_case(end))
    };
    let is_common = |end: &&str| {
        spellings
            .iter()
            .all(|names| names.iter().any(|name| ends_with(name, end)))
    };
    ends.filter(is_common)
        .min_by_key(|end| std::cmp::Reverse(end.len()))
}

/// `HTTPRouteRule` has words at `H`, `Ro` and `Ru`.
fn word_starts(name: &str) -> impl Iterator<Item = usize> {
    let bytes = name.as_bytes();
    (0..bytes.len()).filter(|&index| {
        bytes[index].is_ascii_uppercase()
            && (index == 0
                || !bytes[index - 1].is_ascii_uppercase()
                || bytes.get(index + 1).is_some_and(u8::is_ascii_lowercase))
    })
}

/// `KeyNameRef` or `KeyNameFields` for a struct, and `AllowOrDeny` for an enum.
fn by_contents(shape: &Shape, ending: Option<&str>) -> String {
    let (mut name, usual) = match shape {
        Shape::Enum(values) => {
            let values = values
                .iter()
                .take(LISTED)
                .map(|value| ident::variant(value).replace('_', ""));
            (Vec::from_iter(values).join("Or"), "")
        }
        Shape::Struct { members, rest } => {
            let fields = members
                .iter()
                .take(LISTED)
                .map(|member| ident::camel(member.wire));
            let unnamed = if rest.is_some() { "Any" } else { "No" };
            (
                Some(String::from_iter(fields))
                    .filter(|name| !name.is_empty())
                    .unwrap_or(unnamed.into()),
                "Fields",
            )
        }
    };
    let ending = ending.unwrap_or(usual);
    name.truncate(MAX_LENGTH.saturating_sub(ending.len() + "N999".len()));
    first_release::stem(&[name + ending])
}

//! Names a shared type after its uses.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::by_path;
use super::kind::KindNames;
use super::owners::Owners;
use super::uses::Use;
use crate::lower::arena::Id;
use crate::sorting;

/// One kind's use of a type, with what could go into the type's name.
pub(super) struct KindUse<'n> {
    pub id: Id,
    pub kind: &'n str,
    /// The kind, as the start of a type's name.
    root_name: &'n str,
    /// The use's path as words of a name.
    words: Vec<String>,
    /// The word for the struct that has the field, unless that is a root, a spec or a status.
    parent: Option<String>,
    by_authors: Option<&'n str>,
    is_item: bool,
}

impl<'n> KindUse<'n> {
    pub fn all(kind: &'n KindNames) -> impl Iterator<Item = Self> {
        // Reversed, so that the shallowest use of each type stays.
        let firsts =
            HashMap::<Id, &Use>::from_iter(kind.uses.iter().rev().map(|one| (one.id, one)));
        kind.uses.iter().map(move |one| {
            let parent = firsts.get(&one.slot.0).filter(|it| it.fixed.is_none());
            Self {
                id: one.id,
                kind: kind.subject.crd.kind(),
                root_name: &kind.root_name,
                words: one.words(),
                parent: parent.and_then(|parent| parent.words().pop()),
                by_authors: one.by_authors,
                is_item: one.is_item,
            }
        })
    }

    /// The field's name, in the singular for an item.
    fn word(&self) -> &str {
        self.words.last().map_or("", String::as_str)
    }

    fn calls_it(&self, name: &str) -> bool {
        self.by_authors == Some(name) || self.word() == name
    }
}

/// Where a name comes from, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// An item's description is that of its type.
    DescribedItem,
    /// A field's description may start with the name of the field instead.
    DescribedField,
    FieldName,
}

/// The name that a type would have if no other wanted it.
fn wish<'u>(uses: &'u [KindUse]) -> (Evidence, &'u str) {
    let described = |is_item| {
        let alike = uses.iter().filter(|one| one.is_item == is_item);
        commonest(alike.filter_map(|one| one.by_authors)).next()
    };
    match (described(true), described(false)) {
        (Some(name), _) => (Evidence::DescribedItem, name),
        (_, Some(name)) => (Evidence::DescribedField, name),
        _ => {
            let word = commonest(uses.iter().map(KindUse::word)).next();
            (Evidence::FieldName, word.unwrap_or_default())
        }
    }
}

/// Each word once, the commonest first. Of two that are as common, the shorter says less that is
/// untrue of the other's uses.
fn commonest<'w>(words: impl Iterator<Item = &'w str>) -> impl Iterator<Item = &'w str> {
    let mut counts = HashMap::<_, usize>::new();
    words.for_each(|word| *counts.entry(word).or_default() += 1);
    let mut ranked = Vec::from_iter(counts);
    sorting::by_key(&mut ranked, |&(word, count)| {
        (Reverse(count), word.len(), word)
    });
    ranked.into_iter().map(|(word, _)| word)
}

/// The wished name after a parent's, a kind's, or more of the path. The best comes first.
fn qualified<'u>(wished: &'u str, uses: &'u [KindUse]) -> impl Iterator<Item = String> {
    let callers = move || uses.iter().filter(move |one| one.calls_it(wished));
    let owners = callers().map(|one| one.parent.as_deref().unwrap_or(one.root_name));
    let kinds = callers().map(|one| one.root_name);
    let near = commonest(owners).chain(commonest(kinds)).map(str::to_owned);
    let far = callers().flat_map(|one| {
        let parents = &one.words[..one.words.len() - 1];
        let with_kind = |end: String| format!("{}{end}", one.root_name);
        by_path::ends(parents).chain(by_path::ends(parents).map(with_kind))
    });
    near.chain(far).map(move |prefix| {
        // A `SchedulingSpec`'s spec and a `Gateway`'s `GatewayAddress` need no word twice.
        match wished.starts_with(&prefix) {
            true => wished.to_owned(),
            false => by_path::joined(&[prefix.trim_end_matches(wished), wished].map(String::from)),
        }
    })
}

/// Each type comes with its uses, and with the names that the lock has for it. Afterwards it has
/// at least one, and the best is first.
pub(super) fn name(mut types: Vec<(&[KindUse], &mut Vec<String>)>, owners: &mut Owners) {
    sorting::by_key(&mut types, |(uses, _)| {
        let (evidence, wished) = wish(uses);
        let callers = uses.iter().filter(|one| one.calls_it(wished));
        let depth = callers.clone().map(|one| one.words.len()).min();
        (evidence, Reverse(callers.count()), depth)
    });
    // Every type has its wish before any takes a longer name, which another may wish for.
    types.retain_mut(|(uses, names)| {
        let wished = by_path::joined(&[wish(uses).1.to_owned()]);
        if let Some(index) = names.iter().position(|name| *name == wished) {
            names.swap(0, index);
        } else if names.is_empty() && owners.offer(&wished, uses[0].id) {
            names.push(wished);
        }
        names.is_empty()
    });
    for (uses, names) in types {
        let (id, (_, wished)) = (uses[0].id, wish(uses));
        let found = qualified(wished, uses).find(|name| owners.offer(name, id));
        let stem = || by_path::stem(&[wished.to_owned()]);
        names.push(found.unwrap_or_else(|| owners.number(&stem(), id)));
    }
}

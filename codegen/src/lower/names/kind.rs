//! The names in one kind's module. They depend only on that kind's schema, the rules and the lock.

use std::collections::{HashMap, HashSet};

use super::former::{self, Former};
use super::owners::Owners;
use super::uses::{self, Slot, Use};
use super::{by_path, pins};
use crate::lower::arena::{Arena, Id};
use crate::lower::context::Context;
use crate::lower::ident;
use crate::lower::place::Subject;
use crate::lower::reserved;
use crate::lower::rules::Rule;
use crate::report::Report;
use crate::settings::lock::Claims;
use crate::sorting;

pub(in crate::lower) struct KindNames<'a> {
    pub subject: Subject<'a>,
    pub root: Id,
    pub root_name: String,
    pub uses: Vec<Use<'a>>,
    pub former: Vec<Former>,
    /// Every path to a use, if the run keeps a lock.
    pub(super) fields: Vec<(String, usize)>,
    /// The names of each use, in the order of `uses`.
    given: Vec<Given>,
    /// The use whose best name the type has, if this module defines it.
    own: HashMap<Id, usize>,
    by_slot: HashMap<Slot, usize>,
}

#[derive(Clone, Default)]
struct Given {
    /// The names that the module has for it.
    all: Vec<String>,
    /// Whether the lock has a name for it, so that it takes no new one.
    is_locked: bool,
    /// The name from its path, which no other type may have.
    held: Option<String>,
    /// The one that the field's type is written with.
    best: Option<String>,
    /// Whether a person chose that one.
    is_chosen: bool,
}

impl Given {
    fn add(&mut self, name: &str) {
        if !self.all.iter().any(|known| known == name) {
            self.all.push(name.to_owned());
        }
    }

    fn may_take(&self, name: &str) -> bool {
        !self.is_locked || self.all.iter().any(|known| known == name)
    }

    fn prefer(&mut self, name: &str, is_chosen: bool) {
        self.add(name);
        (self.best, self.is_chosen) = (Some(name.to_owned()), is_chosen);
    }
}

/// One name in the module.
pub(in crate::lower) struct Name<'n> {
    pub name: &'n str,
    pub id: Id,
    /// Whether only the lock keeps it, beside a better name for the same field.
    pub is_superseded: bool,
}

impl<'a> KindNames<'a> {
    pub fn new(
        subject: Subject<'a>,
        root: Id,
        arena: &Arena<'a>,
        context: &Context,
        report: &mut Report,
    ) -> Self {
        let uses = uses::of_kind(root, subject.version.schema(), arena);
        let mut names = Self {
            subject,
            root,
            root_name: reserved::root(subject.crd.kind()),
            fields: match context.lock {
                Some(_) => uses::all_fields(root, &uses, arena),
                None => Vec::new(),
            },
            given: vec![Given::default(); uses.len()],
            former: Vec::new(),
            own: HashMap::new(),
            by_slot: uses.iter().map(|one| one.slot).zip(0..).collect(),
            uses,
        };
        let mut owners = Owners::new();
        owners.reserve(&names.root_name);
        let held = names.follow_rules(&mut owners, (arena, &context.rules), report);
        if let Some(entry) = context.entry(subject) {
            names.follow_lock(&entry.types, &mut owners);
            owners.guard();
        }
        for ((one, given), name) in names.uses.iter().zip(&mut names.given).zip(held) {
            given.held = owners.give(&name, one.id).then_some(name);
        }
        owners.guard();
        names.choose(&mut owners);
        names.former = former::among(
            context.entry(subject).map(|entry| &entry.types),
            |name| owners.is_given(name) || name == names.root_name,
            || HashMap::from_iter(former::plain_fields(names.places(), arena)),
        );
        names
    }

    /// Gives the pinned and the fixed names, and returns the name that each use's path gives.
    fn follow_rules(
        &mut self,
        owners: &mut Owners,
        all: (&Arena, &[Rule]),
        report: &mut Report,
    ) -> Vec<String> {
        let ids = || self.uses.iter().map(|one| one.id);
        let renamed = pins::among(ids(), &self.root_name, Rule::rename, all, report);
        let pinned = pins::among(ids(), &self.root_name, Rule::any_name, all, report);
        for (one, given) in self.uses.iter().zip(&mut self.given) {
            if let Some(name) = pinned.get(&one.id) {
                owners.force(name, one.id);
                given.prefer(name, true);
            }
            if let Some(name) = &one.fixed {
                owners.force(name, one.id);
                given.add(name);
            }
        }
        by_path::held(&self.uses, &self.root_name, &renamed)
    }

    /// The root and each generated type, at every place, as the lock spells that.
    pub(super) fn places(&self) -> impl Iterator<Item = (&str, Id)> {
        let nested = (self.fields.iter()).map(|(key, index)| (&**key, self.uses[*index].id));
        [("", self.root)].into_iter().chain(nested)
    }

    pub(super) fn uses_by_field(&self) -> HashMap<&str, usize> {
        self.fields
            .iter()
            .map(|(key, index)| (&**key, *index))
            .collect()
    }

    fn follow_lock(&mut self, claims: &Claims, owners: &mut Owners) {
        let by_field = self.uses_by_field();
        let mut kept = Vec::new();
        for (name, fields) in claims {
            let there = fields.iter().filter_map(|field| by_field.get(&**field));
            // The first one that is there takes the name, and the others keep it if they are alike.
            kept.extend(
                there
                    .filter(|index| owners.give(name, self.uses[**index].id))
                    .map(|index| (*index, name)),
            );
            owners.reserve(name);
        }
        for (index, name) in kept {
            self.given[index].add(name);
            self.given[index].is_locked = true;
        }
    }

    /// The authors' names choose first, and among them those of items, which are the surest.
    fn choose(&mut self, owners: &mut Owners) {
        for is_item in [true, false] {
            for (one, given) in self.uses.iter().zip(&mut self.given) {
                let is_open = one.is_item == is_item && given.best.is_none();
                if let Some(name) = one
                    .by_authors
                    .filter(|name| is_open && given.may_take(name) && owners.offer(name, one.id))
                {
                    given.prefer(name, true);
                }
            }
        }
        for (one, given) in self.uses.iter().zip(&mut self.given) {
            if given.best.is_none() {
                let name = plain_name(one, given, owners);
                given.prefer(&name, false);
            }
        }
        for is_chosen in [true, false] {
            for (index, (one, given)) in self.uses.iter().zip(&self.given).enumerate() {
                if given.is_chosen == is_chosen {
                    self.own.entry(one.id).or_insert(index);
                }
            }
        }
    }

    fn best(&self, index: usize) -> &str {
        self.given[index].best.as_deref().unwrap_or_default()
    }

    /// The name with which the type of a field is written.
    pub fn at(&self, slot: Slot) -> &str {
        self.best(self.by_slot[&slot])
    }

    /// Each path to a generated type as the lock spells it, with the name of that type.
    #[cfg(feature = "cli")]
    pub fn by_field(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.fields.iter()).map(|(field, index)| (&**field, self.best(*index)))
    }

    /// The name for the type's definition, and the field that it comes from.
    pub fn own(&self, id: Id) -> (&str, String) {
        let index = self.own[&id];
        (self.best(index), self.uses[index].path.join("."))
    }

    /// Each name once, shallowest first.
    pub fn all(&self) -> Vec<Name<'_>> {
        let fixed = self.uses.iter().filter_map(|one| one.fixed.as_deref());
        let shown: HashSet<_> = (0..self.uses.len())
            .map(|index| self.best(index))
            .chain(fixed)
            .collect();
        let (mut names, mut seen) = (Vec::new(), HashSet::new());
        for (one, given) in self.uses.iter().zip(&self.given) {
            // A name has one place in the file, whichever of the fields with that type takes it.
            let held = given
                .held
                .iter()
                .filter(|name| shown.contains(name.as_str()));
            for name in held.chain(&given.all).filter(|name| seen.insert(*name)) {
                names.push(Name {
                    name,
                    id: one.id,
                    is_superseded: !shown.contains(&**name),
                });
            }
        }
        names
    }

    /// `old`, brought up to date.
    pub fn claims(&self, old: Option<&Claims>) -> Claims {
        let mut new = Claims::new();
        for (field, index) in &self.fields {
            for name in &self.given[*index].all {
                new.entry(name.clone()).or_default().push(field.clone());
            }
        }
        for (name, before) in old.into_iter().flatten() {
            let fields = new.entry(name.clone()).or_insert_with(|| before.clone());
            let seniority: HashMap<_, _> = before.iter().zip(0..).collect();
            sorting::by_key(fields, |field| {
                seniority.get(field).copied().unwrap_or(usize::MAX)
            });
        }
        new
    }
}

/// The name of a type whose authors gave it none that is free.
fn plain_name(one: &Use, given: &Given, owners: &mut Owners) -> String {
    let words = one.words();
    let is_plural = one.path.last().map(|wire| ident::camel(wire)).as_ref() != words.last();
    // A newcomer can only make a path's name longer, so the shortest is the one in use.
    let held = given.held.iter().filter(|name| given.may_take(name));
    let shortest = (given.all.iter().chain(held)).min_by_key(|name| (name.len(), *name));
    let known = one.fixed.as_ref().or(shortest);
    let mut shortest_end =
        || by_path::ends(&words).find(|name| given.may_take(name) && owners.offer(name, one.id));
    let found = match known {
        Some(name) if !is_plural => Some(name.clone()),
        _ => shortest_end().or(known.cloned()),
    };
    found.unwrap_or_else(|| owners.number(&by_path::stem(&words), one.id))
}

//! Which type has each name in one module.

use std::collections::{HashMap, HashSet};

use crate::lower::arena::Id;
use crate::lower::face_names;
use crate::lower::reserved::{MAX_LENGTH, PRELUDE, RESERVED};

#[derive(Default)]
pub(super) struct Owners {
    /// A name without an owner is reserved.
    by_name: HashMap<String, Option<Id>>,
    /// No newcomer's Pulumi wrapper may hide one of these.
    guarded: HashSet<String>,
    numbers: HashMap<String, usize>,
}

impl Owners {
    pub fn new() -> Self {
        let mut owners = Self::default();
        RESERVED.iter().for_each(|name| owners.reserve(name));
        owners
    }

    pub fn reserve(&mut self, name: &str) {
        self.by_name.entry(name.to_owned()).or_insert(None);
    }

    pub fn force(&mut self, name: &str, id: Id) {
        self.by_name.insert(name.to_owned(), Some(id));
    }

    pub fn is_given(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(Option::is_some)
    }

    /// Guards the names so far.
    pub fn guard(&mut self) {
        self.guarded.extend(self.by_name.keys().cloned());
    }

    /// Whether the type has the name afterwards.
    pub fn give(&mut self, name: &str, id: Id) -> bool {
        if let Some(owner) = self.by_name.get(name) {
            return *owner == Some(id);
        }
        let wrappers = face_names::wrappers(name);
        let hides =
            self.guarded.contains(&wrappers.args) || self.guarded.contains(&wrappers.output);
        if !hides {
            self.force(name, id);
        }
        !hides
    }

    /// Gives a name that no lock or rule asks for, unless it is too long or is in Rust's prelude.
    pub fn offer(&mut self, name: &str, id: Id) -> bool {
        name.len() <= MAX_LENGTH && !PRELUDE.contains(&name) && self.give(name, id)
    }

    /// Gives the type `stem` with the first number that will do.
    pub fn number(&mut self, stem: &str, id: Id) -> String {
        loop {
            let number = self.numbers.entry(stem.to_owned()).or_insert(1);
            *number += 1;
            let name = format!("{stem}{number}");
            if self.give(&name, id) {
                return name;
            }
        }
    }
}

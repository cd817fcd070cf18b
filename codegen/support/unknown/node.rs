use serde_json::{Map, Value};

use super::super::parts::{each_part, form, Form};
use super::super::wire::View;
use super::hint::{self, Hint, Role};
use super::index::Index;
use super::pairing::pair;
use super::print::Print;

/// An object, a map or a list that has unknown fields at some depth.
#[derive(Clone)]
pub struct Node {
    /// Its key in the node around it.
    pub name: String,
    pub is_list: bool,
    pub fields: Map<String, Value>,
    /// The keys that the program has taken out of `fields`.
    pub taken: Vec<String>,
    /// In a list, a node for each item up to the last one that has unknown fields.
    pub inside: Vec<Node>,
    /// For a root that stands in for a result, why that could not be made.
    pub fault: Option<String>,
    /// One for each node inside, or for each item that the list had.
    prints: Vec<Print>,
    has_keys: bool,
    hints: &'static [Hint],
    /// The unions among the hints that had a known branch.
    chosen: u64,
}

impl Node {
    pub fn new(name: &str) -> Self {
        Self {
            name: String::from(name),
            is_list: false,
            fields: Map::new(),
            taken: Vec::new(),
            inside: Vec::new(),
            fault: None,
            prints: Vec::new(),
            has_keys: true,
            hints: &[],
            chosen: 0,
        }
    }

    /// The node of a field. Reading goes depth first, so one that is there already is the last.
    pub fn field(&mut self, name: &str) -> &mut Self {
        if !matches!(self.inside.as_slice(), [.., last] if *last.name == *name) {
            self.inside.push(Self::new(name));
        }
        let last = self.inside.len() - 1;
        &mut self.inside.as_mut_slice()[last]
    }

    pub fn item(&mut self, index: usize) -> &mut Self {
        self.is_list = true;
        while self.inside.len() <= index {
            self.inside.push(Self::new(""));
        }
        &mut self.inside.as_mut_slice()[index]
    }

    /// Whether `view` is still the sort of value that held these fields.
    pub fn fits(&self, view: &View<'_>) -> bool {
        match form(view) {
            Form::Single => false,
            Form::List => self.is_list,
            Form::Map | Form::Object => !self.is_list,
        }
    }

    /// Notes what the holders look like in `view`, which is at `place`.
    pub fn anchor(&mut self, view: &View<'_>, all: &'static [Hint], place: &str) {
        self.hints = hint::at(all, place);
        if self.is_list {
            self.prints = self.prints_of(view);
            self.has_keys = self.declared_keys().is_some() || has_unique_keys(&self.prints);
        } else {
            self.chosen = hint::chosen_unions(self.hints, view);
            let mut inside = self.inside.as_slice();
            while let [node, others @ ..] = inside {
                self.prints.push(Print::of_name(&node.name));
                inside = others;
            }
        }
        // Nothing has changed yet, so an item is its own partner.
        let partners = self.partners(view);
        let (inside, mut partners) = (self.inside.as_mut_slice(), partners.as_slice());
        each_part(view, &mut |key: &str, part: &View<'_>| {
            let &[partner, ref others @ ..] = partners else {
                return;
            };
            partners = others;
            if partner < inside.len() && inside[partner].fits(part) {
                inside[partner].anchor(part, all, &hint::inside(place, form(view), key));
            }
        });
    }

    /// For each part of `view`, the position of the node inside that belongs to it, if that is less
    /// than their number.
    pub fn partners(&self, view: &View<'_>) -> Vec<usize> {
        pair(&self.prints, &self.prints_of(view), self.has_keys)
    }

    /// Whether the program has set the first known branch of a union. An unknown field was the old one.
    pub fn has_left_a_branch(&self, view: &View<'_>) -> bool {
        !self.hints.is_empty() && hint::chosen_unions(self.hints, view) & !self.chosen != 0
    }

    fn declared_keys(&self) -> Option<&'static [&'static str]> {
        match self.hints {
            [Hint(_, Role::Keys, keys), ..] => Some(keys),
            _ => None,
        }
    }

    fn prints_of(&self, view: &View<'_>) -> Vec<Print> {
        let mut prints = Vec::new();
        each_part(view, &mut |key: &str, part: &View<'_>| {
            prints.push(match self.declared_keys() {
                _ if !self.is_list => Print::of_name(key),
                Some(keys) => Print::of_item(part, keys),
                None => Print::of_item(part, &["name", ""]),
            });
        });
        prints
    }
}

fn has_unique_keys(mut items: &[Print]) -> bool {
    let mut seen = Index::with_room_for(items.len());
    while let [item, others @ ..] = items {
        if item.key == 0 || seen.find(item.key).count > 0 {
            return false;
        }
        seen.add(item.key, 0);
        items = others;
    }
    true
}

use std::cell::Cell;
use std::fmt;

use serde_json::Value;

use super::unknown::Node;
use super::wire::{List, Map, Slot};

/// Where the reader is. It lives on the stack, and becomes text only for an error.
pub enum Path<'a> {
    /// A whole kind collects its unknown fields here, and a part of one does not.
    Root(Option<&'a Cell<Option<Box<Node>>>>),
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl Path<'_> {
    /// Keeps a field of the object here for which that has no place.
    #[cold]
    pub fn keep_unknown(&self, key: &str, value: Value) {
        let mut outermost = self;
        while let Path::Key(parent, _) | Path::Index(parent, _) = outermost {
            outermost = parent;
        }
        if let Path::Root(Some(found)) = outermost {
            let mut root = match found.replace(None) {
                Some(root) => root,
                None => Box::new(Node::new("")),
            };
            self.node(&mut root).fields.insert(String::from(key), value);
            found.replace(Some(root));
        }
    }

    fn node<'n>(&self, root: &'n mut Node) -> &'n mut Node {
        match *self {
            Path::Root(_) => root,
            Path::Key(parent, key) => parent.node(root).field(key),
            Path::Index(parent, index) => parent.node(root).item(index),
        }
    }

    pub fn missing(&self, name: &str) -> String {
        match self {
            Path::Root(_) => format!("missing field `{name}`"),
            _ => format!("missing field `{name}` (`{}`)", Path::Key(self, name)),
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Path::Root(_) => Ok(()),
            Path::Key(Path::Root(_), key) => f.write_str(key),
            Path::Key(parent, key) => write!(f, "{parent}.{key}"),
            Path::Index(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// Where a value goes that is no field. Its slot is made only once the reader knows whether it is null.
pub struct Place<'a> {
    pub target: Target<'a>,
    pub path: &'a Path<'a>,
}

pub enum Target<'a> {
    Item(&'a mut dyn List),
    Entry(&'a mut dyn Map, &'a str),
}

impl<'a> Target<'a> {
    #[inline]
    pub fn slot(self, null: bool) -> Slot<'a> {
        match self {
            Target::Item(list) => list.add(null),
            Target::Entry(map, key) => map.add(String::from(key), null),
        }
    }
}

/// Which of an object's fields have been read.
pub struct Progress {
    /// A bit for each of the first fields, which spares most objects an allocation.
    first: u64,
    /// A byte for each field up to the last one of the others.
    later: Vec<u8>,
}

impl Progress {
    pub const NONE: Self = Self {
        first: 0,
        later: Vec::new(),
    };

    #[inline]
    pub fn record(&mut self, index: usize) {
        if index < 64 {
            self.first |= 1 << index;
            return;
        }
        while self.later.len() <= index {
            self.later.push(0);
        }
        self.later.as_mut_slice()[index] = 1;
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        if index < 64 {
            self.first & (1 << index) != 0
        } else {
            index < self.later.len() && self.later.as_slice()[index] == 1
        }
    }

    /// The first of `required` that has not been read.
    #[inline]
    pub fn missing(&self, mut required: &[usize]) -> Option<usize> {
        while let [index, others @ ..] = required {
            if !self.has(*index) {
                return Some(*index);
            }
            required = others;
        }
        None
    }
}

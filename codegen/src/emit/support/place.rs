use std::fmt;

use super::wire::{Layout, List, Map, Object, Presence, Slot};

/// Where the reader is. It lives on the stack, and becomes text only for an error.
pub enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl Path<'_> {
    pub fn missing(&self, name: &str) -> String {
        match self {
            Path::Root => format!("missing field `{name}`"),
            _ => format!("missing field `{name}` (`{}`)", Path::Key(self, name)),
        }
    }

    pub fn wrong_header(&self, name: &str, expected: &str, found: &str) -> String {
        format!(
            "`{}` is {found:?}, expected {expected:?}",
            Path::Key(self, name)
        )
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Path::Root => Ok(()),
            Path::Key(Path::Root, key) => f.write_str(key),
            Path::Key(parent, key) => write!(f, "{parent}.{key}"),
            Path::Index(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// Where the next value goes. Its slot is made only once the reader knows whether it is null.
pub struct Place<'a> {
    pub target: Target<'a>,
    pub path: &'a Path<'a>,
}

pub enum Target<'a> {
    Field(&'a mut dyn Object, usize),
    Item(&'a mut dyn List),
    Entry(&'a mut dyn Map, &'a str),
}

impl<'a> Target<'a> {
    #[inline]
    pub fn slot(self, null: bool) -> Slot<'a> {
        match self {
            Target::Field(object, index) => object.field(index, null),
            Target::Item(list) => list.add(null),
            Target::Entry(map, key) => map.add(key.to_owned(), null),
        }
    }
}

pub enum Key {
    Field(usize),
    /// `apiVersion` or `kind`, and the value that it must have.
    Header(&'static str, &'static str),
    /// A field of an open object that the schema does not declare.
    Other(String),
    /// The same in a closed object, from which the API server would prune it.
    Ignored,
}

impl Key {
    /// The search starts at `next`, because the API server writes fields in order.
    pub fn find(layout: &'static Layout, name: &str, next: usize) -> Self {
        let count = layout.presence.len();
        let mut index = next;
        for _ in 0..count {
            if index >= count {
                index = 0;
            }
            if layout.names[index] == name {
                return Self::Field(index);
            }
            index += 1;
        }
        for &(header, value) in layout.header {
            if header == name {
                return Self::Header(header, value);
            }
        }
        if layout.is_open {
            Self::Other(name.to_owned())
        } else {
            Self::Ignored
        }
    }
}

/// Which of an object's required fields have been read.
pub struct Progress {
    layout: &'static Layout,
    pub next: usize,
    /// A bit for each of the first fields, which spares most objects an allocation.
    first: u64,
    later: Vec<usize>,
}

impl Progress {
    #[inline]
    pub fn new(layout: &'static Layout) -> Self {
        Self {
            layout,
            next: 0,
            first: 0,
            later: Vec::new(),
        }
    }

    /// False if a required field came twice: its two values would have been mixed.
    #[inline]
    pub fn record(&mut self, index: usize, given: bool) -> bool {
        self.next = index + 1;
        if !is_required(self.layout.presence[index]) {
            return true;
        }
        if self.has(index) {
            return false;
        }
        if given && index < 64 {
            self.first |= 1 << index;
        } else if given {
            self.later.push(index);
        }
        true
    }

    #[inline]
    fn has(&self, index: usize) -> bool {
        if index < 64 {
            self.first & (1 << index) != 0
        } else {
            self.later.contains(&index)
        }
    }

    pub fn missing(&self) -> Option<&'static str> {
        for index in 0..self.layout.presence.len() {
            if is_required(self.layout.presence[index]) && !self.has(index) {
                return Some(self.layout.names[index]);
            }
        }
        None
    }
}

#[inline]
fn is_required(presence: Presence) -> bool {
    matches!(presence, Presence::Required | Presence::Nullable)
}

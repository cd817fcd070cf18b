// Reads the texts that are compared and not stored: an object's keys, and the values of its header.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, Visitor};

use super::layout::position;
use super::place::Path;

/// Gives a key's place among the names, or `OTHER`. A number alone is returned in a register.
pub struct KeyReader<'de> {
    names: &'static [&'static str],
    /// The index of the field that is likely to come next.
    pub next: usize,
    /// The last key that is none of the names.
    pub other: Cow<'de, str>,
}

const OTHER: usize = usize::MAX;

impl KeyReader<'_> {
    #[inline]
    pub fn new(names: &'static [&'static str]) -> Self {
        Self {
            names,
            next: 0,
            other: Cow::Borrowed(""),
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut KeyReader<'de> {
    type Value = usize;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for &mut KeyReader<'de> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field name")
    }

    #[inline]
    fn visit_borrowed_str<E: Error>(self, name: &'de str) -> Result<usize, E> {
        if let Some(index) = position(self.names, name, self.next) {
            return Ok(index);
        }
        self.other = Cow::Borrowed(name);
        Ok(OTHER)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        if let Some(index) = position(self.names, name, self.next) {
            return Ok(index);
        }
        self.other = Cow::Owned(String::from(name));
        Ok(OTHER)
    }
}

/// A key of the user's may be longer than a format can lend.
pub struct MapKeyReader<'a, 'de>(pub &'a mut KeyReader<'de>);

impl<'de> DeserializeSeed<'de> for MapKeyReader<'_, 'de> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_string(self.0)
    }
}

/// Checks `apiVersion` or `kind`.
pub struct Header<'a> {
    pub expected: &'static str,
    pub path: Path<'a>,
}

impl<'de> DeserializeSeed<'de> for &Header<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_string(self)
    }
}

impl Visitor<'_> for &Header<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a string for `{}`", self.path)
    }

    fn visit_str<E: Error>(self, found: &str) -> Result<(), E> {
        let Header { expected, path } = self;
        match *found == **expected {
            true => Ok(()),
            false => Err(E::custom(format_args!(
                "`{path}` is {found:?}, expected {expected:?}"
            ))),
        }
    }
}

//! Gives one JSON value to the builder.

use std::cell::Cell;
use std::{fmt, io};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;

use super::builder::{Builder, Event};
use super::problem::Problem;
use super::scalar::Scalar;
use super::tree::Tree;

/// If another crate in the build switches on serde_json's `arbitrary_precision`, a number arrives
/// as a mapping with this key.
const NUMBER_KEY: &str = "$serde_json::private::Number";

/// Reads the value with which `text` starts, and gives its length.
pub(super) fn value<T: Tree>(
    text: &str,
    first_line: u64,
    builder: &mut Builder<T>,
) -> Result<usize, Problem> {
    let line = &Cell::new(first_line);
    let mut feeder = Feeder {
        builder,
        line,
        problem: None,
    };
    let read = if T::HAS_LINES {
        feeder.feed(Deserializer::from_reader(LineCounter {
            rest: text.as_bytes(),
            line,
            is_at_break: false,
        }))
    } else {
        feeder.feed(Deserializer::from_str(text))
    };
    read.map_err(|error| {
        feeder.problem.unwrap_or_else(|| {
            let message = error.to_string();
            let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
            Problem::new(first_line + error.line().saturating_sub(1) as u64, cause)
        })
    })
}

/// serde_json reads a byte at a time, so `line` is always that of its last token.
struct LineCounter<'a> {
    rest: &'a [u8],
    line: &'a Cell<u64>,
    /// A line counts from its first byte, since a number's end shows only in the byte after it.
    is_at_break: bool,
}

impl io::Read for LineCounter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.rest.read(buffer)?;
        for byte in &buffer[..count] {
            self.line.update(|line| line + u64::from(self.is_at_break));
            self.is_at_break = *byte == b'\n';
        }
        Ok(count)
    }
}

struct Feeder<'a, T> {
    builder: &'a mut Builder<T>,
    line: &'a Cell<u64>,
    /// The builder's own, which serde's error cannot carry.
    problem: Option<Problem>,
}

impl<T: Tree> Feeder<'_, T> {
    fn feed<'de>(
        &mut self,
        mut json: Deserializer<impl serde_json::de::Read<'de>>,
    ) -> serde_json::Result<usize> {
        self.deserialize(&mut json)?;
        Ok(json.into_iter::<IgnoredAny>().byte_offset())
    }

    fn push<E: de::Error>(&mut self, event: Event, line: u64) -> Result<(), E> {
        self.builder.push(event, None, line).map_err(|problem| {
            self.problem = Some(problem);
            E::custom("")
        })
    }

    fn scalar<E: de::Error>(&mut self, scalar: Scalar) -> Result<(), E> {
        self.push(Event::Scalar(scalar, None), self.line.get())
    }
}

impl<'de, T: Tree> DeserializeSeed<'de> for &mut Feeder<'_, T> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de, T: Tree> Visitor<'de> for &mut Feeder<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.scalar(Scalar::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.scalar(Scalar::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.scalar(Scalar::Integer(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.scalar(i64::try_from(number).map_or(Scalar::Float(number as f64), Scalar::Integer))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        self.scalar(Scalar::Float(number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.scalar(Scalar::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.push(Event::List, self.line.get())?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.push(Event::End, self.line.get())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let line = self.line.get();
        let mut next: Option<String> = entries.next_key()?;
        if next.as_deref() == Some(NUMBER_KEY) {
            let number = Scalar::resolve(&entries.next_value::<String>()?, true, None);
            return self.scalar(number.map_err(de::Error::custom)?);
        }
        self.push(Event::Mapping, line)?;
        while let Some(key) = next {
            self.scalar(Scalar::Text(key))?;
            entries.next_value_seed(&mut *self)?;
            next = entries.next_key()?;
        }
        self.push(Event::End, self.line.get())
    }
}

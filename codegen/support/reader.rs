use std::cell::Cell;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor,
};
use serde_json::{Number, Value};

use super::keys::{Header, KeyReader, MapKeyReader};
use super::place::{Path, Place, Progress, Target};
use super::scalar::Scalar;
use super::unknown::{Hint, UnknownFields};
use super::wire::{List, Map, Object, Slot, Wire};

pub fn read<'de, T: Wire, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let mut value = T::blank();
    // Not `?`, which would be two more functions to compile for each type.
    match fill_root(value.slot(false), from) {
        Ok(()) => Ok(value),
        Err(error) => Err(error),
    }
}

pub fn fill_root<'de, D: Deserializer<'de>>(mut slot: Slot<'_>, from: D) -> Result<(), D::Error> {
    fill_outermost(&mut slot, &Path::Root(None), from)
}

/// Fills a whole object, and gives what it has no place for.
pub fn fill_kind<'de, D: Deserializer<'de>>(
    object: &mut dyn Object,
    hints: &'static [Hint],
    from: D,
) -> Result<UnknownFields, D::Error> {
    let found = Cell::new(None);
    fill_outermost(&mut Slot::Object(object), &Path::Root(Some(&found)), from)?;
    Ok(UnknownFields::of(found.replace(None), object, hints))
}

#[inline]
fn fill_outermost<'de, D: Deserializer<'de>>(
    slot: &mut Slot<'_>,
    path: &Path<'_>,
    from: D,
) -> Result<(), D::Error> {
    match &*slot {
        // Under `#[serde(flatten)]`, only a struct that names its keys takes them away.
        Slot::Object(object) if !object.layout().is_open => {
            from.deserialize_struct("Object", object.layout().names(), Filler { slot, path })
        }
        _ => Filler { slot, path }.deserialize(from),
    }
}

/// A schema's default, which the generator has checked against the type.
pub fn read_default<T: Wire>(json: &str) -> T {
    read(&mut serde_json::Deserializer::from_str(json)).expect("the default fits its field")
}

/// Reads an item or an entry. It asks for a null first, because a slot cannot be taken back.
impl<'de> DeserializeSeed<'de> for Place<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for Place<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a value for `{}`", self.path)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        let (slot, path) = (&mut self.target.slot(false), self.path);
        let holds_null = slot.holds_null();
        Filler { slot, path }.deserialize(from)?;
        match slot {
            Slot::None if !holds_null => {
                Err(Error::custom(format_args!("`{path}` cannot be null")))
            }
            _ => Ok(()),
        }
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        let (slot, path) = (&mut self.target.slot(true), self.path);
        Filler { slot, path }.null()
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.visit_none()
    }
}

/// Fills a slot, or makes it `Slot::None` for a null. With two words and no result, all stays in registers.
struct Filler<'a, 'p> {
    slot: &'p mut Slot<'a>,
    path: &'p Path<'p>,
}

impl Filler<'_, '_> {
    #[inline]
    fn scalar<E: Error>(self, scalar: Scalar<'_>) -> Result<(), E> {
        if scalar.store(self.slot) {
            return Ok(());
        }
        Err(E::invalid_value(scalar.unexpected(), &self))
    }

    fn json<E: Error>(self, value: Value) -> Result<(), E> {
        match (self.slot, value) {
            (slot, Value::Null) => *slot = Slot::None,
            (Slot::Json(json), value) => **json = value,
            (Slot::Replaced(own), value) => {
                if let Err(cause) = own.set(value) {
                    return Err(E::custom(format_args!("{cause} for `{}`", self.path)));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn null<E: Error>(self) -> Result<(), E> {
        match self.slot.holds_null() {
            true => Ok(()),
            false => Err(E::invalid_type(Unexpected::Unit, &self)),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Filler<'_, '_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        match self.slot {
            Slot::Json(_) | Slot::Replaced(_) => self.json(Value::deserialize(from)?),
            _ => from.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Filler<'_, '_> {
    type Value = ();

    // The path goes here, not into a wrapped error, so that a format's errors keep their kind.
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.slot.expected())?;
        if let Path::Root(_) = self.path {
            Ok(())
        } else {
            write!(f, " for `{}`", self.path)
        }
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        if let Path::Root(_) = self.path {
            return self.null();
        }
        *self.slot = Slot::None;
        Ok(())
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_any(self)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(Scalar::Bool(value))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.scalar(Scalar::Int(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.scalar(if number <= i64::MAX as u64 {
            Scalar::Int(number as i64)
        } else {
            Scalar::Float(number as f64)
        })
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.scalar(Scalar::Float(number))
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        match self.slot {
            Slot::String(string) => **string = String::from(text),
            Slot::Enum(value) => value.set(text),
            _ => return self.scalar(Scalar::Str(text)),
        }
        Ok(())
    }

    fn visit_string<E: Error>(self, text: String) -> Result<(), E> {
        let Slot::String(string) = self.slot else {
            return self.visit_str(&text);
        };
        **string = text;
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        match self.slot {
            Slot::List(list) => read_list(*list, self.path, items),
            _ => Err(Error::invalid_type(Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        match self.slot {
            Slot::Object(object) => read_object(*object, self.path, &mut entries),
            Slot::Map(map) => {
                let keys = &mut KeyReader::new(&[]);
                while entries.next_key_seed(MapKeyReader(keys))?.is_some() {
                    read_entry(*map, &keys.other, self.path, &mut entries)?;
                }
                Ok(())
            }
            // With its `arbitrary_precision`, serde_json shows a float as a map.
            _ => match Number::deserialize(MapAccessDeserializer::new(entries)).map(|n| n.as_f64())
            {
                Ok(Some(number)) => self.visit_f64(number),
                _ => Err(Error::invalid_type(Unexpected::Map, &self)),
            },
        }
    }
}

fn read_list<'de, A: SeqAccess<'de>>(
    list: &mut dyn List,
    parent: &Path<'_>,
    mut items: A,
) -> Result<(), A::Error> {
    let mut index = 0;
    loop {
        let path = &Path::Index(parent, index);
        if items
            .next_element_seed(Place {
                target: Target::Item(list),
                path,
            })?
            .is_none()
        {
            return Ok(());
        }
        index += 1;
    }
}

fn read_entry<'de, A: MapAccess<'de>>(
    map: &mut dyn Map,
    key: &str,
    parent: &Path<'_>,
    entries: &mut A,
) -> Result<(), A::Error> {
    entries.next_value_seed(Place {
        target: Target::Entry(map, key),
        path: &Path::Key(parent, key),
    })
}

fn read_object<'de, A: MapAccess<'de>>(
    object: &mut dyn Object,
    parent: &Path<'_>,
    entries: &mut A,
) -> Result<(), A::Error> {
    let layout = object.layout();
    let (names, count) = (layout.names(), layout.count());
    let (mut progress, mut keys) = (Progress::NONE, KeyReader::new(names));
    while let Some(key) = entries.next_key_seed(&mut keys)? {
        match key {
            index if index < count => {
                let path = &Path::Key(parent, names[index]);
                // Its two values would be mixed.
                if progress.has(index) && layout.requires(index) {
                    return Err(Error::duplicate_field(names[index]));
                }
                let slot = &mut object.field(index, false);
                entries.next_value_seed(Filler { slot, path })?;
                // The API server takes a null field for a missing one, unless it is nullable.
                if !matches!(slot, Slot::None) || object.field(index, true).holds_null() {
                    progress.record(index);
                }
                keys.next = index + 1;
            }
            index if index < names.len() => {
                entries.next_value_seed(&Header {
                    expected: layout.header_value(index),
                    path: Path::Key(parent, names[index]),
                })?;
            }
            _ => match object.field(count, false) {
                Slot::Map(rest) => read_entry(rest, &keys.other, parent, entries)?,
                _ => parent.keep_unknown(&keys.other, entries.next_value()?),
            },
        }
    }
    match progress.missing(layout.required) {
        Some(index) => Err(Error::custom(parent.missing(names[index]))),
        None => Ok(()),
    }
}

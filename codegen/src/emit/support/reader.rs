use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess,
    Unexpected, Visitor,
};
use serde_json::{Number, Value};

use super::place::{Key, Path, Place, Progress, Target};
use super::scalar::Scalar;
use super::wire::{Layout, List, Map, Object, Slot, Wire};

pub fn read<'de, T: Wire, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let mut value = T::blank();
    fill_root(value.slot(false), from)?;
    Ok(value)
}

pub fn fill_root<'de, D: Deserializer<'de>>(slot: Slot<'_>, from: D) -> Result<(), D::Error> {
    let path = &Path::Root;
    match &slot {
        // Under `#[serde(flatten)]`, only a struct that names its keys takes them away.
        Slot::Object(object) if !object.layout().is_open => {
            from.deserialize_struct("Object", object.layout().names, Filler { slot, path })
        }
        _ => fill(slot, path, from),
    }
}

/// A schema's default, which the generator has checked against the type.
pub fn read_default<T: Wire>(json: &str) -> T {
    read(&mut serde_json::Deserializer::from_str(json)).expect("the default fits its field")
}

fn fill<'de, D: Deserializer<'de>>(
    slot: Slot<'_>,
    path: &Path<'_>,
    from: D,
) -> Result<(), D::Error> {
    match slot {
        Slot::Json(json) => {
            *json = Value::deserialize(from)?;
            Ok(())
        }
        Slot::Replaced(value) => match value.set(Value::deserialize(from)?) {
            Ok(()) => Ok(()),
            Err(cause) => Err(Error::custom(format_args!("{cause} for `{path}`"))),
        },
        _ => from.deserialize_any(Filler { slot, path }),
    }
}

/// Reads one value, and says whether it counts as given.
impl<'de> DeserializeSeed<'de> for Place<'_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<bool, D::Error> {
        from.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for Place<'_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a value for `{}`", self.path)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<bool, D::Error> {
        fill(self.target.slot(false), self.path, from)?;
        Ok(true)
    }

    fn visit_none<E: Error>(self) -> Result<bool, E> {
        let is_item = matches!(self.target, Target::Item(_));
        match self.target.slot(true) {
            Slot::None | Slot::Json(_) => Ok(true),
            slot if is_item => Err(E::invalid_type(
                Unexpected::Unit,
                &Filler {
                    slot,
                    path: self.path,
                },
            )),
            // The API server takes a null field for a missing one.
            _ => Ok(false),
        }
    }

    fn visit_unit<E: Error>(self) -> Result<bool, E> {
        self.visit_none()
    }
}

struct Filler<'a, 'p> {
    slot: Slot<'a>,
    path: &'p Path<'p>,
}

impl Filler<'_, '_> {
    #[inline]
    fn scalar<E: Error>(mut self, scalar: Scalar<'_>) -> Result<(), E> {
        if scalar.store(&mut self.slot) {
            return Ok(());
        }
        Err(E::invalid_value(scalar.unexpected(), &self))
    }
}

impl<'de> Visitor<'de> for Filler<'_, '_> {
    type Value = ();

    // The path goes here, not into a wrapped error, so that a format's errors keep their kind.
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.slot.expected())?;
        if let Path::Root = self.path {
            Ok(())
        } else {
            write!(f, " for `{}`", self.path)
        }
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(Scalar::Bool(value))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.scalar(Scalar::Int(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.scalar(i64::try_from(number).map_or(Scalar::Float(number as f64), Scalar::Int))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.scalar(Scalar::Float(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.scalar(Scalar::Str(text))
    }

    fn visit_string<E: Error>(self, text: String) -> Result<(), E> {
        let Slot::String(string) = self.slot else {
            return self.visit_str(&text);
        };
        *string = text;
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        match self.slot {
            Slot::List(list) => read_list(list, self.path, items),
            _ => Err(Error::invalid_type(Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        match self.slot {
            Slot::Object(object) => read_object(object, self.path, &mut entries),
            Slot::Map(map) => {
                while let Some(key) = entries.next_key()? {
                    read_entry(map, key, self.path, &mut entries)?;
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
    key: String,
    parent: &Path<'_>,
    entries: &mut A,
) -> Result<bool, A::Error> {
    let path = &Path::Key(parent, &key);
    entries.next_value_seed(Place {
        target: Target::Entry(map, &key),
        path,
    })
}

fn read_object<'de, A: MapAccess<'de>>(
    object: &mut dyn Object,
    parent: &Path<'_>,
    entries: &mut A,
) -> Result<(), A::Error> {
    let layout = object.layout();
    let mut progress = Progress::new(layout);
    while let Some(key) = entries.next_key_seed(KeyReader(layout, progress.next))? {
        match key {
            Key::Field(index) => {
                let path = &Path::Key(parent, layout.names[index]);
                let given = entries.next_value_seed(Place {
                    target: Target::Field(object, index),
                    path,
                })?;
                if !progress.record(index, given) {
                    return Err(Error::duplicate_field(layout.names[index]));
                }
            }
            Key::Header(name, expected) => {
                let found: String = entries.next_value()?;
                if found != expected {
                    return Err(Error::custom(parent.wrong_header(name, expected, &found)));
                }
            }
            Key::Other(name) => {
                if let Slot::Map(rest) = object.field(layout.presence.len(), false) {
                    read_entry(rest, name, parent, entries)?;
                }
            }
            Key::Ignored => {
                entries.next_value::<IgnoredAny>()?;
            }
        }
    }
    match progress.missing() {
        Some(name) => Err(Error::custom(parent.missing(name))),
        None => Ok(()),
    }
}

/// With the index of the field that is likely to come next.
struct KeyReader(&'static Layout, usize);

impl<'de> DeserializeSeed<'de> for KeyReader {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Key, D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyReader {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Key, E> {
        Ok(Key::find(self.0, name, self.1))
    }
}

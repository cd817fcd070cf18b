use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::super::conditions::Holder;
use super::super::wire::{self, Replaced, Slot, View};

/// A field of a patch.
///
/// It converts from its value, from the plain type of that, from a `&str` where it holds text, and from
/// an `Option` of any of those, whose `None` is `Unset`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Field<T> {
    /// It is not written.
    #[default]
    Unset,
    /// It is written as `null`, which removes it in a merge patch.
    Null,
    /// It is written with this value.
    Value(T),
}

impl<T> Field<T> {
    /// The value, if there is one.
    pub fn get(&self) -> Option<&T> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The value, if there is one, for changing it in place.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    /// Takes the value, if there is one.
    pub fn into_option(self) -> Option<T> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The value, which starts as the default if there is none.
    pub fn get_or_insert_default(&mut self) -> &mut T
    where
        T: Default,
    {
        match self {
            Self::Value(value) => value,
            empty => {
                *empty = Self::Value(T::default());
                empty.get_or_insert_default()
            }
        }
    }
}

/// By itself, an unset field is `null` too. A patch leaves it out.
impl<T: Serialize> Serialize for Field<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(to)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Field<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(from)?.map_or(Self::Null, Self::Value))
    }
}

impl<T: wire::Wire> wire::Wire for Field<T> {
    const HOLDS_NULL: bool = true;

    #[inline(always)]
    fn blank() -> Self {
        Self::Unset
    }

    fn view(&self) -> View<'_> {
        match self {
            Self::Unset => View::Absent,
            Self::Null => View::Null,
            Self::Value(value) => value.view(),
        }
    }

    fn slot(&mut self, null: bool) -> Slot<'_> {
        *self = if null {
            Self::Null
        } else {
            Self::Value(T::blank())
        };
        match self {
            Self::Value(value) => value.slot(false),
            _ => Slot::None,
        }
    }
}

impl<T> Holder for Field<Vec<T>> {
    type Condition = T;

    fn empty() -> Self {
        Self::Value(Vec::new())
    }

    fn list(&self) -> &[T] {
        self.get().map_or(&[], Vec::as_slice)
    }

    fn list_mut(&mut self) -> Option<&mut Vec<T>> {
        self.get_mut()
    }
}

/// `object!` picks this in place of the usual `Wire`, for a field with a user's own type.
pub struct Implied;

impl Implied {
    pub fn blank<T>() -> Field<T> {
        Field::Unset
    }

    pub fn view<T: Replaced>(field: &Field<T>) -> View<'_> {
        match field {
            Field::Unset => View::Absent,
            Field::Null => View::Null,
            Field::Value(value) => View::Replaced(value),
        }
    }

    pub fn slot<T>(field: &mut Field<T>, null: bool) -> Slot<'_>
    where
        Field<T>: Replaced,
    {
        *field = Field::Null;
        if null {
            Slot::None
        } else {
            Slot::Replaced(field)
        }
    }
}

/// A map as a patch holds it, where `None` removes an entry.
pub fn entries<T>(map: BTreeMap<String, T>) -> BTreeMap<String, Option<T>> {
    map.into_iter()
        .map(|(key, value)| (key, Some(value)))
        .collect()
}

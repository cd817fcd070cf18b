//! Typed views of a place in a resource's state.

use std::fmt;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::pulumi::{Input, Output, place::Place};

/// What an accessor returns.
pub trait Lifted {
    /// The plain type of the value, where it is present.
    type Plain: Serialize + DeserializeOwned + Clone + Send + Sync + 'static;

    /// Views a place as this type.
    fn lift(place: Place) -> Self;
}

impl<T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static> Lifted for Output<Option<T>> {
    type Plain = T;

    fn lift(place: Place) -> Self {
        Self::stored(place, decode_optional)
    }
}

/// `null` is a value for a type that can hold it, and absence for any other.
fn decode_optional<T: DeserializeOwned>(json: Option<Value>) -> serde_json::Result<Option<T>> {
    match json {
        None => Ok(None),
        Some(Value::Null) => Ok(serde_json::from_value(Value::Null).ok()),
        Some(json) => serde_json::from_value(json).map(Some),
    }
}

/// The inside of a generated `Output` struct.
pub struct Typed<T> {
    place: Place,
    whole: Output<Option<T>>,
}

impl<T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static> Typed<T> {
    /// Views a place as a `T`.
    pub fn new(place: Place) -> Self {
        Self {
            whole: Output::lift(place.clone()),
            place,
        }
    }

    /// The value as an input, still unknown and secret field by field.
    pub fn to_input(&self) -> Input<T> {
        (&self.whole).into()
    }
}

impl<T> Typed<T> {
    /// The whole value.
    pub fn whole(&self) -> &Output<Option<T>> {
        &self.whole
    }

    /// The field with this wire name.
    pub fn field<L: Lifted>(&self, name: &str) -> L {
        L::lift(self.place.field(name))
    }

    /// Every field but the declared ones.
    pub fn rest<L: Lifted>(&self, declared: &[&str]) -> L {
        L::lift(self.place.rest(declared))
    }

    pub(in crate::pulumi) fn place(&self) -> &Place {
        &self.place
    }
}

impl<T> Clone for Typed<T> {
    fn clone(&self) -> Self {
        Self {
            place: self.place.clone(),
            whole: self.whole.clone(),
        }
    }
}

impl<T> fmt::Debug for Typed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

//! Pulumi's property tree: JSON in which any part may be secret or unknown.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;
use serde_json::{Number, Value};

use super::Error;

/// The protocol's numbers are doubles, which hold every integer up to this one.
const LARGEST_EXACT_INTEGER: u64 = 1 << 53;

/// A value as the engine sees it: JSON in which any part may be secret or unknown.
///
/// `Debug` hides the secret parts.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// JSON's `null`.
    Null,
    /// A boolean.
    Bool(bool),
    /// A number.
    Number(Number),
    /// A string.
    String(String),
    /// A list.
    Array(Vec<Property>),
    /// An object or a map.
    Object(BTreeMap<String, Property>),
    /// A value that the engine encrypts and never prints.
    Secret(Box<Property>),
    /// A value that a preview cannot know.
    Unknown,
}

impl Property {
    /// The value as plain JSON, with secrets revealed and `null` for each unknown.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Null | Self::Unknown => Value::Null,
            Self::Bool(value) => (*value).into(),
            Self::Number(value) => value.clone().into(),
            Self::String(value) => value.as_str().into(),
            Self::Array(items) => items.iter().map(Self::to_json).collect(),
            Self::Object(fields) => fields
                .iter()
                .map(|(key, field)| (key.as_str(), field.to_json()))
                .collect(),
            Self::Secret(inner) => inner.to_json(),
        }
    }

    /// The JSON Pointer of each outermost secret.
    pub fn secret_paths(&self) -> Vec<String> {
        self.paths(|property| matches!(property, Self::Secret(_)))
    }

    /// The JSON Pointer of each unknown. One inside a secret is given the secret's path, because
    /// the keys there are secret too.
    pub fn unknown_paths(&self) -> Vec<String> {
        self.paths(|property| matches!(property, Self::Unknown))
    }

    fn paths(&self, wanted: fn(&Self) -> bool) -> Vec<String> {
        let mut found = Vec::new();
        self.find(wanted, "", &mut found);
        found
    }

    fn find(&self, wanted: fn(&Self) -> bool, path: &str, found: &mut Vec<String>) {
        match self {
            _ if wanted(self) => found.push(path.to_owned()),
            Self::Secret(inner) if inner.contains(wanted) => found.push(path.to_owned()),
            Self::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    item.find(wanted, &format!("{path}/{index}"), found);
                }
            }
            Self::Object(fields) => {
                for (key, field) in fields {
                    let key = key.replace('~', "~0").replace('/', "~1");
                    field.find(wanted, &format!("{path}/{key}"), found);
                }
            }
            _ => {}
        }
    }

    fn contains(&self, wanted: fn(&Self) -> bool) -> bool {
        wanted(self)
            || match self {
                Self::Secret(inner) => inner.contains(wanted),
                Self::Array(items) => items.iter().any(|item| item.contains(wanted)),
                Self::Object(fields) => fields.values().any(|field| field.contains(wanted)),
                _ => false,
            }
    }

    pub(super) fn has_secret(&self) -> bool {
        self.contains(|property| matches!(property, Self::Secret(_)))
    }

    pub(super) fn has_unknown(&self) -> bool {
        self.contains(|property| matches!(property, Self::Unknown))
    }

    pub(super) fn serialize(value: &impl Serialize) -> Result<Self, Error> {
        serde_json::to_value(value)
            .map(Self::from)
            .map_err(Error::new)
    }

    pub(super) fn secret_if(self, secret: bool) -> Self {
        if secret && !matches!(self, Self::Secret(_)) {
            Self::Secret(Box::new(self))
        } else {
            self
        }
    }

    /// Looks through a secret, and says whether there was one.
    pub(super) fn reveal(&self) -> (&Self, bool) {
        match self {
            Self::Secret(inner) => (inner.reveal().0, true),
            other => (other, false),
        }
    }

    pub(super) fn revealed_mut(&mut self) -> &mut Self {
        match self {
            Self::Secret(inner) => inner.revealed_mut(),
            other => other,
        }
    }

    /// An object's fields, each of them secret if the object was.
    pub(super) fn into_fields(self) -> Option<BTreeMap<String, Self>> {
        match self {
            Self::Object(fields) => Some(fields),
            Self::Secret(inner) => {
                let fields = inner.into_fields()?.into_iter();
                Some(
                    fields
                        .map(|(key, field)| (key, field.secret_if(true)))
                        .collect(),
                )
            }
            _ => None,
        }
    }

    /// Refuses an integer that the protocol would round.
    pub(super) fn check_integers(&self) -> Result<(), Error> {
        let inexact = self.paths(|property| {
            let Self::Number(number) = property else {
                return false;
            };
            number
                .as_i128()
                .is_some_and(|integer| integer.unsigned_abs() > LARGEST_EXACT_INTEGER.into())
        });
        if inexact.is_empty() {
            return Ok(());
        }
        Err(
            Error::new("Pulumi cannot send an integer past 2^53 exactly")
                .within(inexact.join(", ")),
        )
    }

    /// The protocol cannot tell `3.0` from `3`, and only the latter reads as either Rust type.
    pub(super) fn restore_integers(&mut self) {
        match self {
            Self::Number(number) if number.is_f64() => {
                let whole = |double: &f64| {
                    double.fract() == 0.0 && double.abs() <= LARGEST_EXACT_INTEGER as f64
                };
                if let Some(double) = number.as_f64().filter(whole) {
                    *number = (double as i64).into();
                }
            }
            Self::Array(items) => items.iter_mut().for_each(Self::restore_integers),
            Self::Object(fields) => fields.values_mut().for_each(Self::restore_integers),
            Self::Secret(inner) => inner.restore_integers(),
            _ => {}
        }
    }
}

impl From<Value> for Property {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(value),
            Value::Number(value) => Self::Number(value),
            Value::String(value) => Self::String(value),
            Value::Array(items) => Self::Array(items.into_iter().map(Self::from).collect()),
            Value::Object(fields) => Self::Object(
                fields
                    .into_iter()
                    .map(|(key, field)| (key, field.into()))
                    .collect(),
            ),
        }
    }
}

impl fmt::Debug for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(value) => write!(f, "{value}"),
            Self::String(value) => value.fmt(f),
            Self::Array(items) => items.fmt(f),
            Self::Object(fields) => fields.fmt(f),
            Self::Secret(_) => f.write_str("[secret]"),
            Self::Unknown => f.write_str("[unknown]"),
        }
    }
}

//! CEL's values. Those from the object borrow its JSON, so nothing is copied for a rule.

use std::borrow::Cow;
use std::net::IpAddr;
use std::rc::Rc;

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose::PAD};
use crd2rs_schema::{ListType, duration};
use serde_json::{Map, Value as Json};

use super::fault::Fault;
use super::shape::{CelType, Shape};
use super::time::Time;
use super::url::Url;
use crate::validate::message::excerpt;
use crate::validate::pattern::Regex;
use crate::validate::placeholder;
use crate::validate::quantity::Quantity;

/// The server decodes a rule's bytes with the URL alphabet, unlike in its format check.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    PAD.with_decode_allow_trailing_bits(true),
);

pub(super) type Outcome<'a> = Result<Val<'a>, Fault>;

#[derive(Clone)]
pub(super) enum Val<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    Str(Cow<'a, str>),
    Bytes(Cow<'a, [u8]>),
    /// In nanoseconds.
    Duration(i64),
    Time(Time),
    List(List<'a>),
    /// A map that an expression built.
    Map(Rc<Vec<(Self, Self)>>),
    /// An object or map in the resource.
    Object(Object<'a>),
    /// Preserved data, which can only be compared.
    Untyped(&'a Json),
    Optional(Option<Rc<Self>>),
    Type(&'a str),
    /// A literal pattern, compiled with its rule.
    Pattern(&'a Regex),
    Ip(IpAddr),
    Cidr(ipnet::IpNet),
    Url(Rc<Url>),
    Quantity(Rc<Quantity>),
    Semver(Rc<semver::Version>),
    Format(&'static str),
}

impl<'a> Val<'a> {
    pub(super) fn read(json: &'a Json, shape: &'a Shape) -> Outcome<'a> {
        let value = match (shape.kind, json) {
            (_, Json::Null) => Some(Self::Null),
            _ if placeholder::is_one(json) => return Err(Fault::Placeholder),
            (CelType::Untyped, _) => Some(Self::Untyped(json)),
            (CelType::Boolean, Json::Bool(value)) => Some(Self::Bool(*value)),
            (CelType::Integer | CelType::IntOrString, Json::Number(number)) => {
                // `1.0` passes as the type `integer`, but not in a rule.
                number.as_i64().map(Self::Int)
            }
            (CelType::Number, Json::Number(number)) => number.as_f64().map(Self::Double),
            (CelType::String | CelType::IntOrString, Json::String(text)) => {
                Some(Self::Str(text.into()))
            }
            (CelType::Duration, Json::String(text)) => {
                duration::parse_field(text).map(Self::Duration)
            }
            (CelType::Date, Json::String(text)) => Time::from_date(text).map(Self::Time),
            (CelType::DateTime, Json::String(text)) => Time::parse(text).map(Self::Time),
            (CelType::Bytes, Json::String(text)) => {
                let bytes = BASE64.decode(text).ok();
                bytes.map(|bytes| Self::Bytes(bytes.into()))
            }
            (CelType::Object, Json::Object(entries)) => {
                Some(Self::Object(Object { entries, shape }))
            }
            (CelType::Array, Json::Array(items)) => Some(Self::List(List::Stored(items, shape))),
            _ => None,
        };
        value.ok_or_else(|| {
            Fault::about(("invalid data: ", excerpt(json), " does not fit its schema"))
        })
    }

    pub(super) fn text(text: impl Into<String>) -> Self {
        Self::Str(Cow::Owned(text.into()))
    }

    pub(super) fn count(count: usize) -> Self {
        Self::Int(count as i64)
    }

    pub(super) fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(List::Built(items.into_iter().collect(), None))
    }

    pub(super) fn optional(value: Option<Self>) -> Self {
        Self::Optional(value.map(Rc::new))
    }

    pub(super) fn as_bool(&self) -> Result<bool, Fault> {
        match self {
            Self::Bool(value) => Ok(*value),
            _ => Err(Fault::NoOverload),
        }
    }

    pub(super) fn size(&self) -> Option<usize> {
        match self {
            Self::Str(text) => Some(text.chars().count()),
            Self::Bytes(bytes) => Some(bytes.len()),
            Self::List(list) => Some(list.len()),
            Self::Map(entries) => Some(entries.len()),
            Self::Object(object) => Some(object.entries.len()),
            _ => None,
        }
    }

    /// A list's indices or a map's keys, each with its value.
    pub(super) fn entries(&self) -> Result<Vec<(Self, Self)>, Fault> {
        match self {
            Self::List(list) => {
                let indices = (0..).map(Self::Int);
                Ok(indices.zip(list.items()?.iter().cloned()).collect())
            }
            Self::Map(entries) => Ok(entries.to_vec()),
            Self::Object(Object { entries, shape }) => (entries.iter())
                .filter_map(|(key, json)| Some((key, json, shape.member(key)?)))
                .map(|(key, json, shape)| Ok((Self::Str(key.into()), Self::read(json, shape)?)))
                .collect(),
            _ => Err(Fault::NoOverload),
        }
    }

    pub(super) fn find(&self, key: &Self) -> Result<Option<Self>, Fault> {
        match (self, key) {
            (Self::Object(object), Self::Str(key)) => {
                let found = object.find(key);
                found
                    .map(|(json, shape)| Self::read(json, shape))
                    .transpose()
            }
            (Self::Map(entries), _) => {
                let found = entries.iter().find(|(other, _)| other.equals(key));
                Ok(found.map(|(_, value)| value.clone()))
            }
            (Self::List(list), Self::Int(index)) => list.get(usize::try_from(*index).ok()),
            (Self::List(_) | Self::Object(_), _) => Err(Fault::NoOverload),
            _ => Ok(None),
        }
    }

    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::Str(_) | Self::Pattern(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Time(_) => "google.protobuf.Timestamp",
            Self::List(_) => "list",
            Self::Map(_) | Self::Object(_) => "map",
            Self::Untyped(_) => "unknown",
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
            Self::Ip(_) => "net.IP",
            Self::Cidr(_) => "net.CIDR",
            Self::Url(_) => "kubernetes.URL",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Semver(_) => "kubernetes.Semver",
            Self::Format(_) => "kubernetes.NamedFormat",
        }
    }
}

#[derive(Clone)]
pub(super) enum List<'a> {
    Stored(&'a [Json], &'a Shape),
    /// A list that a rule has made, with the shape of the stored list that it extends.
    Built(Rc<[Val<'a>]>, Option<&'a Shape>),
}

impl<'a> List<'a> {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Stored(items, _) => items.len(),
            Self::Built(items, _) => items.len(),
        }
    }

    pub(super) fn shape(&self) -> Option<&'a Shape> {
        match self {
            Self::Stored(_, shape) => Some(shape),
            Self::Built(_, shape) => *shape,
        }
    }

    pub(super) fn list_type(&self) -> &'a ListType {
        self.shape()
            .map_or(&ListType::Atomic, |shape| &shape.list_type)
    }

    /// kube-apiserver 1.34 fails when it compares or joins a set that holds a list or an object.
    /// That is a bug, so another version may have an answer.
    pub(super) fn check_hashable(&self) -> Result<(), Fault> {
        let is_compound = |item| matches!(item, Ok(Val::List(_) | Val::Object(_)));
        match *self.list_type() == ListType::Set && self.iter().any(is_compound) {
            true => Err(Fault::Unsupported("a set of lists or objects".to_owned())),
            false => Ok(()),
        }
    }

    pub(super) fn get(&self, index: Option<usize>) -> Result<Option<Val<'a>>, Fault> {
        let index = index.filter(|index| *index < self.len());
        index.map(|index| self.at(index)).transpose()
    }

    pub(super) fn items(&self) -> Result<Rc<[Val<'a>]>, Fault> {
        match self {
            Self::Stored(..) => self.iter().collect(),
            Self::Built(items, _) => Ok(Rc::clone(items)),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Outcome<'a>> {
        (0..self.len()).map(|index| self.at(index))
    }

    fn at(&self, index: usize) -> Outcome<'a> {
        match self {
            Self::Stored(items, shape) => match &shape.element {
                Some(shape) => Val::read(&items[index], shape),
                None => Ok(Val::Untyped(&items[index])),
            },
            Self::Built(items, _) => Ok(items[index].clone()),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub(super) entries: &'a Map<String, Json>,
    pub(super) shape: &'a Shape,
}

impl<'a> Object<'a> {
    /// Looks up a key as a rule spells it. A null field is absent, but a null map value is not.
    pub(super) fn find(&self, key: &str) -> Option<(&'a Json, &'a Shape)> {
        if !self.shape.has_fields() {
            return Some((self.entries.get(key)?, self.shape.member(key)?));
        }
        let name = unescape(key);
        let json = self.entries.get(&*name).filter(|json| !json.is_null())?;
        Some((json, self.shape.member(&name)?))
    }
}

/// The field that an identifier stands for: `__namespace__`, `a__dash__b`.
pub(super) fn unescape(identifier: &str) -> Cow<'_, str> {
    if !identifier.contains("__") {
        return identifier.into();
    }
    let mut name = String::new();
    let mut rest = identifier;
    while let Some(first) = rest.chars().next() {
        let escape = rest
            .strip_prefix("__")
            .and_then(|tail| tail.split_once("__"));
        match escape.filter(|(word, _)| !word.is_empty() && !word.contains('_')) {
            Some((word, tail)) => {
                name.push_str(match word {
                    "underscores" => "__",
                    "dot" => ".",
                    "dash" => "-",
                    "slash" => "/",
                    keyword => keyword,
                });
                rest = tail;
            }
            None => {
                name.push(first);
                rest = &rest[first.len_utf8()..];
            }
        }
    }
    name.into()
}

//! Equality and order.

use std::cell::LazyCell;
use std::cmp::Ordering;

use crd2rs_schema::ListType;

use super::fault::Fault;
use super::index::Index;
use super::value::{List, Object, Val};
use crate::validate::placeholder;

impl Val<'_> {
    /// Not symmetric: the list on the left decides whether order matters.
    pub(super) fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Str(a), Self::Str(b)) => a == b,
            (Self::List(List::Stored(a, _)), Self::List(List::Stored(b, _))) if a == b => true,
            (Self::List(a), Self::List(b)) => lists_equal(a, b).unwrap_or(false),
            (Self::Object(a), Self::Object(b)) => objects_equal(*a, *b),
            (Self::Map(entries), map @ (Self::Map(_) | Self::Object(_)))
            | (map @ Self::Object(_), Self::Map(entries)) => {
                let is_in_map = |(key, value): &(Self, Self)| matches!(map.find(key), Ok(Some(found)) if value.equals(&found));
                map.size() == Some(entries.len()) && entries.iter().all(is_in_map)
            }
            (Self::Untyped(a), Self::Untyped(b)) => a == b,
            (Self::Optional(Some(a)), Self::Optional(Some(b))) => a.equals(b),
            (Self::Optional(None), Self::Optional(None)) => true,
            (Self::Type(a), Self::Type(b)) => a == b,
            (Self::Format(a), Self::Format(b)) => a == b,
            (Self::Ip(a), Self::Ip(b)) => a == b,
            (Self::Cidr(a), Self::Cidr(b)) => a == b,
            (Self::Url(a), Self::Url(b)) => a == b,
            (Self::Quantity(a), Self::Quantity(b)) => a.compare(b).is_eq(),
            (Self::Semver(a), Self::Semver(b)) => a.cmp_precedence(b).is_eq(),
            _ => matches!(self.partial_order(other), Some(Some(Ordering::Equal))),
        }
    }

    /// For `==`, which fails on a stored value that has the wrong type, however deep it lies.
    pub(super) fn equals_or_fails(&self, other: &Self) -> Result<bool, Fault> {
        let is_equal = self.equals(other);
        if is_equal {
            self.read_all()?;
        } else if self.holds_placeholder() || other.holds_placeholder() {
            return Err(Fault::Placeholder);
        }
        Ok(is_equal)
    }

    fn holds_placeholder(&self) -> bool {
        match self {
            Self::List(List::Stored(items, _)) => items.iter().any(placeholder::is_within),
            Self::Object(object) => object.entries.values().any(placeholder::is_within),
            Self::Untyped(json) => placeholder::is_within(json),
            _ => false,
        }
    }

    fn read_all(&self) -> Result<(), Fault> {
        match self {
            Self::List(list) => {
                list.check_hashable()?;
                list.iter().try_for_each(|item| item?.read_all())
            }
            Self::Object(Object { entries, shape }) => (entries.iter())
                .filter_map(|(key, json)| Some(Self::read(json, shape.member(key)?)))
                .try_for_each(|member| member?.read_all()),
            _ => Ok(()),
        }
    }

    pub(super) fn order(&self, other: &Self) -> Result<Ordering, Fault> {
        let order = self.partial_order(other).ok_or(Fault::NoOverload)?;
        order.ok_or_else(|| Fault::error("NaN values cannot be ordered"))
    }

    fn partial_order(&self, other: &Self) -> Option<Option<Ordering>> {
        Some(match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.partial_cmp(b),
            (Self::Str(a), Self::Str(b)) => a.partial_cmp(b),
            (Self::Bytes(a), Self::Bytes(b)) => a.partial_cmp(b),
            (Self::Duration(a), Self::Duration(b)) => a.partial_cmp(b),
            (Self::Time(a), Self::Time(b)) => a.nanos().partial_cmp(&b.nanos()),
            (Self::Double(a), Self::Double(b)) => a.partial_cmp(b),
            (Self::Double(a), b) => a.partial_cmp(&(b.as_integer()? as f64)),
            (a, Self::Double(b)) => (a.as_integer()? as f64).partial_cmp(b),
            (a, b) => a.as_integer()?.partial_cmp(&b.as_integer()?),
        })
    }

    pub(super) fn as_integer(&self) -> Option<i128> {
        match self {
            Self::Int(value) => Some((*value).into()),
            Self::Uint(value) => Some((*value).into()),
            _ => None,
        }
    }

    pub(super) fn is_in(&self, items: &[Self]) -> bool {
        items.iter().any(|item| item.equals(self))
    }
}

fn lists_equal<'a>(left: &List<'a>, right: &List<'a>) -> Result<bool, Fault> {
    if left.len() != right.len() {
        return Ok(false);
    }
    let is_unordered = !matches!(left.list_type(), ListType::Atomic);
    let (left, right) = (left.items()?, right.items()?);
    let mut pairs = left.iter().zip(right.iter());
    let index = LazyCell::new(|| Index::of(&left));
    let is_on_the_left = |item| index.find(item, |at| &left[at]).is_some();
    Ok(pairs.all(|(a, b)| a.equals(b) || (is_unordered && is_on_the_left(b))))
}

fn objects_equal<'a>(left: Object<'a>, right: Object<'a>) -> bool {
    left.entries.len() == right.entries.len()
        && left.entries.iter().all(|(key, a)| {
            let b = right.entries.get(key);
            match (left.shape.member(key), b) {
                (Some(shape), Some(b)) => match (Val::read(a, shape), Val::read(b, shape)) {
                    (Ok(a), Ok(b)) => a.equals(&b),
                    _ => a == b,
                },
                (Some(_), None) => a.is_null() && left.shape.has_fields(),
                // The server compares an undeclared field only where both sides have it.
                (None, _) => b.is_none_or(|b| a == b),
            }
        })
}

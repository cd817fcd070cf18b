// The conversions into a `Field`. A `None` is unset, because a null would remove the field.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::util::intstr;

use super::super::wire::{Enum, Wire};
use super::super::IntOrString;
use super::field::{entries, Field};

impl<T> From<T> for Field<T> {
    fn from(value: T) -> Self {
        Self::Value(value)
    }
}

impl<T> From<Option<T>> for Field<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unset, Self::Value)
    }
}

impl<T> From<BTreeMap<String, T>> for Field<BTreeMap<String, Option<T>>> {
    fn from(map: BTreeMap<String, T>) -> Self {
        Self::Value(entries(map))
    }
}

impl<T> From<Option<BTreeMap<String, T>>> for Field<BTreeMap<String, Option<T>>> {
    fn from(map: Option<BTreeMap<String, T>>) -> Self {
        map.map_or(Self::Unset, Self::from)
    }
}

impl<T: FromText> From<&str> for Field<T> {
    fn from(text: &str) -> Self {
        Self::Value(T::from_text(text))
    }
}

impl<T: FromText> From<Option<&str>> for Field<T> {
    fn from(text: Option<&str>) -> Self {
        text.map_or(Self::Unset, Self::from)
    }
}

/// A type that takes any text: a string, an enum, a quantity or an int-or-string.
pub trait FromText {
    fn from_text(text: &str) -> Self;
}

impl<T: Enum + Wire> FromText for T {
    fn from_text(text: &str) -> Self {
        let mut value = T::blank();
        value.set(text);
        value
    }
}

macro_rules! from_text {
    ($($ty:ty: $wrap:expr,)*) => {$(
        impl FromText for $ty {
            #[inline]
            fn from_text(text: &str) -> Self {
                $wrap(text.to_owned())
            }
        }
    )*};
}

from_text! {
    String: String::from,
    Quantity: Quantity,
    IntOrString: IntOrString::String,
    intstr::IntOrString: intstr::IntOrString::String,
}

/// Lets a field that holds the patch `$ty` alone, in a list or in a map take the plain type there. A
/// blanket impl would overlap with that for any `T`.
macro_rules! field_from {
    (Alone $ty:ident $plain:ty) => {
        support::patch::field_from!(impl $plain => $ty);
    };
    (InList $ty:ident $plain:ty) => {
        support::patch::field_from!(impl Vec<$plain> => Vec<$ty>);
    };
    (InMap $ty:ident $plain:ty) => {
        support::patch::field_from!(
            impl ::std::collections::BTreeMap<String, $plain> => ::std::collections::BTreeMap<String, Option<$ty>>
        );
    };
    (impl $plain:ty => $held:ty) => {
        impl From<$plain> for support::patch::Field<$held> {
            #[inline]
            fn from(plain: $plain) -> Self {
                Self::Value(support::patch::from_plain(&plain))
            }
        }

        impl From<Option<$plain>> for support::patch::Field<$held> {
            #[inline]
            fn from(plain: Option<$plain>) -> Self {
                plain.map_or(Self::Unset, Self::from)
            }
        }
    };
}

pub(crate) use field_from;

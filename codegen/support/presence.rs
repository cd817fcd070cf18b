// How `object!` reaches a field that can be absent. It names one of these for each such field.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{MicroTime, Time};
use k8s_openapi::apimachinery::pkg::util::intstr;

use super::wire::{show, Fields, Object, Slot, View, Wire};
use super::{IntOrString, Timestamp};

/// `Wire`, for an `Option` of the type. The most common types do without the calls in these
/// defaults, each of which would be one more function to compile for each type.
pub trait Optional: Wire {
    #[inline]
    fn view(option: &Option<Self>) -> View<'_> {
        match option {
            Some(value) => Wire::view(value),
            None => View::Absent,
        }
    }

    #[inline]
    fn show(option: &Option<Self>, index: usize, to: &mut dyn Fields) {
        if let Some(value) = option {
            show(Wire::view(value), index, to);
        }
    }

    #[inline]
    fn slot(option: &mut Option<Self>, null: bool) -> Slot<'_> {
        *option = if !null || Self::HOLDS_NULL {
            Some(Self::blank())
        } else {
            None
        };
        match option {
            Some(value) => Wire::slot(value, null),
            None => Slot::None,
        }
    }
}

/// A required `Option`, whose `None` is a null.
pub struct Nullable;

impl Nullable {
    pub fn view<T: Wire>(option: &Option<T>) -> View<'_> {
        match option {
            Some(value) => value.view(),
            None => View::Null,
        }
    }

    pub fn slot<T: Optional>(option: &mut Option<T>, null: bool) -> Slot<'_> {
        Optional::slot(option, null)
    }
}

/// A string that stands for a missing one when it is empty.
pub struct Empty;

impl Empty {
    #[inline]
    pub fn blank() -> String {
        String::new()
    }

    #[inline]
    pub fn view(text: &str) -> View<'_> {
        if text.is_empty() {
            View::Absent
        } else {
            View::Str(text)
        }
    }

    #[inline]
    pub fn slot(text: &mut String, _: bool) -> Slot<'_> {
        Slot::String(text)
    }
}

impl<T: Optional> Wire for Option<T> {
    const HOLDS_NULL: bool = true;

    fn blank() -> Self {
        None
    }

    fn view(&self) -> View<'_> {
        Optional::view(self)
    }

    fn slot(&mut self, null: bool) -> Slot<'_> {
        Optional::slot(self, null)
    }
}

impl<T: Optional> Optional for Option<T> {
    fn view(option: &Option<Self>) -> View<'_> {
        match option {
            Some(None) => View::Null,
            Some(inner) => Optional::view(inner),
            None => View::Absent,
        }
    }

    fn show(option: &Option<Self>, index: usize, to: &mut dyn Fields) {
        show(Optional::view(option), index, to);
    }
}

macro_rules! optional {
    ($variant:ident, $($blank:tt)+) => {
        #[inline]
        fn show(option: &Option<Self>, index: usize, to: &mut dyn Fields) {
            if let Some(value) = option {
                to.take(index, &View::$variant(value));
            }
        }

        fn slot(option: &mut Option<Self>, null: bool) -> Slot<'_> {
            // Not `insert`, which would be one more function to compile for each type.
            *option = if null { None } else { Some($($blank)+) };
            match option {
                Some(value) => Slot::$variant(value),
                None => Slot::None,
            }
        }
    };
}

impl<T: Object> Optional for T {
    optional!(Object, T::blank_object());
}

impl<T: Wire> Optional for Vec<T> {
    optional!(List, const { Self::new() });
}

impl<T: Wire> Optional for BTreeMap<String, T> {
    optional!(Map, const { Self::new() });
}

impl Optional for bool {}
impl Optional for i32 {}
impl Optional for i64 {}
impl Optional for f64 {}
impl Optional for String {}
impl Optional for Timestamp {}
impl Optional for Quantity {}
impl Optional for Time {}
impl Optional for MicroTime {}
impl Optional for IntOrString {}
impl Optional for intstr::IntOrString {}
impl Optional for serde_json::Value {}

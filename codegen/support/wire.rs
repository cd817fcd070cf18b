// serde's derive gives each struct generic code, which every user's crate compiles again for each
// format. Here a type only lends out its parts, in code that is not generic, and the one reader
// and one writer do the rest.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{MicroTime, Time};
use k8s_openapi::apimachinery::pkg::util::intstr;
use serde_json::Value;

use super::instant::Instant;
use super::layout::{Kept, Layout};
use super::unknown::Node;
use super::{IntOrString, Timestamp};

/// A value that can be written from a `View`, and read by filling a blank one through a `Slot`.
pub trait Wire: Sized {
    const HOLDS_NULL: bool = false;

    fn blank() -> Self;
    fn view(&self) -> View<'_>;
    /// `null` says that the input has a null here. That undoes an earlier call without it.
    fn slot(&mut self, null: bool) -> Slot<'_>;
}

#[derive(Clone, Copy)]
pub enum View<'a> {
    /// It is left out of its object.
    Absent,
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'a str),
    /// A time, and the number of digits in its fraction of a second.
    Instant(&'a Instant, usize),
    Json(&'a Value),
    List(&'a dyn List),
    Map(&'a dyn Map),
    Object(&'a dyn Object),
    Replaced(&'a dyn Replaced),
    Keeping(&'a View<'a>, &'a Kept),
    /// A value with the unknown fields that belong in it.
    Carrying(&'a View<'a>, &'a Node),
    /// Writing it fails with this message.
    Unwritable(&'a str),
}

pub enum Slot<'a> {
    /// The value is an `Option`, and stays `None`.
    None,
    Bool(&'a mut bool),
    Int32(&'a mut i32),
    Int64(&'a mut i64),
    Float(&'a mut f64),
    String(&'a mut String),
    Enum(&'a mut dyn Enum),
    Quantity(&'a mut String),
    IntOrString(&'a mut IntOrString),
    Int32OrString(&'a mut intstr::IntOrString),
    Instant(&'a mut Instant),
    Json(&'a mut Value),
    List(&'a mut dyn List),
    Map(&'a mut dyn Map),
    Object(&'a mut dyn Object),
    Replaced(&'a mut dyn Replaced),
}

pub trait Object {
    fn blank_object() -> Self
    where
        Self: Sized;
    fn layout(&self) -> &'static Layout;
    fn fields(&self, to: &mut dyn Fields);
    fn field(&mut self, index: usize, null: bool) -> Slot<'_>;
}

/// Takes each field that is not absent, in order. A call of a closure costs much more to check.
pub trait Fields {
    fn take(&mut self, index: usize, field: &View<'_>);
}

impl<F: FnMut(usize, &View<'_>)> Fields for F {
    #[inline]
    fn take(&mut self, index: usize, field: &View<'_>) {
        self(index, field);
    }
}

/// The index that `Fields` gets with an open object's map of the rest.
pub const REST: usize = usize::MAX;

#[inline]
pub fn show(field: View<'_>, index: usize, to: &mut dyn Fields) {
    if !matches!(field, View::Absent) {
        // Only the copy needs an address, so an absent field costs no more than its test.
        let present = field;
        to.take(index, &present);
    }
}

pub trait List {
    /// The length, and the item if there is one.
    fn item(&self, index: usize) -> (usize, View<'_>);
    fn add(&mut self, null: bool) -> Slot<'_>;
}

// Not a method of the trait, which would be one more function to compile for each type.
impl dyn List + '_ {
    #[inline]
    pub fn count(&self) -> usize {
        self.item(usize::MAX).0
    }
}

pub trait Map {
    fn count(&self) -> usize;
    fn entries(&self, visit: &mut dyn FnMut(&str, View<'_>));
    fn add(&mut self, key: String, null: bool) -> Slot<'_>;
}

pub trait Enum {
    fn set(&mut self, text: &str);
}

/// A user's own type.
pub trait Replaced {
    fn get(&self) -> serde_json::Result<Value>;
    fn set(&mut self, value: Value) -> serde_json::Result<()>;
}

// One impl for all structs costs less to check than one for each.
impl<T: Object> Wire for T {
    fn blank() -> Self {
        T::blank_object()
    }

    fn view(&self) -> View<'_> {
        View::Object(self)
    }

    fn slot(&mut self, _: bool) -> Slot<'_> {
        Slot::Object(self)
    }
}

impl<T: Object> Object for Box<T> {
    fn blank_object() -> Self {
        Self::new(T::blank_object())
    }

    fn layout(&self) -> &'static Layout {
        T::layout(self)
    }

    fn fields(&self, to: &mut dyn Fields) {
        T::fields(self, to);
    }

    fn field(&mut self, index: usize, null: bool) -> Slot<'_> {
        T::field(self, index, null)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn blank() -> Self {
        const { Self::new() }
    }

    fn view(&self) -> View<'_> {
        View::List(self)
    }

    fn slot(&mut self, _: bool) -> Slot<'_> {
        Slot::List(self)
    }
}

impl<T: Wire> List for Vec<T> {
    fn item(&self, index: usize) -> (usize, View<'_>) {
        let items = self.as_slice();
        (
            items.len(),
            if index < items.len() {
                items[index].view()
            } else {
                View::Absent
            },
        )
    }

    fn add(&mut self, null: bool) -> Slot<'_> {
        // Most lists have one item, and `push` would make room for four.
        if matches!(self.as_slice(), []) {
            self.reserve_exact(1);
        }
        self.push(T::blank());
        match self.as_mut_slice() {
            [.., added] => added.slot(null),
            [] => Slot::None,
        }
    }
}

impl<T: Wire> Wire for BTreeMap<String, T> {
    fn blank() -> Self {
        Self::new()
    }

    fn view(&self) -> View<'_> {
        View::Map(self)
    }

    fn slot(&mut self, _: bool) -> Slot<'_> {
        Slot::Map(self)
    }
}

impl<T: Wire> Map for BTreeMap<String, T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn entries(&self, visit: &mut dyn FnMut(&str, View<'_>)) {
        for (key, value) in self {
            visit(key, value.view());
        }
    }

    fn add(&mut self, key: String, null: bool) -> Slot<'_> {
        // The API server drops such an entry.
        if null && !T::HOLDS_NULL {
            return Slot::None;
        }
        // Of two values for one key, the last counts.
        let value = self.entry(key).or_insert(T::blank());
        *value = T::blank();
        value.slot(null)
    }
}

impl Wire for Value {
    const HOLDS_NULL: bool = true;

    fn blank() -> Self {
        Self::Null
    }

    fn view(&self) -> View<'_> {
        View::Json(self)
    }

    fn slot(&mut self, _: bool) -> Slot<'_> {
        Slot::Json(self)
    }
}

macro_rules! leaves {
    ($($ty:ty = $blank:expr, |$it:ident| $view:expr, $slot:expr;)*) => {$(
        impl Wire for $ty {
            #[inline]
            fn blank() -> Self {
                $blank
            }

            #[inline]
            fn view(&self) -> View<'_> {
                let $it = self;
                $view
            }

            #[inline]
            fn slot(&mut self, _: bool) -> Slot<'_> {
                let $it = self;
                $slot
            }
        }
    )*};
}

leaves! {
    bool = false, |it| View::Bool(*it), Slot::Bool(it);
    i32 = 0, |it| View::Int(*it as i64), Slot::Int32(it);
    i64 = 0, |it| View::Int(*it), Slot::Int64(it);
    f64 = 0.0, |it| View::Float(*it), Slot::Float(it);
    String = Self::new(), |it| View::Str(it), Slot::String(it);
    Timestamp = Self(String::new()), |it| View::Str(&it.0), Slot::String(&mut it.0);
    Quantity = Self(String::new()), |it| View::Str(&it.0), Slot::Quantity(&mut it.0);
    Time = Self(Instant::UNIX_EPOCH), |it| View::Instant(&it.0, 0), Slot::Instant(&mut it.0);
    MicroTime = Self(Instant::UNIX_EPOCH), |it| View::Instant(&it.0, 6), Slot::Instant(&mut it.0);
    IntOrString = Self::Int(0), |it| match it {
        Self::Int(number) => View::Int(*number),
        Self::String(text) => View::Str(text),
    }, Slot::IntOrString(it);
    intstr::IntOrString = Self::Int(0), |it| match it {
        Self::Int(number) => View::Int(*number as i64),
        Self::String(text) => View::Str(text),
    }, Slot::Int32OrString(it);
}

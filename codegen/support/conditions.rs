// Finds and sets conditions as apimachinery's helpers do. It goes by the fields' wire names, so it
// works for k8s-openapi's types and for generated ones.

use std::time::{Duration, SystemTime};

use super::instant::{self, Instant};
use super::scalar::Scalar;
use super::wire::{Object, View};

macro_rules! conditions {
    ($ty:ident, $field:ident, $condition:ty $(,)?) => {
        impl $ty {
            /// The condition of this type, such as `Ready`.
            #[inline]
            pub fn condition(&self, name: &str) -> Option<&$condition> {
                support::conditions::find(&self.$field, name)
            }

            /// Adds the condition or replaces the one of its type, and says whether that changed anything.
            ///
            /// `lastTransitionTime` moves only if the status does. It is then the one given, or else now.
            #[inline]
            pub fn set_condition(&mut self, condition: $condition) -> bool {
                support::conditions::set(&mut self.$field, condition)
            }

            /// Removes the condition of this type, and says whether there was one.
            #[inline]
            pub fn remove_condition(&mut self, name: &str) -> bool {
                support::conditions::remove(&mut self.$field, name)
            }
        }
    };
}

pub(crate) use conditions as condition_methods;

const TIME: &str = "lastTransitionTime";

/// The type of a field `conditions`.
pub trait Holder {
    type Condition;

    fn empty() -> Self;
    fn list(&self) -> &[Self::Condition];
    fn list_mut(&mut self) -> Option<&mut Vec<Self::Condition>>;
}

impl<C> Holder for Vec<C> {
    type Condition = C;

    fn empty() -> Self {
        Self::new()
    }

    fn list(&self) -> &[C] {
        self
    }

    fn list_mut(&mut self) -> Option<&mut Self> {
        Some(self)
    }
}

impl<H: Holder> Holder for Option<H> {
    type Condition = H::Condition;

    fn empty() -> Self {
        Some(H::empty())
    }

    fn list(&self) -> &[H::Condition] {
        self.as_ref().map_or(&[], H::list)
    }

    fn list_mut(&mut self) -> Option<&mut Vec<H::Condition>> {
        self.as_mut()?.list_mut()
    }
}

pub fn find<'a, C: Object>(holder: &'a impl Holder<Condition = C>, name: &str) -> Option<&'a C> {
    holder
        .list()
        .iter()
        .find(|condition| is_named(*condition, name))
}

pub fn remove<C: Object>(holder: &mut impl Holder<Condition = C>, name: &str) -> bool {
    let before = holder.list().len();
    if let Some(list) = holder.list_mut() {
        list.retain(|condition| !is_named(condition, name));
    }
    holder.list().len() < before
}

pub fn set<C: Object + PartialEq, H: Holder<Condition = C>>(holder: &mut H, mut new: C) -> bool {
    let Some(list) = holder.list_mut() else {
        *holder = H::empty();
        return set(holder, new);
    };
    let name = text(&new, "type");
    let Some(old) = list.iter_mut().find(|old| text(*old, "type") == name) else {
        stamp(&mut new, None);
        list.push(new);
        return true;
    };
    let has_moved = text(old, "status") != text(&new, "status");
    stamp(&mut new, text(old, TIME).filter(|_| !has_moved));
    std::mem::replace(old, new) != *old
}

#[inline]
fn is_named(condition: &dyn Object, name: &str) -> bool {
    text(condition, "type").is_some_and(|own| own == name)
}

#[inline]
fn stamp(condition: &mut dyn Object, kept: Option<String>) {
    // The start of 1970 is how a required time says that it is not set.
    let is_set = |time: &String| !time.is_empty() && !time.starts_with("1970-01-01T00:00:00");
    let time = kept
        .or(text(condition, TIME).filter(is_set))
        .unwrap_or_else(|| {
            let elapsed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            instant::write(
                &(Instant::UNIX_EPOCH + Duration::from_secs(elapsed.as_secs())),
                0,
            )
        });
    if let Some(index) = condition.layout().find(TIME, 0) {
        Scalar::Str(&time).store(&mut condition.field(index, false));
    }
}

#[inline]
fn text(condition: &dyn Object, wire: &str) -> Option<String> {
    let (index, mut found) = (condition.layout().find(wire, 0)?, None);
    condition.fields(&mut |own: usize, field: &View<'_>| match *field {
        _ if own != index => {}
        View::Str(text) => found = Some(text.to_owned()),
        View::Instant(time, _) => found = Some(instant::shortest(time)),
        _ => {}
    });
    found
}

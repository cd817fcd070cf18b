// Converts between a struct and its patch, field by field.

use serde::de::DeserializeOwned;
use serde::Serialize;
use serde_json::Value;

use super::super::place::Path;
use super::super::reader::fill_root;
use super::super::wire::{Object, Slot, View, Wire, REST};
use super::error::Error;

pub fn from_plain<P: Wire>(plain: &impl Wire) -> P {
    let mut patch = P::blank();
    // Going on would leave a null in the field, which removes it from the cluster.
    copy(plain.view(), patch.slot(false)).expect("a type in `replace` reads what it writes");
    patch
}

pub fn to_plain<T: Wire>(patch: &impl Wire) -> Result<T, Error> {
    let mut plain = T::blank();
    copy(patch.view(), plain.slot(false)).map_err(Error::invalid)?;
    // A required field starts blank, so what the copy has beyond the patch was missing.
    let [given, made] = [patch.view(), plain.view()].map(serde_json::to_value);
    match invented(
        &given.map_err(Error::invalid)?,
        &made.map_err(Error::invalid)?,
        &Path::Root(None),
    ) {
        Some(field) => Err(Error::Missing { field }),
        None => Ok(plain),
    }
}

/// Takes the copy of a whole object, with the unknown fields of `plain`. A reused type may have newer
/// fields than its patch, and reading the object again makes those unknown too.
pub fn root_from_plain<P: Serialize + DeserializeOwned>(plain: &impl Serialize, copy: P) -> P {
    match (serde_json::to_value(plain), serde_json::to_value(&copy)) {
        (Ok(whole), Ok(copied)) if whole != copied => P::deserialize(&whole).unwrap_or(copy),
        _ => copy,
    }
}

/// Takes the copy of a whole object that has unknown fields, for some of which it may have a place.
pub fn root_to_plain<T: Serialize + DeserializeOwned>(copy: T) -> Result<T, Error> {
    T::deserialize(&serde_json::to_value(copy).map_err(Error::invalid)?).map_err(Error::invalid)
}

#[inline]
fn is_null(view: View<'_>) -> bool {
    matches!(view, View::Absent | View::Null | View::Json(Value::Null))
}

#[inline]
fn copy(view: View<'_>, mut slot: Slot<'_>) -> serde_json::Result<()> {
    let mut outcome = Ok(());
    let mut note = |result: serde_json::Result<()>| {
        if outcome.is_ok() {
            outcome = result;
        }
    };
    match (view, &mut slot) {
        _ if is_null(view) => {}
        (View::Object(from), Slot::Object(to)) => {
            from.fields(&mut |index: usize, field: &View<'_>| {
                note(copy_field(from, index, *field, *to))
            })
        }
        (View::List(from), Slot::List(to)) => {
            for item in (0..from.count()).map(|index| from.item(index).1) {
                note(copy(item, to.add(is_null(item))));
            }
        }
        (View::Map(from), Slot::Map(to)) => {
            from.entries(&mut |key, value| {
                note(copy(value, to.add(key.to_owned(), is_null(value))))
            });
        }
        (View::Instant(from, _), Slot::Instant(to)) => **to = *from,
        (View::Float(from), Slot::Float(to)) => **to = from,
        (View::Str(text), Slot::String(to)) => text.clone_into(to),
        _ => return fill_root(slot, serde_json::to_value(view)?),
    }
    outcome
}

#[inline]
fn copy_field(
    from: &dyn Object,
    index: usize,
    field: View<'_>,
    to: &mut dyn Object,
) -> serde_json::Result<()> {
    let layout = to.layout();
    if index == REST {
        return copy(field, to.field(layout.count(), false));
    }
    match layout.find(from.layout().words[index], index) {
        Some(place) if place < layout.count() => copy(field, to.field(place, is_null(field))),
        // A k8s-openapi type may have fields that are newer than the CRD.
        _ => Ok(()),
    }
}

/// The path of the first value in `made` that `given` does not have.
#[inline]
fn invented(given: &Value, made: &Value, path: &Path<'_>) -> Option<String> {
    match made {
        Value::Null => None,
        _ if given.is_null() => Some(path.to_string()),
        Value::Object(fields) => fields.iter().find_map(|(key, value)| {
            let path = Path::Key(path, key);
            given.get(key).map_or_else(
                || Some(path.to_string()),
                |given| invented(given, value, &path),
            )
        }),
        Value::Array(items) => {
            let mut items = items.iter().enumerate();
            items.find_map(|(index, item)| invented(&given[index], item, &Path::Index(path, index)))
        }
        _ => None,
    }
}

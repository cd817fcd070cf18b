use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};

use super::layout::{Kept, Layout};
use super::parts::declared_twice;
use super::unknown::{Node, Plan, UnknownFields};
use super::wire::{Fields, List, Object, View, Wire, REST};

/// The largest whole number up to which an `f64` is exact.
const EXACT: f64 = 9_007_199_254_740_992.0;

pub fn write<T: Wire, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    value.view().serialize(to)
}

#[inline]
pub fn write_kind<S: Serializer>(
    object: &dyn Object,
    unknown: &UnknownFields,
    to: S,
) -> Result<S::Ok, S::Error> {
    unknown.added_to(&View::Object(object)).serialize(to)
}

impl Serialize for View<'_> {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            View::Str(text) => to.serialize_str(text),
            View::Object(object) => write_object(object, None, to),
            View::List(list) => write_list(list, None, to),
            _ => write_other(self, to),
        }
    }
}

// By itself, so that the common views do not pay for its large frame.
#[inline(never)]
fn write_other<S: Serializer>(view: &View<'_>, to: S) -> Result<S::Ok, S::Error> {
    match *view {
        View::Absent | View::Null => to.serialize_none(),
        View::Bool(value) => to.serialize_bool(value),
        View::Int(number) => to.serialize_i64(number),
        // As the API server writes it: `2`, not `2.0`.
        View::Float(number) if number % 1.0 == 0.0 && number.abs() <= EXACT => {
            to.serialize_i64(number as i64)
        }
        View::Float(number) if number.is_finite() => to.serialize_f64(number),
        View::Float(_) => Err(Error::custom("Kubernetes has no NaN or infinity")),
        View::Instant(instant, digits) => to.serialize_str(&super::instant::write(instant, digits)),
        View::Json(value) => value.serialize(to),
        View::Replaced(value) => match value.get() {
            Ok(value) => value.serialize(to),
            Err(cause) => Err(Error::custom(cause)),
        },
        View::Map(map) | View::Keeping(&View::Map(map), _) => {
            let mut entries = to.serialize_map(Some(map.count()))?;
            write_entries(Layout::OF_MAP, view, &mut entries)?;
            entries.end()
        }
        View::Keeping(&View::Object(object), kept) => write_object(object, Some(kept), to),
        View::Keeping(&View::List(list), kept) => write_list(list, Some(kept), to),
        View::Carrying(inner, node) => write_carrying(inner, node, to),
        View::Unwritable(cause) => Err(Error::custom(cause)),
        // Nothing gets here, but the match has to be whole.
        View::Keeping(inner, _) => inner.serialize(to),
        View::Str(_) | View::Object(_) | View::List(_) => view.serialize(to),
    }
}

// It passes `&&View`, so that the common paths stay the only callers of theirs, and keep them inlined.
#[cold]
#[inline(never)]
fn write_carrying<S: Serializer>(view: &View<'_>, node: &Node, to: S) -> Result<S::Ok, S::Error> {
    let Some(plan) = &Plan::new(view, node) else {
        return view.serialize(to);
    };
    let mut outcome = Ok(());
    if node.is_list {
        let mut items = to.serialize_seq(Some(plan.count()))?;
        plan.each_part(&mut |_: &str, item: &View<'_>| {
            if let Ok(()) = outcome {
                outcome = items.serialize_element(&item);
            }
        });
        outcome?;
        return items.end();
    }
    let mut entries = to.serialize_map(Some(plan.count()))?;
    let mut write = |key: &str, value: &View<'_>| {
        if let Ok(()) = outcome {
            outcome = entries.serialize_entry(&key, &value);
        }
    };
    plan.each_part(&mut write);
    plan.each_unknown_field(&mut write);
    outcome?;
    entries.end()
}

#[inline(never)]
fn write_list<S: Serializer>(
    list: &dyn List,
    kept: Option<&Kept>,
    to: S,
) -> Result<S::Ok, S::Error> {
    let (count, mut index) = (list.count(), 0);
    let mut items = to.serialize_seq(Some(count))?;
    while index < count {
        match (&list.item(index).1, kept) {
            (item, None) => items.serialize_element(item),
            (item, Some(kept)) => items.serialize_element(&item.keeping(kept)),
        }?;
        index += 1;
    }
    items.end()
}

#[inline(never)]
fn write_object<S: Serializer>(
    object: &dyn Object,
    kept: Option<&Kept>,
    to: S,
) -> Result<S::Ok, S::Error> {
    // Only binary formats need the length, which takes a pass of its own.
    let length = match to.is_human_readable() {
        true => None,
        false => Some(entry_count(object, kept)),
    };
    let layout = object.layout();
    let mut writer = FieldWriter {
        entries: to.serialize_map(length)?,
        layout,
        outcome: Ok(()),
    };
    if layout.is_resource {
        write_header(layout, &mut writer.entries)?;
    }
    match kept {
        None => object.fields(&mut writer),
        Some(kept) => kept.show(object, &mut writer),
    }
    writer.outcome?;
    writer.entries.end()
}

#[inline(never)]
fn write_header<M: SerializeMap>(layout: &Layout, to: &mut M) -> Result<(), M::Error> {
    let mut index = layout.count();
    while index < layout.names().len() {
        // In two calls, because those are inlined and `serialize_entry` is not.
        to.serialize_key(layout.words[index])?;
        to.serialize_value(layout.header_value(index))?;
        index += 1;
    }
    Ok(())
}

struct FieldWriter<M: SerializeMap> {
    entries: M,
    layout: &'static Layout,
    outcome: Result<(), M::Error>,
}

impl<M: SerializeMap> Fields for FieldWriter<M> {
    fn take(&mut self, index: usize, field: &View<'_>) {
        let Ok(()) = self.outcome else { return };
        if let Err(error) = write_field(self.layout, index, field, &mut self.entries) {
            self.outcome = Err(error);
        }
    }
}

#[inline]
fn write_field<M: SerializeMap>(
    layout: &Layout,
    index: usize,
    field: &View<'_>,
    to: &mut M,
) -> Result<(), M::Error> {
    if index == REST {
        return write_entries(layout, field, to);
    }
    to.serialize_key(layout.words[index])?;
    to.serialize_value(field)
}

fn entry_count(object: &dyn Object, kept: Option<&Kept>) -> usize {
    let layout = object.layout();
    let mut count = layout.names().len() - layout.count();
    let mut add = |index: usize, field: &View<'_>| match *field {
        View::Map(rest) | View::Keeping(&View::Map(rest), _) if index == REST => {
            count += rest.count()
        }
        _ => count += 1,
    };
    kept.unwrap_or(&Kept(&[])).show(object, &mut add);
    count
}

/// The entries of a map, or of the rest of an open object.
#[inline(never)]
fn write_entries<M: SerializeMap>(
    layout: &Layout,
    map: &View<'_>,
    to: &mut M,
) -> Result<(), M::Error> {
    let (map, kept) = match *map {
        View::Keeping(&View::Map(map), kept) => (map, Some(kept)),
        View::Map(map) => (map, None),
        _ => return Ok(()),
    };
    let mut outcome = Ok(());
    map.entries(&mut |key, value| {
        if let Ok(()) = outcome {
            outcome = match (layout.find(key, 0), &value, kept) {
                (Some(_), ..) => Err(Error::custom(declared_twice(key))),
                (_, View::Str(text), _) => to.serialize_entry(key, *text),
                (_, _, Some(kept)) => to.serialize_entry(key, &value.keeping(kept)),
                _ => to.serialize_entry(key, &value),
            };
        }
    });
    outcome
}

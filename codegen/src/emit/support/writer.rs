use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};

use super::wire::{Layout, Presence, View};

/// The largest whole number up to which an `f64` is exact.
const EXACT: f64 = 9_007_199_254_740_992.0;

pub fn write<S: Serializer>(view: View<'_>, to: S) -> Result<S::Ok, S::Error> {
    view.serialize(to)
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            View::Absent | View::Null => to.serialize_none(),
            View::Bool(value) => to.serialize_bool(value),
            View::Int(number) => to.serialize_i64(number),
            // As the API server writes it: `2`, not `2.0`.
            View::Float(number) if number.fract() == 0.0 && number.abs() <= EXACT => {
                to.serialize_i64(number as i64)
            }
            View::Float(number) if number.is_finite() => to.serialize_f64(number),
            View::Float(_) => Err(Error::custom("Kubernetes has no NaN or infinity")),
            View::Str(text) => to.serialize_str(text),
            View::Instant(instant, digits) => to.serialize_str(&super::instant::write(instant, digits)),
            View::Json(value) => value.serialize(to),
            View::Replaced(value) => value.get().map_err(Error::custom)?.serialize(to),
            View::List(list) => {
                let count = list.count();
                let mut items = to.serialize_seq(Some(count))?;
                for index in 0..count {
                    items.serialize_element(&list.item(index))?;
                }
                items.end()
            }
            View::Map(map) => {
                let mut entries = Entries::new(to.serialize_map(Some(map.count()))?);
                map.entries(&mut |key, value| entries.add(key, &value));
                entries.end()
            }
            View::Object(object) => {
                let mut to = Some(to);
                let mut written = None;
                object.fields(&mut |fields| {
                    if let Some(to) = to.take() {
                        written = Some(write_object(object.layout(), fields, to));
                    }
                });
                written.expect("an object shows its fields once")
            }
        }
    }
}

fn write_object<S: Serializer>(
    layout: &Layout,
    fields: &[View<'_>],
    to: S,
) -> Result<S::Ok, S::Error> {
    let (declared, rest) = fields.split_at(layout.presence.len());
    let mut entries = Entries::new(to.serialize_map(Some(count(layout, declared, rest)))?);
    for &(key, value) in layout.header {
        entries.add(key, &View::Str(value));
    }
    for (index, field) in declared.iter().enumerate() {
        if is_written(field, layout.presence[index]) {
            entries.add(layout.names[index], field);
        }
    }
    if let [View::Map(rest)] = rest {
        rest.entries(&mut |key, value| {
            if layout.names.contains(&key) {
                entries.result = Err(Error::custom(declared_twice(key)));
            }
            entries.add(key, &value);
        });
    }
    entries.end()
}

#[inline]
pub fn is_written(field: &View<'_>, presence: Presence) -> bool {
    match field {
        View::Absent => matches!(presence, Presence::Nullable),
        View::Str(text) => !(matches!(presence, Presence::Empty) && text.is_empty()),
        _ => true,
    }
}

/// The entries to write.
#[inline]
fn count(layout: &Layout, declared: &[View<'_>], rest: &[View<'_>]) -> usize {
    let mut count = layout.header.len();
    for (index, field) in declared.iter().enumerate() {
        count += usize::from(is_written(field, layout.presence[index]));
    }
    if let [View::Map(rest)] = rest {
        count += rest.count();
    }
    count
}

fn declared_twice(key: &str) -> String {
    format!("`{key}` has a field of its own, so it cannot be among the additional fields")
}

/// Keeps the first error, so that the code which lends out the entries needs no error type.
struct Entries<M: SerializeMap> {
    map: M,
    result: Result<(), M::Error>,
}

impl<M: SerializeMap> Entries<M> {
    fn new(map: M) -> Self {
        Self {
            map,
            result: Ok(()),
        }
    }

    #[inline]
    fn add(&mut self, key: &str, value: &View<'_>) {
        if self.result.is_err() {
            return;
        }
        // Most values are strings, and this spares them the call that tells the views apart.
        let written = match value {
            View::Str(text) => self.map.serialize_entry(key, *text),
            _ => self.map.serialize_entry(key, value),
        };
        if written.is_err() {
            self.result = written;
        }
    }

    fn end(self) -> Result<M::Ok, M::Error> {
        self.result?;
        self.map.end()
    }
}

// A reference's empty `name` is left out, unless `object!` says with `keeps` that the schema
// requires it.

use serde_json::Value;

use super::wire::{Map, Slot, View};

impl<'a> View<'a> {
    /// Itself or, in the rare case that a name at one of `paths` is empty, a copy in `spare` with it.
    pub fn keeping(self, paths: &[&str], spare: &'a mut Value) -> Self {
        if !paths.iter().any(|path| restore(self, path, None)) {
            return self;
        }
        // If it cannot be written, the writer will say so.
        let Ok(copy) = serde_json::to_value(self) else {
            return self;
        };
        *spare = copy;
        for path in paths {
            restore(self, path, Some(spare));
        }
        match (self, spare) {
            // The writer takes the rest of an open object only as a map.
            (View::Map(_), Value::Object(entries)) => View::Map(entries),
            (_, copy) => View::Json(copy),
        }
    }
}

impl Map for serde_json::Map<String, Value> {
    fn count(&self) -> usize {
        self.len()
    }

    fn entries(&self, visit: &mut dyn FnMut(&str, View<'_>)) {
        for (key, value) in self {
            visit(key, View::Json(value));
        }
    }

    fn add(&mut self, key: String, _: bool) -> Slot<'_> {
        Slot::Json(self.entry(key).or_insert(Value::Null))
    }
}

/// Whether any name at `path` is empty. It puts each such name into `copy`.
fn restore(view: View<'_>, path: &str, mut copy: Option<&mut Value>) -> bool {
    let mut found = false;
    match view {
        View::List(list) => {
            for index in 0..list.count() {
                let item = copy.as_mut().and_then(|copy| copy.get_mut(index));
                found |= restore(list.item(index), path, item);
            }
        }
        View::Map(map) => map.entries(&mut |key, value| {
            let entry = copy.as_mut().and_then(|copy| copy.get_mut(key));
            found |= restore(value, path, entry);
        }),
        View::Object(object) => object.fields(&mut |fields| {
            let (name, rest) = path.split_once('.').unwrap_or((path, ""));
            let index = object.layout().names.iter().position(|own| *own == name);
            match (index.map(|index| fields[index]), copy.as_mut()) {
                (Some(View::Str("")), copy) => {
                    found = true;
                    if let Some(copy) = copy {
                        copy[name] = "".into();
                    }
                }
                (Some(field), copy) => {
                    found = restore(field, rest, copy.and_then(|copy| copy.get_mut(name)));
                }
                (None, _) => {}
            }
        }),
        _ => {}
    }
    found
}

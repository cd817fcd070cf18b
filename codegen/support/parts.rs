// Goes through a value as it would be written, for code that is not generic over a format.

use serde_json::Value;

use super::layout::Kept;
use super::wire::{Object, View, REST};

/// Takes a part of a value with its key. A list's item has an empty one.
pub trait Visit {
    fn part(&mut self, key: &str, part: &View<'_>);
}

// A `dyn FnMut` would be three functions to compile for each closure.
impl<F: FnMut(&str, &View<'_>)> Visit for F {
    fn part(&mut self, key: &str, part: &View<'_>) {
        self(key, part);
    }
}

#[derive(Clone, Copy)]
pub enum Form {
    Single,
    List,
    Map,
    Object,
}

pub fn form(view: &View<'_>) -> Form {
    match *view {
        View::Keeping(inner, _) => form(inner),
        View::List(_) | View::Json(Value::Array(_)) => Form::List,
        View::Map(_) => Form::Map,
        View::Object(_) | View::Json(Value::Object(_)) => Form::Object,
        View::Replaced(value) => match &value.get() {
            Ok(value) => form(&View::Json(value)),
            Err(_) => Form::Single,
        },
        _ => Form::Single,
    }
}

pub fn each_part(view: &View<'_>, visit: &mut dyn Visit) {
    let (view, kept) = match *view {
        View::Keeping(inner, kept) => (inner, kept),
        _ => (view, &Kept(&[])),
    };
    match *view {
        View::List(list) => {
            let mut index = 0;
            while index < list.count() {
                visit.part("", &list.item(index).1.keeping(kept));
                index += 1;
            }
        }
        View::Map(map) => map.entries(&mut |key, value| visit.part(key, &value.keeping(kept))),
        View::Object(object) => each_field(object, kept, visit),
        View::Json(Value::Array(items)) => {
            let mut items = items.as_slice();
            while let [item, others @ ..] = items {
                visit.part("", &View::Json(item));
                items = others;
            }
        }
        View::Json(Value::Object(fields)) => {
            for (key, value) in fields {
                visit.part(key, &View::Json(value));
            }
        }
        View::Replaced(value) => {
            if let Ok(value) = &value.get() {
                each_part(&View::Json(value), visit);
            }
        }
        _ => {}
    }
}

fn each_field(object: &dyn Object, kept: &Kept, visit: &mut dyn Visit) {
    let layout = object.layout();
    let (names, mut index) = (layout.names(), layout.count());
    while index < names.len() {
        visit.part(names[index], &View::Str(layout.header_value(index)));
        index += 1;
    }
    kept.show(object, &mut |index: usize, field: &View<'_>| {
        if index != REST {
            return visit.part(names[index], field);
        }
        each_part(
            field,
            &mut |key: &str, value: &View<'_>| match layout.find(key, 0) {
                Some(_) => visit.part(key, &View::Unwritable(&declared_twice(key))),
                None => visit.part(key, value),
            },
        );
    });
}

pub fn declared_twice(key: &str) -> String {
    format!("`{key}` has a field of its own, so it cannot be among the additional fields")
}

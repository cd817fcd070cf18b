// Makes a patch of JSON that it may not be able to hold, and keeps the rest apart.

use std::cell::Cell;

use serde_json::{Map, Value};

use super::super::lenient::{filled, is_same_single, rewritten};
use super::super::place::Path;
use super::super::unknown::{Node, UnknownFields};
use super::super::wire::Object;
use super::outline::Outline;

/// The schema by which a value was written, and the one by which it is to be read.
pub type Schemas<'a> = [Outline<'a>; 2];

/// The patch, and each field that it would not write back as it is in `wanted`.
pub fn fit<P: Object>(mut wanted: Value, schemas: Schemas<'_>) -> (P, Option<Box<Node>>) {
    let (written, left) = (rewritten::<P>(&wanted), Cell::new(None));
    if let Value::Object(fields) = &mut wanted {
        fields.remove("apiVersion");
        fields.remove("kind");
        sift_fields(fields, &written, schemas, &Path::Root(Some(&left)));
    }
    (filled(&wanted), left.into_inner())
}

/// Makes its object fail when it is written, as the object that it was to be made from does.
#[inline]
pub fn failing(cause: serde_json::Error) -> UnknownFields {
    let mut root = Node::new("");
    root.fault = Some(cause.to_string());
    UnknownFields(Some(Box::new(root)))
}

#[inline]
fn sift_fields(
    fields: &mut Map<String, Value>,
    written: &Value,
    [from, to]: Schemas<'_>,
    path: &Path<'_>,
) {
    fields.retain(|key, value| {
        let from = from.child(key).unwrap_or(Outline::FREE);
        match (written.get(key), to.child(key)) {
            (Some(written), Some(to)) if !from.contradicts(to) && has_shape_of(value, written) => {
                sift(value, written, [from, to], &Path::Key(path, key));
                true
            }
            _ => {
                path.keep_unknown(key, value.take());
                false
            }
        }
    });
}

#[inline]
fn sift(value: &mut Value, written: &Value, schemas: Schemas<'_>, path: &Path<'_>) {
    match value {
        Value::Object(fields) => sift_fields(fields, written, schemas, path),
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                let path = &Path::Index(path, index);
                sift(item, &written[index], schemas.map(Outline::items), path);
            }
        }
        _ => {}
    }
}

/// Whether `written` is `value`, apart from fields that it lacks or has changed.
#[inline]
fn has_shape_of(value: &Value, written: &Value) -> bool {
    match (value, written) {
        (Value::Object(fields), Value::Object(written)) => {
            written.keys().all(|key| fields.contains_key(key))
        }
        (Value::Array(items), Value::Array(written)) => {
            let mut pairs = items.iter().zip(written);
            items.len() == written.len() && pairs.all(|(item, written)| has_shape_of(item, written))
        }
        _ => is_same_single(value, written),
    }
}

//! The fields of `ObjectMeta` and their types.

use crd2rs_schema::Place;
use crd2rs_schema::time::is_go_timestamp;
use serde_json::{Map, Value};

use crate::validate::keywords::report_type;
use crate::validate::placeholder;
use crate::validate::report::Report;

enum Shape {
    Any,
    Boolean,
    Integer,
    Text,
    Time,
    List(&'static Shape),
    TextMap,
    Struct(&'static [(&'static str, Shape)]),
}

const OBJECT_META: Shape = Shape::Struct(&[
    ("annotations", Shape::TextMap),
    ("creationTimestamp", Shape::Time),
    ("deletionGracePeriodSeconds", Shape::Integer),
    ("deletionTimestamp", Shape::Time),
    ("finalizers", Shape::List(&Shape::Text)),
    ("generateName", Shape::Text),
    ("generation", Shape::Integer),
    ("labels", Shape::TextMap),
    ("managedFields", Shape::List(&MANAGED_FIELDS_ENTRY)),
    ("name", Shape::Text),
    ("namespace", Shape::Text),
    ("ownerReferences", Shape::List(&OWNER_REFERENCE)),
    ("resourceVersion", Shape::Text),
    ("selfLink", Shape::Text),
    ("uid", Shape::Text),
]);

const OWNER_REFERENCE: Shape = Shape::Struct(&[
    ("apiVersion", Shape::Text),
    ("blockOwnerDeletion", Shape::Boolean),
    ("controller", Shape::Boolean),
    ("kind", Shape::Text),
    ("name", Shape::Text),
    ("uid", Shape::Text),
]);

const MANAGED_FIELDS_ENTRY: Shape = Shape::Struct(&[
    ("apiVersion", Shape::Text),
    ("fieldsType", Shape::Text),
    ("fieldsV1", Shape::Any),
    ("manager", Shape::Text),
    ("operation", Shape::Text),
    ("subresource", Shape::Text),
    ("time", Shape::Time),
]);

/// Reports unknown fields and wrong types, and drops what a trip through the Go type drops.
pub(in crate::validate) fn decode(metadata: &mut Value, place: &Place, report: &mut Report) {
    decode_as(&OBJECT_META, metadata, place, report);
}

fn decode_as(shape: &Shape, value: &mut Value, place: &Place, report: &mut Report) {
    if placeholder::is_one(value) {
        return;
    }
    let expected = match (shape, &mut *value) {
        (Shape::Text, Value::Null) => return *value = Value::from(""),
        (Shape::Any, _)
        | (_, Value::Null)
        | (Shape::Boolean, Value::Bool(_))
        | (Shape::Text, Value::String(_)) => return,
        (Shape::Integer, Value::Number(number))
            if number.is_i64()
                || number
                    .as_f64()
                    .is_some_and(|n| n.fract() == 0.0 && n.abs() < i64::MAX as f64) =>
        {
            return;
        }
        (Shape::Time, Value::String(text)) if is_go_timestamp(text) => return,
        (Shape::List(shape), Value::Array(items)) => {
            for (index, item) in items.iter_mut().enumerate() {
                decode_as(shape, item, &Place::Index(place, index), report);
            }
            return;
        }
        (Shape::TextMap, Value::Object(entries)) => {
            for (key, entry) in entries {
                decode_as(&Shape::Text, entry, &Place::Field(place, key), report);
            }
            return;
        }
        (Shape::Struct(known), Value::Object(fields)) => {
            return decode_fields(known, fields, place, report);
        }
        (Shape::Boolean, _) => "a boolean",
        (Shape::Integer, _) => "an integer",
        (Shape::Text, _) => "a string",
        (Shape::Time, _) => "a time such as \"2006-01-02T15:04:05Z\"",
        (Shape::List(_), _) => "a list",
        (Shape::TextMap | Shape::Struct(_), _) => "an object",
    };
    report_type(expected, value, place, report);
}

fn decode_fields(
    known: &[(&str, Shape)],
    fields: &mut Map<String, Value>,
    place: &Place,
    report: &mut Report,
) {
    fields.retain(|key, value| {
        let place = Place::Field(place, key);
        let Some((_, shape)) = known.iter().find(|(name, _)| name == key) else {
            report.unknown_field(key, known.iter().map(|(name, _)| *name), &place);
            return false;
        };
        decode_as(shape, value, &place, report);
        match value {
            Value::Null => false,
            Value::String(text) => !text.is_empty(),
            Value::Array(items) => !items.is_empty(),
            Value::Object(entries) => !entries.is_empty(),
            Value::Bool(_) | Value::Number(_) => true,
        }
    });
}

//! What server-side apply refuses in a built-in object, although a create takes it.

use std::collections::HashMap;
use std::sync::LazyLock;

use crd2rs_schema::Place;
use serde_json::Value;

use super::table::TABLE;
use crate::validate::Kubernetes;
use crate::validate::applying::{self, Key};
use crate::validate::report::Report;

/// By a type and its field.
pub(super) static LIST_KEYS: LazyLock<HashMap<(&str, &str), Vec<Key>>> = LazyLock::new(|| {
    let key = |word: &'static str| match word.split_once('=') {
        Some((name, default)) => Key {
            name,
            default: Some(default.parse().map_or(default.into(), Value::Number)),
        },
        None => Key {
            name: word,
            default: None,
        },
    };
    let lines = include_str!("list_keys.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let row = |line: &'static str| {
        let mut words = line.split_whitespace();
        Some(((words.next()?, words.next()?), words.map(key).collect()))
    };
    lines.filter_map(row).collect()
});

/// `object` is as it was sent.
pub(super) fn faults(ty: &'static str, object: &Value, kubernetes: Kubernetes) -> Report {
    let mut report = applying::faults_of_identity(object);
    visit(ty, object, &Place::Root, kubernetes, &mut report);
    report
}

fn visit(
    ty: &'static str,
    value: &Value,
    place: &Place,
    kubernetes: Kubernetes,
    report: &mut Report,
) {
    match value {
        Value::Array(items) if let Some(item) = ty.strip_prefix("[]") => {
            for (index, value) in items.iter().enumerate() {
                visit(item, value, &Place::Index(place, index), kubernetes, report);
            }
        }
        Value::Object(entries) if let Some(entry) = ty.strip_prefix("{}") => {
            for (key, value) in entries {
                visit(entry, value, &Place::Key(place, key), kubernetes, report);
            }
        }
        Value::Object(_) if ty == "meta.v1.ObjectMeta" => {
            applying::check_metadata(value, place, report)
        }
        Value::Object(fields) if let Some(shape) = TABLE.structs.get(ty) => {
            for (name, value) in fields
                .iter()
                .filter(|(_, value)| value.is_object() || value.is_array())
            {
                let place = &Place::Field(place, name);
                if value.is_array()
                    && let Some(keys) = LIST_KEYS.get(&(ty, &**name))
                {
                    applying::check_items(value, keys, place, report);
                }
                if let Some(ty) = shape.field(name, kubernetes) {
                    visit(ty, value, place, kubernetes, report);
                }
            }
        }
        _ => {}
    }
}

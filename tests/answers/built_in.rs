//! The files in `built-in/`, which `cargo xtask record` writes, one for each version of Kubernetes.
//!
//! A line has a verdict, the number of a sample, and the changes that make an object of that sample.
//! A change is a path with its new value, or a path alone for a key that goes.

use serde_json::{Value, json};

pub const ACCEPTED: &str = "accepted";
pub const REFUSED: &str = "refused";
/// The server refuses the object, and crd2rs did not when this was recorded.
pub const MISSED: &str = "missed";

pub fn samples() -> Vec<Value> {
    let options = serde_saphyr::options! { budget: None };
    serde_saphyr::from_str_multiple_with_options(include_str!("built-in/samples.yaml"), options)
        .unwrap()
}

pub fn line(verdict: &str, number: usize, sample: &Value, object: &Value) -> String {
    let mut changes = Vec::new();
    add_changes(sample, object, "", &mut changes);
    format!("{}\n", json!([verdict, number, changes]))
}

fn add_changes(before: &Value, after: &Value, pointer: &str, changes: &mut Vec<Value>) {
    let inside = |key: &str| format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
    match (before, after) {
        _ if before == after => {}
        (Value::Object(old), Value::Object(new)) => {
            let gone = old.keys().filter(|key| !new.contains_key(*key));
            changes.extend(gone.map(|key| json!([inside(key)])));
            for (key, value) in new {
                add_changes(&before[key], value, &inside(key), changes);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                add_changes(old, new, &inside(&index.to_string()), changes);
            }
        }
        _ => changes.push(json!([pointer, after])),
    }
}

/// The verdict and the object of a line.
pub fn read(line: &str, samples: &[Value]) -> (String, Value) {
    let (verdict, number, changes): (_, usize, Vec<Vec<Value>>) =
        serde_json::from_str(line).unwrap();
    let mut object = samples[number].clone();
    for change in changes {
        let (holder, key) = change[0].as_str().unwrap().rsplit_once('/').unwrap();
        let key = key.replace("~1", "/").replace("~0", "~");
        match (object.pointer_mut(holder).unwrap(), change.get(1).cloned()) {
            (Value::Array(items), Some(value)) => items[key.parse::<usize>().unwrap()] = value,
            (holder, Some(value)) => holder[key] = value,
            (holder, None) => drop(holder.as_object_mut().unwrap().remove(&key)),
        }
    }
    (verdict, object)
}

// The JSON merge patch from one object to another.

use serde_json::{Map, Value};

use super::super::unknown::{Node, Plan, UnknownFields};
use super::super::wire::{Object, View};
use super::fit::{failing, fit};
use super::outline::Outline;
use super::source::Source;

/// The patch, and its unknown fields. A null that its types cannot hold is among those.
pub fn between<P: Object>(before: &Source<'_>, after: &Source<'_>) -> (P, UnknownFields) {
    match merge_patch(before, after) {
        Ok(changes) => {
            let (patch, rest) = fit(changes, [Outline::FREE; 2]);
            let unknown = UnknownFields::of(rest, &patch, after.definition.hints);
            (patch, unknown)
        }
        Err(cause) => (P::blank_object(), failing(cause)),
    }
}

#[inline]
fn merge_patch(before: &Source<'_>, after: &Source<'_>) -> serde_json::Result<Value> {
    let known = View::Object(after.object);
    let mut wanted = serde_json::to_value(known)?;
    // An object that the program built has no unknown fields, and does not mean to remove any.
    for root in [before, after].iter().flat_map(|source| &source.unknown.0) {
        restore(&mut wanted, &known, root);
    }
    Ok(changes(&before.json()?, wanted).unwrap_or_else(|| Map::new().into()))
}

/// Puts the unknown fields of `node` into `json`, which is `view`, and removes those that were taken.
#[inline]
fn restore(json: &mut Value, view: &View<'_>, node: &Node) {
    let Some(plan) = Plan::new(view, node) else {
        return;
    };
    let mut index = 0;
    plan.each_part(&mut |key: &str, part: &View<'_>| {
        match *part {
            View::Carrying(part, inner) if node.is_list => restore(&mut json[index], part, inner),
            View::Carrying(part, inner) => restore(&mut json[key], part, inner),
            _ => {}
        }
        index += 1;
    });
    if let Value::Object(fields) = json {
        for key in &node.taken {
            fields.remove(key);
        }
        plan.each_unknown_field(&mut |key: &str, value: &View<'_>| {
            if let View::Json(value) = *value {
                fields.insert(key.to_owned(), value.clone());
            }
        });
    }
}

/// `None` if nothing changes.
#[inline]
fn changes(before: &Value, after: Value) -> Option<Value> {
    let (Value::Object(old), Value::Object(new)) = (before, &after) else {
        return (*before != after).then_some(after);
    };
    let gone = old.keys().filter(|key| !new.contains_key(*key));
    let mut patch = Map::from_iter(gone.map(|key| (key.clone(), Value::Null)));
    if let Value::Object(new) = after {
        for (key, value) in new {
            let change = match old.get(&key) {
                Some(old) => changes(old, value),
                None => Some(value),
            };
            patch.extend(change.map(|change| (key, change)));
        }
    }
    (!patch.is_empty()).then(|| patch.into())
}

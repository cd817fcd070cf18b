//! Drops nulls that the schema does not allow, and fills in defaults.

use crd2rs_schema::Place;
use serde_json::Value;

use super::node::Node;
use super::report::Report;
use super::unknown;

pub(super) fn apply(node: &Node, value: &mut Value) {
    if value.is_null()
        && !node.nullable
        && let Some(default) = &node.default
    {
        *value = default.clone();
    }
    match value {
        Value::Object(fields) => {
            // `ObjectMeta` is its schema. Go programs leave `creationTimestamp: null` there.
            if node.is_embedded_resource
                && let Some(Value::Object(metadata)) = fields.get_mut("metadata")
            {
                metadata.retain(|key, value| {
                    !value.is_null()
                        || node
                            .child("metadata")
                            .and_then(|node| node.child(key))
                            .is_some_and(|node| node.default.is_some())
                });
            }
            for name in &node.defaulted {
                if !fields.contains_key(name)
                    && let Some(default) = &node.properties[name].default
                {
                    fields.insert(name.clone(), default.clone());
                }
            }
            fields.retain(|key, value| {
                let Some(child) = node.child(key) else {
                    return true;
                };
                apply(child, value);
                child.nullable || !value.is_null()
            });
        }
        // A null item stays, and fails its type check.
        Value::Array(items) => {
            if let Some(child) = &node.items {
                items.iter_mut().for_each(|item| apply(child, item));
            }
        }
        _ => {}
    }
}

/// Reading an object back adds the storage version's defaults, where this version has the field.
pub(super) fn apply_stored(node: &Node, stored: &Node, value: &mut Value) {
    match (value, &node.items, &stored.items) {
        (Value::Object(fields), ..) => {
            for (key, value) in fields.iter_mut() {
                match (node.child(key), stored.child(key)) {
                    (Some(child), Some(stored)) => apply_stored(child, stored, value),
                    (None, Some(stored)) if node.preserves_unknown => apply(stored, value),
                    _ => {}
                }
            }
            for name in &stored.defaulted {
                let (child, stored) = (node.child(name), &stored.properties[name]);
                if let Some(default) = &stored.default
                    && !fields.contains_key(name)
                    && (child.is_some() || node.preserves_unknown)
                {
                    let mut value = default.clone();
                    apply(stored, &mut value);
                    if let Some(child) = child {
                        unknown::prune_value(child, &mut value, &Place::Root, &mut Report::trial());
                    }
                    fields.insert(name.clone(), value);
                }
            }
        }
        (Value::Array(items), Some(child), Some(stored)) => {
            for item in items {
                apply_stored(child, stored, item);
            }
        }
        _ => {}
    }
}

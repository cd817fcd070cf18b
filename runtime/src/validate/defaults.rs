//! Drops nulls that the schema does not allow, and fills in defaults.

use serde_json::Value;

use super::schema::Node;

pub(super) fn apply(node: &Node, value: &mut Value) {
    if value.is_null()
        && !node.nullable
        && let Some(default) = &node.default
    {
        *value = default.clone();
    }
    match value {
        Value::Object(fields) => {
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

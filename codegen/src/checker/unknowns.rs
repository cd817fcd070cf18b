//! Values that another tool fills in before the cluster sees them.

use serde_json::Value;

use crate::render;

/// What opens and closes a placeholder of Flux and envsubst, Kustomize, template engines and Argo CD's Vault plugin.
const BRACKETS: [(&str, &str); 5] = [
    ("${", "}"),
    ("$(", ")"),
    ("{{", "}}"),
    ("<path:", ">"),
    ("<<", ">>"),
];

/// Whether the value is encrypted, or is a variable of Flux that only the cluster has.
pub(super) fn is_unknown(text: &str) -> bool {
    is_encrypted(text) || render::is_unknown(text)
}

fn is_encrypted(text: &str) -> bool {
    text.starts_with("ENC[") && text.ends_with(']') && text.contains(",data:")
}

pub(super) fn is_unknown_or_placeholder(text: &str) -> bool {
    let is_bracketed = |(open, close): &(&str, &str)| {
        text.split_once(open)
            .is_some_and(|(_, rest)| rest.contains(close))
    };
    let starts_variable =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_uppercase() || c == '_');
    is_unknown(text)
        || BRACKETS.iter().any(is_bracketed)
        || text.split('$').skip(1).any(starts_variable)
}

/// Removes what SOPS does when it decrypts: its own key, and the items that were comments.
pub(super) fn remove_sops_additions(object: &mut Value) {
    if let Value::Object(fields) = object
        && fields.get("sops").is_some_and(Value::is_object)
    {
        fields.remove("sops");
        remove_comments(object);
    }
}

fn remove_comments(value: &mut Value) {
    let is_comment = |text: &str| is_encrypted(text) && text.ends_with(",type:comment]");
    match value {
        Value::Array(items) => {
            items.retain(|item| !item.as_str().is_some_and(is_comment));
            items.iter_mut().for_each(remove_comments);
        }
        Value::Object(fields) => fields.values_mut().for_each(remove_comments),
        _ => {}
    }
}

/// The object itself cannot be unknown, so it only loses the fields whose keys are.
pub(super) fn hide_unknown_keys(object: &mut Value, is_unknown: fn(&str) -> bool) {
    if let Value::Object(fields) = object {
        fields.retain(|key, _| !is_unknown(key));
        fields
            .values_mut()
            .for_each(|value| hide_inner_keys(value, is_unknown));
    }
}

/// A mapping with a placeholder for a key is unknown as a whole, so that key takes its place.
fn hide_inner_keys(value: &mut Value, is_unknown: fn(&str) -> bool) {
    match value {
        Value::Array(items) => items
            .iter_mut()
            .for_each(|value| hide_inner_keys(value, is_unknown)),
        Value::Object(fields) => match fields.keys().find(|key| is_unknown(key)) {
            Some(key) => *value = key.as_str().into(),
            None => fields
                .values_mut()
                .for_each(|value| hide_inner_keys(value, is_unknown)),
        },
        _ => {}
    }
}

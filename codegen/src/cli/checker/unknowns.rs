//! Values that another tool fills in before the cluster sees them.

use serde_json::Value;

/// What opens and closes a placeholder of Flux and envsubst, Kustomize, template engines and Argo CD's Vault plugin.
const BRACKETS: [(&str, &str); 5] = [
    ("${", "}"),
    ("$(", ")"),
    ("{{", "}}"),
    ("<path:", ">"),
    ("<<", ">>"),
];

pub(super) fn is_encrypted(text: &str) -> bool {
    text.starts_with("ENC[") && text.ends_with(']') && text.contains(",data:")
}

pub(super) fn is_encrypted_or_placeholder(text: &str) -> bool {
    let is_bracketed = |(open, close): &(&str, &str)| {
        text.split_once(open)
            .is_some_and(|(_, rest)| rest.contains(close))
    };
    let starts_variable =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_uppercase() || c == '_');
    is_encrypted(text)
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
pub(super) fn hide_unknown_keys(object: &mut Value) {
    if let Value::Object(fields) = object {
        fields.retain(|key, _| !is_encrypted_or_placeholder(key));
        fields.values_mut().for_each(hide_inner_keys);
    }
}

/// A mapping with a placeholder for a key is unknown as a whole, so that key takes its place.
fn hide_inner_keys(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(hide_inner_keys),
        Value::Object(fields) => match fields.keys().find(|key| is_encrypted_or_placeholder(key)) {
            Some(key) => *value = key.as_str().into(),
            None => fields.values_mut().for_each(hide_inner_keys),
        },
        _ => {}
    }
}

//! Turns the JSON Schema of a kind back into the CRD that it was made from, as far as it tells.

use crd2rs_schema::keyword::{INT_OR_STRING, PRESERVE_UNKNOWN_FIELDS};
use serde_json::{Map, Value, json};

use super::identity::KindName;

pub(super) fn is_one(document: &Value) -> bool {
    document["kind"].is_null()
        && (document["properties"].is_object() || document["type"] == "object")
}

/// A schema has no scope. A kind that is taken to have namespaces accepts an object with or without one.
pub(super) fn crd(mut schema: Value, name: KindName) -> Value {
    let subresources = if schema["properties"]["status"].is_null() {
        json!({})
    } else {
        json!({"status": {}})
    };
    convert(&mut schema, false);
    // The server has its own rules for metadata, which some schemas spell out.
    if let Some(metadata) = schema
        .pointer_mut("/properties/metadata")
        .and_then(Value::as_object_mut)
    {
        metadata.retain(|keyword, _| keyword == "type");
    }
    let version = json!({"name": name.version, "served": true, "storage": true, "subresources": subresources, "schema": {"openAPIV3Schema": schema}});
    json!({"spec": {"group": name.group, "scope": "Namespaced", "names": {"kind": name.kind}, "versions": [version]}})
}

/// A branch of `oneOf` and the like only adds conditions, and says nothing of unknown fields.
fn convert(node: &mut Value, is_branch: bool) {
    if !node.is_object() {
        *node = json!({});
    }
    let Value::Object(keywords) = node else {
        return;
    };
    if let Some(only) = keywords.remove("const") {
        keywords.insert("enum".to_owned(), json!([only]));
    }
    for (exclusive, bound) in [
        ("exclusiveMaximum", "maximum"),
        ("exclusiveMinimum", "minimum"),
    ] {
        if let Some(number) = keywords
            .get_mut(exclusive)
            .filter(|limit| limit.is_number())
            .map(|limit| std::mem::replace(limit, true.into()))
        {
            keywords.insert(bound.to_owned(), number);
        }
    }
    settle_type(keywords);
    let others = keywords.remove("additionalProperties");
    let is_open = match &others {
        Some(others) => *others == true,
        None => {
            !keywords.contains_key("properties")
                && keywords.get("type").is_none_or(|ty| ty == "object")
                && !keywords.contains_key(INT_OR_STRING)
        }
    };
    if is_open && !is_branch {
        keywords.insert(PRESERVE_UNKNOWN_FIELDS.to_owned(), true.into());
    }
    keywords.extend(
        others
            .filter(Value::is_object)
            .map(|values| ("additionalProperties".to_owned(), values)),
    );
    for (keyword, inner) in keywords {
        match (keyword.as_str(), inner) {
            ("properties", Value::Object(fields)) => fields
                .values_mut()
                .for_each(|field| convert(field, is_branch)),
            ("items" | "additionalProperties", inner) => convert(inner, is_branch),
            ("allOf" | "anyOf" | "oneOf", Value::Array(branches)) => {
                branches.iter_mut().for_each(|branch| convert(branch, true))
            }
            ("not", branch) => convert(branch, true),
            _ => {}
        }
    }
}

/// A CRD's node has one type at most. The converters write a list of them, or a `oneOf`.
fn settle_type(keywords: &mut Map<String, Value>) {
    let bare = |branch: &Value| {
        branch
            .as_object()
            .filter(|branch| branch.len() == 1)?
            .get("type")
            .cloned()
    };
    let of_branches = keywords
        .get("oneOf")
        .and_then(Value::as_array)
        .and_then(|branches| branches.iter().map(bare).collect::<Option<Vec<_>>>());
    let mut types = match (of_branches, keywords.get("type")) {
        (Some(types), None) => keywords.remove("oneOf").map(|_| types).unwrap_or_default(),
        (_, Some(Value::Array(types))) => types.clone(),
        _ => return,
    };
    keywords.remove("type");
    if types.extract_if(.., |ty| ty == "null").count() > 0 {
        keywords.insert("nullable".to_owned(), true.into());
    }
    types.sort_by_key(Value::to_string);
    keywords.extend(match &types[..] {
        [one] => Some(("type".to_owned(), one.clone())),
        [first, second] if first == "integer" && second == "string" => {
            Some((INT_OR_STRING.to_owned(), true.into()))
        }
        _ => None,
    });
}

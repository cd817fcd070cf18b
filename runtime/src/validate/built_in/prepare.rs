//! What the server changes in a decoded object before it validates.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

pub(super) fn apply(kind: &str, object: &mut Value) {
    match (kind, object) {
        ("LimitRange", Value::Object(fields)) => make_up_name(fields),
        ("StatefulSet", object) => replace_claimed_volumes(object),
        _ => {}
    }
}

fn make_up_name(fields: &mut Map<String, Value>) {
    if let Value::Object(metadata) = fields.entry("metadata").or_insert(Map::new().into())
        && metadata
            .get("name")
            .is_none_or(|name| name.is_null() || name == "")
    {
        metadata.insert("name".to_owned(), "unnamed".into());
    }
}

/// A claim template takes the place of the volume with its name, whatever that says.
fn replace_claimed_volumes(object: &mut Value) {
    let claims = object["spec"]["volumeClaimTemplates"]
        .as_array()
        .into_iter()
        .flatten();
    let claimed: HashSet<_> = claims
        .map(|claim| claim["metadata"]["name"].clone())
        .collect();
    let volumes = object
        .pointer_mut("/spec/template/spec/volumes")
        .and_then(Value::as_array_mut);
    for volume in volumes
        .into_iter()
        .flatten()
        .filter(|volume| claimed.contains(&volume["name"]))
    {
        *volume = json!({"name": volume["name"], "emptyDir": {}});
    }
}

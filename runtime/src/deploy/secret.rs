//! The server copies a Secret's `stringData` into `data`, but records no owner there, so it never
//! removes such a key. The deployer therefore sends only `data`.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use kube::api::DynamicObject;
use serde_json::{Map, Value};

use super::object::Object;

fn is_secret(object: &Object) -> bool {
    object.id.group.is_empty() && object.id.kind == "Secret"
}

/// The object, with no `stringData` if it is a Secret.
pub(super) fn body(object: &Object) -> Cow<'_, Value> {
    let (true, Some(texts)) = (is_secret(object), object.body["stringData"].as_object()) else {
        return Cow::Borrowed(&object.body);
    };
    let mut body = object.body.clone();
    for (key, text) in texts {
        body["data"][key] = BASE64_STANDARD
            .encode(text.as_str().unwrap_or_default())
            .into();
    }
    body.as_object_mut()
        .map(|fields| fields.remove("stringData"));
    Cow::Owned(body)
}

/// If `manager` once applied keys as `stringData` that are now to go, a body that claims them as
/// `data`. The next apply can then remove them.
pub(super) fn claim(object: &Object, live: &DynamicObject, manager: &str) -> Option<Value> {
    let entries = live
        .metadata
        .managed_fields
        .as_ref()
        .filter(|_| is_secret(object))?;
    let (mut own, mut others) = (None, Vec::new());
    for entry in entries {
        let keys = entry
            .fields_v1
            .as_ref()
            .map(|fields| &fields.0["f:stringData"]);
        let keys = keys.and_then(Value::as_object);
        match (entry.manager.as_deref(), entry.operation.as_deref()) {
            (Some(name), Some("Apply")) if name == manager => own = keys,
            _ => others.extend(keys.into_iter().flat_map(Map::keys)),
        }
    }
    let wanted = body(object);
    let mut claim = None;
    for field in own?.keys().filter(|field| !others.contains(field)) {
        if let Some(key) = field.strip_prefix("f:")
            && wanted["data"].get(key).is_none()
            && let Some(value) = live.data["data"].get(key)
        {
            claim.get_or_insert_with(|| Value::clone(&wanted))["data"][key] = value.clone();
        }
    }
    claim
}

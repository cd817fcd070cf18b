//! The fields that an update may not change.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value};

use super::cursor::At;
use crate::validate::{Reason, placeholder, quantity};

pub(super) fn check(object: At, old: &Value) {
    let is_sealed = old["immutable"] == true;
    // Each with the server's default. With `None`, a field that either side leaves out is not compared.
    let fixed: &[(&str, Option<&str>)] = match object.kind() {
        "Deployment" | "DaemonSet" | "ReplicaSet" => &[("spec.selector", None)],
        "StatefulSet" => &[
            ("spec.selector", None),
            ("spec.serviceName", Some("")),
            ("spec.podManagementPolicy", Some("OrderedReady")),
        ],
        "Job" => &[
            ("spec.completionMode", Some("NonIndexed")),
            ("spec.template.spec.restartPolicy", None),
        ],
        "RoleBinding" | "ClusterRoleBinding" => &[("roleRef.kind", None), ("roleRef.name", None)],
        "Service" if !object.at("spec.type").is("ExternalName") => &[("spec.clusterIP", None)],
        "Secret" if is_sealed => &[("type", Some("Opaque")), ("immutable", None)],
        "Secret" => &[("type", Some("Opaque"))],
        "ConfigMap" if is_sealed => &[("immutable", None), ("data", None), ("binaryData", None)],
        "PersistentVolumeClaim" => &[
            ("spec.storageClassName", None),
            ("spec.accessModes", None),
            ("spec.volumeMode", Some("Filesystem")),
        ],
        "StorageClass" => &[
            ("provisioner", None),
            ("parameters", None),
            ("reclaimPolicy", Some("Delete")),
            ("volumeBindingMode", Some("Immediate")),
        ],
        "PriorityClass" => &[("value", None)],
        "IngressClass" => &[("spec.controller", None)],
        "CustomResourceDefinition" => &[("spec.scope", None), ("spec.names.kind", None)],
        _ => &[],
    };
    for (path, default) in fixed {
        keep(object.at(path), inside(old, path), *default);
    }
    match object.kind() {
        "Secret" if is_sealed => keep_contents(object, old),
        "Job" => keep_in_items(
            object,
            old,
            "spec.template.spec.containers",
            &["name", "image", "command", "args"],
        ),
        "StatefulSet" => keep_in_items(
            object,
            old,
            "spec.volumeClaimTemplates",
            &[
                "metadata.name",
                "spec.accessModes",
                "spec.storageClassName",
                "spec.resources.requests.storage",
            ],
        ),
        _ => {}
    }
}

/// The server stores a Secret's `stringData` in its `data`.
fn keep_contents(secret: At, old: &Value) {
    let contents = |secret: &Value| {
        let entries = |field| {
            secret
                .get(field)
                .map_or(Some(Map::new()), |map| map.as_object().cloned())
        };
        let decoded = |(key, text): (String, Value)| {
            Some((
                key,
                BASE64_STANDARD
                    .decode(text.as_str()?.replace(['\r', '\n'], ""))
                    .ok()?,
            ))
        };
        let plain = |(key, text): (String, Value)| Some((key, text.as_str()?.into()));
        let all = entries("data")?
            .into_iter()
            .map(decoded)
            .chain(entries("stringData")?.into_iter().map(plain));
        all.collect::<Option<BTreeMap<_, Vec<u8>>>>()
    };
    if contents(secret.value)
        .zip(contents(old))
        .is_some_and(|(new, old)| new != old)
    {
        secret
            .get("data")
            .refuse(Reason::Forbidden, "cannot change once the object exists");
    }
}

/// Other fields of the items have defaults, which a stored object has and a manifest lacks.
fn keep_in_items<'a>(object: At<'a>, old: &Value, list: &'a str, fields: &[&'a str]) {
    let (items, old_items) = (object.at(list), inside(old, list));
    let count = |list: &Value| list.as_array().map_or(0, Vec::len);
    if count(items.value) != count(old_items)
        && !items.is_unknown()
        && !placeholder::is_one(old_items)
    {
        return items.refuse(
            Reason::Forbidden,
            "cannot gain or lose items once the object exists",
        );
    }
    for (index, item) in items.items().enumerate() {
        fields
            .iter()
            .for_each(|path| keep(item.at(path), inside(&old_items[index], path), None));
    }
}

fn inside<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(value, |value, field| &value[field])
}

fn keep(new: At, old: &Value, default: Option<&str>) {
    let settled = |value: &Value| match value {
        _ if value.is_null() || value == "" => default.map(Value::from),
        // An empty list or map inside a selector means what a missing one does.
        _ => Some(without_empty(value)),
    };
    let is_amount_of = |old: &Value| {
        new.path().fields().next_back() == Some("storage") && new.quantity() == quantity::nanos(old)
    };
    if let (Some(before), Some(after)) = (settled(old), settled(new.value))
        && before != after
        && !new.holds_unknown()
        && !placeholder::is_within(old)
        && !is_amount_of(old)
    {
        new.refuse(Reason::Forbidden, "cannot change once the object exists");
    }
}

fn without_empty(value: &Value) -> Value {
    let is_empty = |value: &Value| {
        value.as_array().is_some_and(Vec::is_empty)
            || value.as_object().is_some_and(|fields| fields.is_empty())
    };
    match value {
        Value::Array(items) => items.iter().map(without_empty).collect(),
        Value::Object(fields) => fields
            .iter()
            .filter(|(_, value)| !is_empty(value))
            .map(|(key, value)| (key.clone(), without_empty(value)))
            .collect(),
        other => other.clone(),
    }
}

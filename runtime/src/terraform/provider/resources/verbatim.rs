//! An object as `yamldecode` gives it: with the manifest's names, and with parts that are never sent.

use std::collections::BTreeMap;

use crd2rs_schema::terraform as names;
use serde_json::Value;

use super::schema::STATUS;
use crate::deploy::SERVER_METADATA;
use crate::terraform::derive::{self, Depth};
use crate::terraform::provider::cty::Cty;
use crate::terraform::provider::kind::ServedKind;
use crate::terraform::schema::Presence;
use crate::terraform::{Attribute, Object, Schema, Type};

const METADATA: &str = "metadata";
const NAMESPACE: &str = "namespace";

/// The kind's attributes under their fields' names.
pub(super) fn schema(kind: &ServedKind) -> Schema {
    let mut schema = kind.attributes(Depth::Full);
    let root = &mut schema.root;
    root.open = root
        .attributes
        .get(names::EXTRA)
        .is_some_and(|extra| extra.wire_name.is_none());
    unrename(root);
    if let Some(status) = kind.schema().property(STATUS) {
        add(root, STATUS, derive::shape(status, false));
    }
    if let Some(Attribute {
        ty: Type::Object(metadata),
        ..
    }) = root.attributes.get_mut(METADATA)
    {
        add(metadata, "generateName", Type::String);
    }
    schema
}

fn add(object: &mut Object, wire: &str, mut ty: Type) {
    unrename_inside(&mut ty);
    let attribute = Attribute {
        wire_name: Some(wire.to_owned()),
        ty,
        presence: Presence::Optional,
        description: None,
    };
    object.attributes.insert(wire.to_owned(), attribute);
}

fn unrename(object: &mut Object) {
    let wired = std::mem::take(&mut object.attributes)
        .into_values()
        .filter_map(|mut attribute| {
            unrename_inside(&mut attribute.ty);
            Some((attribute.wire_name.clone()?, attribute))
        });
    object.attributes = BTreeMap::from_iter(wired);
}

fn unrename_inside(ty: &mut Type) {
    match ty {
        Type::List(element) | Type::Map(element) => unrename_inside(element),
        Type::Object(object) => unrename(object),
        _ => {}
    }
}

/// The top-level fields that the kind settles, or that the server would ignore.
fn is_aside(key: &str, kind: &ServedKind) -> bool {
    let has_subresource = || {
        kind.crd()
            .version(kind.version())
            .is_some_and(|version| version.has_status_subresource())
    };
    matches!(key, "apiVersion" | "kind") || (key == STATUS && has_subresource())
}

pub(super) fn lacks_namespace(manifest: &Cty, kind: &ServedKind) -> bool {
    let namespace = manifest.get(METADATA).get(NAMESPACE);
    kind.is_namespaced()
        && (matches!(namespace, Cty::Null)
            || matches!(namespace, Cty::String(text) if text.is_empty()))
}

/// The fields to send. A missing namespace is `default`, which does not change with kubectl's context.
pub(super) fn to_send(mut manifest: Cty, kind: &ServedKind) -> Cty {
    let lacks_namespace = lacks_namespace(&manifest, kind);
    if let Cty::Mapping(fields) = &mut manifest {
        fields.retain(|(key, _)| !is_aside(key, kind));
        if let Some((_, Cty::Mapping(metadata))) =
            fields.iter_mut().find(|(key, _)| key == METADATA)
        {
            metadata.retain(|(key, value)| {
                let is_void = key == NAMESPACE && (lacks_namespace || !kind.is_namespaced());
                !(is_void || matches!(value, Cty::Null) || SERVER_METADATA.contains(&&**key))
            });
            metadata.extend(
                lacks_namespace.then(|| (NAMESPACE.to_owned(), Cty::String("default".to_owned()))),
            );
        }
    }
    manifest
}

/// The reverse of [`to_send`]: `object`, with those parts as they were `written`.
pub(super) fn as_written(object: &Value, written: &Value, kind: &ServedKind) -> Value {
    let restore = |holder: &mut Value, written: &Value, is_restored: &dyn Fn(&str) -> bool| {
        if let Value::Object(fields) = holder {
            fields.retain(|key, _| !is_restored(key));
            let own = written
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(key, _)| is_restored(key));
            fields.extend(own.map(|(key, value)| (key.clone(), value.clone())));
        }
    };
    let mut object = object.clone();
    restore(&mut object, written, &|key| is_aside(key, kind));
    if let Some(metadata) = object.get_mut(METADATA) {
        restore(metadata, &written[METADATA], &|key| {
            key == NAMESPACE || SERVER_METADATA.contains(&key)
        });
    }
    object
}

//! Notices an attribute that has come to stand for another field, as when a CRD gains a rival spelling.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::terraform::provider::messages::Diagnostic;
use crate::terraform::{Object, Schema, Type};

/// For the path of an attribute, the name of its field.
pub(super) type Meanings = BTreeMap<String, String>;

/// Of each attribute that `manifest` sets.
pub(super) fn of(manifest: &Value, schema: &Schema) -> Meanings {
    let mut meanings = Meanings::new();
    add_fields(manifest, schema.root(), "", &mut meanings);
    meanings.retain(|path, _| path != "metadata" && !path.starts_with("metadata."));
    meanings
}

fn add_fields(value: &Value, object: &Object, prefix: &str, meanings: &mut Meanings) {
    for (key, field) in value.as_object().into_iter().flatten() {
        if let Some((name, attribute)) = object.wired(key) {
            add(field, attribute.ty(), &format!("{prefix}{name}."), meanings);
            meanings.insert(format!("{prefix}{name}"), key.clone());
        }
    }
}

fn add(value: &Value, ty: &Type, prefix: &str, meanings: &mut Meanings) {
    match (value, ty) {
        (_, Type::Object(object)) => add_fields(value, object, prefix, meanings),
        (Value::Array(items), Type::List(ty)) => items
            .iter()
            .for_each(|item| add(item, ty, prefix, meanings)),
        (Value::Object(entries), Type::Map(ty)) => entries
            .values()
            .for_each(|entry| add(entry, ty, prefix, meanings)),
        _ => {}
    }
}

/// The recorded attributes that stand for another field now: each path, with the old field and the new.
pub(super) fn shifted<'a>(
    recorded: &'a Meanings,
    schema: &'a Schema,
) -> impl Iterator<Item = [&'a str; 3]> {
    recorded.iter().filter_map(|(path, old)| {
        let new = schema.attribute(path)?.wire_name()?;
        (new != old).then_some([&**path, old, new])
    })
}

/// The attribute that stands for the field `wire` now, in the object that has the attribute at `path`.
pub(super) fn sibling(schema: &Schema, path: &str, wire: &str) -> Option<String> {
    match path.rsplit_once('.') {
        Some((parent, _)) => Some(format!(
            "{parent}.{}",
            schema
                .attribute(parent)?
                .ty()
                .innermost_object()?
                .wired(wire)?
                .0
        )),
        None => Some(schema.root().wired(wire)?.0.to_owned()),
    }
}

/// An error for each shifted attribute that `manifest` sets, unless it sets the old field too.
pub(super) fn errors(recorded: &Meanings, manifest: &Value, schema: &Schema) -> Vec<Diagnostic> {
    let set = of(manifest, schema);
    let error = |[path, old, new]: [&str; 3]| {
        let advice = match sibling(schema, path, old) {
            _ if !set.contains_key(path) => return None,
            Some(other) if set.contains_key(&other) => return None,
            Some(other) => format!("To go on setting `{old}`, write {other}."),
            None => format!(
                "The CRD no longer has `{old}`. To set `{new}`, apply once without the attribute, or take the resource out of the state and import it."
            ),
        };
        let detail = format!(
            "{path}: stood for the field `{old}` in the last apply, and stands for `{new}` now. {advice}"
        );
        Some(Diagnostic::error(
            "An attribute means another field",
            detail,
        ))
    };
    shifted(recorded, schema).filter_map(error).collect()
}

//! What server-side apply refuses, although a create takes it. Each check reads the object as it was sent.

use crd2rs_schema::{ListType, Place, Type};
use serde_json::{Map, Value};

use super::message::excerpt;
use super::node::Node;
use super::report::Report;
use super::{Reason, keywords, lists, placeholder};

/// A field by which a list's items are told apart.
pub(super) struct Key<'a> {
    pub name: &'a str,
    pub default: Option<Value>,
}

/// For a custom resource. With `drops_status`, the server reads the status but stores none of it.
pub(super) fn faults(root: &Node, object: &Value, drops_status: bool) -> Report {
    let mut report = faults_of_identity(object);
    for (name, value) in object.as_object().into_iter().flatten() {
        let place = &Place::Field(&Place::Root, name);
        match (&**name, root.child(name)) {
            ("metadata", _) => check_metadata(value, place, &mut report),
            (_, Some(node)) => visit(
                node,
                value,
                place,
                !(drops_status && name == "status"),
                &mut report,
            ),
            (_, None) => {}
        }
    }
    report
}

/// An apply is addressed by the name, and finds the rest of the identity by itself.
pub(super) fn faults_of_identity(object: &Value) -> Report {
    let (metadata, mut report) = (&object["metadata"], Report::default());
    let is_set = |field: &str| !metadata[field].is_null() && metadata[field] != "";
    let faults = [
        (
            if is_set("generateName") {
                "generateName"
            } else {
                "name"
            },
            !is_set("name"),
            "an object that has no `name`",
        ),
        (
            "uid",
            is_set("uid"),
            "a UID that is not the stored object's; remove it",
        ),
        (
            "managedFields",
            is_set("managedFields"),
            "an object with this field; remove it",
        ),
    ];
    for (field, _, message) in faults.into_iter().filter(|(_, is_there, _)| *is_there) {
        report.error(
            &Place::Field(&Place::Field(&Place::Root, "metadata"), field),
            Reason::Invalid,
            message,
        );
    }
    report
}

pub(super) fn check_metadata(metadata: &Value, place: &Place, report: &mut Report) {
    let by_uid = [Key {
        name: "uid",
        default: Some("".into()),
    }];
    for (field, keys) in [("finalizers", &[][..]), ("ownerReferences", &by_uid)] {
        check_items(&metadata[field], keys, &Place::Field(place, field), report);
    }
}

/// With no keys, the list is a set.
pub(super) fn check_items(list: &Value, keys: &[Key], place: &Place, report: &mut Report) {
    let Value::Array(items) = list else { return };
    let identity = |item: &Value| match keys {
        [] => item.clone(),
        _ => {
            let part = |key: &Key| {
                Some((
                    key.name.to_owned(),
                    item.get(key.name).or(key.default.as_ref())?.clone(),
                ))
            };
            Map::from_iter(keys.iter().filter_map(part)).into()
        }
    };
    for (index, item) in items
        .iter()
        .enumerate()
        .filter(|(_, item)| !placeholder::is_one(item))
    {
        let lacks = |key: &Key| key.default.is_none() && item.get(key.name).is_none();
        if item.is_null() {
            report.error(
                &Place::Index(place, index),
                Reason::Invalid,
                "an empty item in this list",
            );
        } else if let [first, ..] = keys
            && keys.iter().all(lacks)
        {
            report.error(
                &Place::Index(place, index),
                Reason::Invalid,
                ("an item without `", first.name, "`"),
            );
        }
    }
    for (index, first) in lists::repeats(items, identity) {
        let repeated = identity(&items[index]);
        let message = (
            "a second item with ",
            excerpt(&repeated),
            format_args!(", as in item {first}"),
        );
        report.error(&Place::Index(place, index), Reason::Duplicate, message);
    }
}

/// A create checks all that is stored, apart from its nulls. An apply checks the types of the rest too.
fn visit(node: &Node, value: &Value, place: &Place, is_stored: bool, report: &mut Report) {
    match value {
        Value::Null
            if is_stored && !node.nullable && node.default.is_none() && node.ty.is_some() =>
        {
            report.error(
                place,
                Reason::TypeInvalid,
                "a null here; remove the key, or give it a value",
            );
        }
        Value::Null => {}
        _ if !is_stored && !has_its_form(node, value) => {
            let mut own = Report::default();
            keywords::check_type(node, value, place, &mut own);
            for error in own.errors {
                report.error(
                    place,
                    Reason::TypeInvalid,
                    ("this value, which ", error.message),
                );
            }
        }
        Value::Object(fields) => {
            for (key, value) in fields {
                let place = &Place::Field(place, key);
                if node.is_embedded_resource && key == "metadata" {
                    check_metadata(value, place, report);
                } else if let Some(child) = node.child(key) {
                    visit(child, value, place, is_stored, report);
                }
            }
        }
        Value::Array(items) if let Some(child) = &node.items => {
            if !is_stored && let Some(keys) = keys_of(&node.list_type, child) {
                check_items(value, &keys, place, report);
            }
            for (index, item) in items.iter().enumerate() {
                visit(child, item, &Place::Index(place, index), is_stored, report);
            }
        }
        _ => {}
    }
}

/// To an apply, all numbers are alike.
fn has_its_form(node: &Node, value: &Value) -> bool {
    placeholder::is_one(value)
        || match node.ty {
            None | Some(Type::IntOrString) => true,
            Some(Type::Array) => value.is_array(),
            Some(Type::Boolean) => value.is_boolean(),
            Some(Type::Integer | Type::Number) => value.is_number(),
            Some(Type::Object) => value.is_object(),
            Some(Type::String) => value.is_string(),
        }
}

fn keys_of<'a>(list_type: &'a ListType, items: &Node) -> Option<Vec<Key<'a>>> {
    let key = |name: &'a String| Key {
        name,
        default: items.child(name).and_then(|field| field.default.clone()),
    };
    match list_type {
        ListType::Atomic => None,
        ListType::Set => Some(Vec::new()),
        ListType::Map(names) => Some(names.iter().map(key).collect()),
    }
}

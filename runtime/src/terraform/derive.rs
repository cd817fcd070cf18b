//! Derives a data source's schema from a CRD's OpenAPI schema.

use std::collections::BTreeMap;

use serde_json::Value;

use super::names;
use super::schema::{Attribute, Object, Presence, Schema, Type};
use crate::glue::Definition;

pub(super) fn schema(definition: &Definition) -> Schema {
    let root = definition.schema();
    let mut fields = declared_fields(root);
    fields.retain(|(name, _)| !matches!(*name, "apiVersion" | "kind" | "metadata" | "status"));

    let yaml = "The manifest as YAML.";
    let mut attributes = BTreeMap::from([
        ("metadata".to_owned(), metadata(definition.is_namespaced())),
        (
            names::YAML.to_owned(),
            unwired(Type::String, Presence::Computed, yaml),
        ),
    ]);
    // A block cannot be dynamic as a nested object can, so undeclared fields need attributes.
    if keeps_unknown_fields(root) {
        let spec = "The object's `spec`, with keys spelled as in the manifest.";
        add_if_missing(
            &mut fields,
            "spec",
            Type::FreeForm,
            Presence::Optional,
            spec,
        );
        let extra = "Top-level fields that have no attribute, spelled as in the manifest.";
        let ty = Type::Map(Box::new(Type::FreeForm));
        attributes.insert(
            names::EXTRA.to_owned(),
            unwired(ty, Presence::Optional, extra),
        );
    }
    names::assign(&mut attributes, fields, names::top_level);

    Schema {
        description: description(root),
        root: Object {
            attributes,
            open: false,
        },
    }
}

fn metadata(namespaced: bool) -> Attribute {
    let strings = || Type::Map(Box::new(Type::String));
    let mut fields = vec![
        field(
            "name",
            Type::String,
            Presence::Required,
            "The object's name.",
        ),
        field(
            "labels",
            strings(),
            Presence::Optional,
            "Keys and values that selectors match.",
        ),
        field(
            "annotations",
            strings(),
            Presence::Optional,
            "Keys and values for tools to read.",
        ),
    ];
    if namespaced {
        fields.push(field(
            "namespace",
            Type::String,
            Presence::Required,
            "The object's namespace.",
        ));
    }
    field(
        "metadata",
        object(fields, false),
        Presence::Required,
        "What identifies the object.",
    )
    .1
}

/// `open` keeps unknown fields even where `schema` does not ask for it.
fn shape(schema: &Value, open: bool) -> Type {
    if schema["x-kubernetes-int-or-string"] == true {
        return Type::IntOrString;
    }
    let open = open || keeps_unknown_fields(schema);
    match schema["type"].as_str() {
        Some("boolean") => Type::Bool,
        Some("integer") => Type::Integer,
        Some("number") => Type::Number,
        Some("string") => Type::String,
        // The API server applies a list's preserve-unknown-fields to its items.
        Some("array") => Type::List(Box::new(shape(&schema["items"], open))),
        Some("object") => object_shape(schema, open),
        _ => Type::FreeForm,
    }
}

fn object_shape(schema: &Value, open: bool) -> Type {
    let values = &schema["additionalProperties"];
    if values.is_object() {
        return Type::Map(Box::new(shape(values, false)));
    }
    let mut fields = declared_fields(schema);
    if open && fields.is_empty() {
        return Type::FreeForm;
    }
    // The API server keeps these three whether or not they are declared. An open object already
    // lets them through.
    if is_embedded_resource(schema) && !open {
        for (name, ty, presence, description) in [
            (
                "apiVersion",
                Type::String,
                Presence::Required,
                "The object's group and version.",
            ),
            (
                "kind",
                Type::String,
                Presence::Required,
                "The object's kind.",
            ),
            (
                "metadata",
                Type::FreeForm,
                Presence::Optional,
                "The object's metadata.",
            ),
        ] {
            add_if_missing(&mut fields, name, ty, presence, description);
        }
    }
    object(fields, open)
}

fn declared_fields(schema: &Value) -> Vec<(&str, Attribute)> {
    let properties = schema["properties"].as_object().into_iter().flatten();
    properties
        .map(|(name, property)| {
            // An embedded resource keeps all of its metadata, however little is declared.
            let open = name == "metadata" && is_embedded_resource(schema);
            let attribute = Attribute {
                wire_name: Some(name.clone()),
                ty: shape(property, open),
                presence: presence(schema, name, property),
                description: description(property),
            };
            (name.as_str(), attribute)
        })
        .collect()
}

fn presence(parent: &Value, name: &str, property: &Value) -> Presence {
    let required = parent["required"]
        .as_array()
        .is_some_and(|all| all.iter().any(|n| n == name));
    if !required || !property["default"].is_null() {
        Presence::Optional
    } else if property["nullable"] == true {
        Presence::NullWhenUnset
    } else {
        Presence::Required
    }
}

fn keeps_unknown_fields(schema: &Value) -> bool {
    schema["x-kubernetes-preserve-unknown-fields"] == true || schema["additionalProperties"] == true
}

fn is_embedded_resource(schema: &Value) -> bool {
    schema["x-kubernetes-embedded-resource"] == true
}

fn description(schema: &Value) -> Option<String> {
    schema["description"].as_str().map(str::to_owned)
}

fn object(fields: Vec<(&str, Attribute)>, open: bool) -> Type {
    let mut attributes = BTreeMap::new();
    names::assign(&mut attributes, fields, names::nested);
    Type::Object(Object { attributes, open })
}

fn add_if_missing<'a>(
    fields: &mut Vec<(&'a str, Attribute)>,
    name: &'a str,
    ty: Type,
    presence: Presence,
    description: &str,
) {
    if fields.iter().all(|(declared, _)| *declared != name) {
        fields.push(field(name, ty, presence, description));
    }
}

fn field<'a>(
    name: &'a str,
    ty: Type,
    presence: Presence,
    description: &str,
) -> (&'a str, Attribute) {
    (
        name,
        Attribute {
            wire_name: Some(name.to_owned()),
            ..unwired(ty, presence, description)
        },
    )
}

fn unwired(ty: Type, presence: Presence, description: &str) -> Attribute {
    Attribute {
        wire_name: None,
        ty,
        presence,
        description: Some(description.to_owned()),
    }
}

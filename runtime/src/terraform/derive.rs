//! Derives a data source's schema from a CRD's OpenAPI schema.

use std::collections::{BTreeMap, HashSet};

use crd2rs_schema::{Schema as Node, Type as Declared, terraform as names};

use super::schema::{Attribute, Object, Presence, Schema, Type};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Full,
    /// Each declared field is free-form, which is enough where the CLI is told no more.
    #[cfg(feature = "terraform-provider")]
    TopLevel,
}

pub(super) fn schema(root: Node, is_namespaced: bool, depth: Depth) -> Schema {
    let yaml = "The manifest as YAML.";
    let mut attributes = BTreeMap::from([
        ("metadata".to_owned(), metadata(is_namespaced)),
        (
            names::YAML.to_owned(),
            unwired(Type::String, Presence::Computed, yaml),
        ),
    ]);
    // A block cannot be dynamic as a nested object can, so undeclared fields need attributes.
    if root.is_open() {
        let extra = "Top-level fields that have no attribute, spelled as in the manifest.";
        let ty = Type::Map(Box::new(Type::FreeForm));
        attributes.insert(
            names::EXTRA.to_owned(),
            unwired(ty, Presence::Optional, extra),
        );
    }
    let demanded = root.demanded();
    for (wire_name, name) in names::top_level_attributes(root) {
        let spec = "The object's `spec`, with keys spelled as in the manifest.";
        let attribute = match root.property(wire_name) {
            Some(property) if depth == Depth::Full => {
                declared(root, &demanded, wire_name, property)
            }
            Some(property) => typed(Type::FreeForm, &demanded, wire_name, property),
            None => field(wire_name, Type::FreeForm, Presence::Optional, spec).1,
        };
        attributes.insert(name, attribute);
    }

    Schema {
        description: root.description().map(str::to_owned),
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
        field(
            "finalizers",
            Type::List(Box::new(Type::String)),
            Presence::Optional,
            "What has to finish before the object is deleted.",
        ),
        field(
            "ownerReferences",
            Type::List(Box::new(owner())),
            Presence::Optional,
            "The objects that this one is deleted with.",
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

fn owner() -> Type {
    let text = |name, description| field(name, Type::String, Presence::Required, description);
    let flag = |name, description| field(name, Type::Bool, Presence::Optional, description);
    let fields = vec![
        text("apiVersion", "The owner's group and version."),
        text("kind", "The owner's kind."),
        text("name", "The owner's name."),
        text("uid", "The owner's UID."),
        flag(
            "controller",
            "Whether the owner is the object's controller.",
        ),
        flag(
            "blockOwnerDeletion",
            "Whether a foreground deletion of the owner waits for this object.",
        ),
    ];
    object(fields, false)
}

/// `open` keeps unknown fields even where `schema` does not ask for it.
pub(super) fn shape(schema: Node, open: bool) -> Type {
    match schema.ty() {
        None => Type::FreeForm,
        Some(Declared::IntOrString) => Type::IntOrString,
        Some(Declared::Boolean) => Type::Bool,
        Some(Declared::Integer) => Type::Integer,
        Some(Declared::Number) => Type::Number,
        Some(Declared::String) => Type::String,
        Some(Declared::Array) => {
            let items = schema.items().unwrap_or_else(Node::anything);
            Type::List(Box::new(shape(items, false)))
        }
        Some(Declared::Object) => object_shape(schema, open || schema.is_open()),
    }
}

fn object_shape(schema: Node, open: bool) -> Type {
    if let Some(values) = schema.values() {
        return Type::Map(Box::new(shape(values, false)));
    }
    let demanded = schema.demanded();
    let mut fields: Vec<_> = (schema.properties())
        .map(|(name, property)| (name, declared(schema, &demanded, name, property)))
        .collect();
    if open && fields.is_empty() {
        return Type::FreeForm;
    }
    // The API server keeps these three whether or not they are declared. An open object already
    // lets them through.
    if schema.is_embedded_resource() && !open {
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
            if schema.property(name).is_none() {
                fields.push(field(name, ty, presence, description));
            }
        }
    }
    object(fields, open)
}

fn declared(parent: Node, demanded: &HashSet<&str>, name: &str, property: Node) -> Attribute {
    // An embedded resource keeps all of its metadata, however little is declared.
    let open = name == "metadata" && parent.is_embedded_resource();
    typed(shape(property, open), demanded, name, property)
}

fn typed(ty: Type, demanded: &HashSet<&str>, name: &str, property: Node) -> Attribute {
    Attribute {
        wire_name: Some(name.to_owned()),
        ty,
        presence: match (demanded.contains(name), property.is_nullable()) {
            (false, _) => Presence::Optional,
            (true, true) => Presence::NullWhenUnset,
            (true, false) => Presence::Required,
        },
        description: property.description().map(str::to_owned),
    }
}

fn object(fields: Vec<(&str, Attribute)>, open: bool) -> Type {
    let (wire_names, attributes): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
    let names = names::nested_attributes(&wire_names);
    let attributes = names.into_iter().zip(attributes).collect();
    Type::Object(Object { attributes, open })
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

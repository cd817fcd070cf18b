//! A data source's schema as the protocol has it.

use std::collections::BTreeMap;

use prost::Message;
use serde_json::{Value, json};

use super::kind::ServedKind;
use super::messages::{self, Block, LIST, MAP, Nested, SINGLE};
use crate::terraform::{Attribute, Object, Schema, Type};

/// The CLIs take a reply of 64 MiB. The rest is left for its framing.
pub(super) const MAX_BYTES: usize = 60 << 20;

/// How much the CLI is told. The provider checks and converts values the same way at each level.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Full,
    NoDescriptions,
    TopLevelOnly,
}

/// Each schema in full, or with less detail for the largest ones if they do not all fit in `max_bytes`.
pub(super) fn all(
    schemas: &[(&str, &Schema)],
    max_bytes: usize,
) -> BTreeMap<String, messages::Schema> {
    let mut told: Vec<_> = schemas
        .iter()
        .map(|&(name, schema)| (name, schema, block(schema, Detail::Full)))
        .collect();
    for less in [Detail::NoDescriptions, Detail::TopLevelOnly] {
        told.sort_by_cached_key(|(_, _, block)| std::cmp::Reverse(block.encoded_len()));
        let mut bytes: usize = told
            .iter()
            .map(|(name, _, block)| name.len() + block.encoded_len())
            .sum();
        for (_, schema, told) in &mut told {
            if bytes > max_bytes {
                let smaller = block(schema, less);
                bytes = bytes + smaller.encoded_len() - told.encoded_len();
                *told = smaller;
            }
        }
    }
    told.into_iter()
        .map(|(name, _, block)| (name.to_owned(), messages::Schema { version: 0, block }))
        .collect()
}

pub(super) fn block(schema: &Schema, detail: Detail) -> Block {
    let top = |(name, attribute): (&str, &Attribute)| {
        let description = attribute.description().unwrap_or_default().to_owned();
        messages::Attribute {
            description,
            ..self::attribute(name, attribute, detail)
        }
    };
    Block {
        attributes: schema.attributes().map(top).collect(),
        blocks: Vec::new(),
        description: schema.description().unwrap_or_default().to_owned(),
    }
}

/// A Secret's contents are never shown, whichever attribute holds them.
pub(super) fn mark_sensitive(block: &mut Block, kind: &ServedKind) {
    for attribute in block.attributes.iter_mut().filter(|_| kind.is_secret()) {
        attribute.sensitive =
            ["data", "string_data", crd2rs_schema::terraform::YAML].contains(&&*attribute.name);
    }
}

fn attribute(name: &str, attribute: &Attribute, detail: Detail) -> messages::Attribute {
    let ty = attribute.ty();
    let is_hidden = detail == Detail::TopLevelOnly && !attribute.is_computed();
    let (ty, nested) = match nesting(ty) {
        _ if is_hidden || ty.is_dynamic() => (Some(json!("dynamic")), None),
        Some((nesting, object)) => {
            let attributes = object
                .attributes()
                .map(|(name, child)| self::attribute(name, child, detail));
            (
                None,
                Some(Nested {
                    attributes: attributes.collect(),
                    nesting,
                }),
            )
        }
        None => (Some(plain(ty)), None),
    };
    messages::Attribute {
        name: name.to_owned(),
        ty: ty.map(|ty| ty.to_string().into_bytes()).unwrap_or_default(),
        description: attribute
            .description()
            .filter(|_| detail == Detail::Full)
            .unwrap_or_default()
            .to_owned(),
        required: attribute.is_required(),
        optional: attribute.is_optional(),
        computed: attribute.is_computed(),
        sensitive: false,
        nested,
    }
}

fn nesting(ty: &Type) -> Option<(i32, &Object)> {
    let (nesting, element) = match ty {
        Type::List(element) => (LIST, &**element),
        Type::Map(element) => (MAP, &**element),
        _ => (SINGLE, ty),
    };
    match element {
        Type::Object(object) if object.attributes().next().is_some() => Some((nesting, object)),
        _ => None,
    }
}

/// A type that is not dynamic and has no attributes.
fn plain(ty: &Type) -> Value {
    match ty {
        Type::Bool => json!("bool"),
        Type::Integer | Type::Number => json!("number"),
        Type::String => json!("string"),
        Type::List(element) => json!(["list", plain(element)]),
        Type::Map(element) => json!(["map", plain(element)]),
        Type::Object(_) => json!(["object", {}]),
        Type::IntOrString | Type::FreeForm => json!("dynamic"),
    }
}

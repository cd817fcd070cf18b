//! Names a struct's fields and their methods.

use serde_json::Value;

use super::ident::{self, Namespace};
use super::names::members;
use crate::model::{
    Description, Docs, Field, FieldDefault, METADATA_SETTERS, Presence, Struct, Type,
};
use crate::settings::{Settings, lock::Members};

/// A field that has no Rust name yet.
pub(super) struct Draft<'a> {
    pub wire: &'a str,
    pub ty: Type,
    pub presence: Presence,
    pub default: Option<&'a Value>,
    pub docs: Docs,
}

/// The declared fields, and the map of the rest.
pub(super) fn name(
    mut drafts: Vec<Draft>,
    rest: Option<Type>,
    locked: &Members,
    settings: &Settings,
) -> (Vec<Field>, Option<Field>) {
    let is_open = rest.is_some();
    let wires = Vec::from_iter(drafts.iter().map(|draft| draft.wire));
    let names = members::of_fields(&wires, is_open, locked);
    if let Some(ty) = rest {
        let docs = vec![Description {
            only_at: None,
            text: "The fields that the schema does not declare.".to_owned(),
        }];
        drafts.push(Draft {
            wire: "",
            ty,
            presence: Presence::Implied,
            default: None,
            docs,
        });
    }

    let mut methods = Namespace::new(&[], "_");
    let field = |(draft, name): (Draft, String)| Field {
        wire: draft.wire.to_owned(),
        ident: ident::escape(&name),
        setter: Some(methods.take(&format!("with_{name}"))).filter(|_| settings.setters),
        required_names: Vec::new(),
        docs: draft.docs,
        ty: draft.ty,
        presence: draft.presence,
        default: draft.default.map(|value| FieldDefault {
            method: methods.take(&ident::escape(&format!("{name}_or_default"))),
            value: value.clone(),
        }),
    };
    let mut fields: Vec<_> = drafts.into_iter().zip(names).map(field).collect();
    let rest = fields.pop_if(|_| is_open);
    (fields, rest)
}

/// A root's own field may be called `name` too.
pub(super) fn name_parameter(fields: &[Field]) -> String {
    let mut name = "name".to_owned();
    while fields.iter().any(|field| field.ident == name) {
        name.insert_str(0, "object_");
    }
    name
}

/// A kind's own field of this name keeps it.
pub(super) fn unknown_fields(root: &Struct) -> String {
    let taken = Vec::from_iter(root.all_fields().map(|field| field.ident.as_str()));
    Namespace::new(&taken, "_").take("unknown_fields")
}

pub(super) fn metadata_setters(root: &Struct, settings: &Settings) -> Vec<&'static str> {
    let is_free = |name: &&str| {
        !root
            .all_fields()
            .any(|field| field.setter.as_deref() == Some(name))
    };
    METADATA_SETTERS
        .into_iter()
        .filter(|name| settings.setters && is_free(name))
        .collect()
}

//! Names a struct's fields and their methods.

use serde_json::Value;

use super::ident::{self, Namespace};
use crate::model::{Docs, Field, FieldDefault, Presence, Type};

const REST: &str = "additional_fields";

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
    setters: bool,
) -> (Vec<Field>, Option<Field>) {
    let mut namespace = Namespace::new(&[], "_");
    let wanted: Vec<_> = drafts
        .iter()
        .map(|draft| (draft.wire, ident::snake(draft.wire)))
        .collect();
    let mut names = namespace.take_all(&wanted);
    let is_open = rest.is_some();
    if let Some(ty) = rest {
        let docs = Docs::summary("The fields that the schema does not declare.");
        drafts.push(Draft {
            wire: "",
            ty,
            presence: Presence::Implied,
            default: None,
            docs,
        });
        names.push(namespace.take(REST));
    }

    let mut methods = Namespace::new(&[], "_");
    let field = |(draft, name): (Draft, String)| Field {
        wire: draft.wire.to_owned(),
        ident: ident::escape(&name),
        setter: Some(methods.take(&format!("with_{name}"))).filter(|_| setters),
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

/// The fields' names in a face that needs `reserved` for itself. Those get the prefix `k8s_`.
pub(super) fn avoiding<'a>(
    fields: impl Iterator<Item = &'a Field>,
    reserved: &[&str],
) -> Vec<String> {
    let wanted = |field: &'a Field| match &*field.ident {
        name if reserved.contains(&name) => (name, format!("k8s_{name}")),
        name => (name, name.to_owned()),
    };
    Namespace::new(reserved, "_").take_all(&fields.map(wanted).collect::<Vec<_>>())
}

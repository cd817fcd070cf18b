//! A plain struct, with its constructor, setters and defaults.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use serde_json::Value;

use super::layout::{self, Entry};
use super::scope::Scope;
use super::tokens::ident;
use super::{
    attributes, choices, conditions, conversions, docs, json_schema, markdown, setters,
    unknown_fields,
};
use crate::model::{Field, Kind, Presence, Struct, Type, shortened};

/// `kind` is given for a root.
pub(super) fn generate(item: &Struct, kind: Option<&Kind>, scope: &Scope) -> TokenStream {
    let name = ident(&item.name);
    let docs = match kind {
        Some(kind) => docs::generate(&item.docs, scope.model, || {
            format!("A `{}` of `{}`.", kind.name, kind.api_version)
        }),
        None => docs::of_type(&item.docs, &item.path, scope.model),
    };
    let attributes = match kind {
        Some(_) => attributes::of_root(&item.extras),
        None => attributes::generate(&item.extras),
    };
    let default = attributes::default_impl(&item.extras, &name);
    let schemars = |argument| attributes::schemars(&item.extras, argument);
    let header = kind.and_then(
        |Kind {
             api_version, name, ..
         }| schemars(quote!(transform = support::with_header(#api_version, #name))),
    );
    let fields = item.all_fields().map(|field| {
        let (docs, name, ty) = (
            docs::of_field(field, scope.model),
            ident(&field.ident),
            scope.field(field),
        );
        let is_rest = item
            .rest
            .as_ref()
            .is_some_and(|rest| rest.ident == field.ident);
        let wire = &field.wire;
        let wire = schemars(if is_rest {
            quote!(flatten)
        } else {
            quote!(rename = #wire)
        });
        quote!(#docs #wire pub #name: #ty,)
    });
    let constructor = constructor(item, kind, scope);
    let setters = item
        .all_fields()
        .filter_map(|field| setters::generate(field, scope));
    let choices = (item.choices.iter()).map(|choice| choices::methods(item, choice, scope));
    let defaults = item
        .fields
        .iter()
        .filter_map(|field| or_default(field, scope));

    let entries: Vec<_> = item
        .fields
        .iter()
        .map(|field| Entry::new(field, &field.ident))
        .map(|entry| Entry {
            required: entry.required && !item.is_lenient,
            ..entry
        })
        .collect();
    let rest = item
        .rest
        .as_ref()
        .map(|rest| layout::rest(&Entry::new(rest, &rest.ident)));
    let conversions = conversions::generate(item, scope);
    let conditions = conditions::generate(item, &name, |ty| scope.ty(ty));
    let json_schema = json_schema::generate(&item.extras, &name);
    let resource = kind.map(|kind| layout::resource(&kind.api_version, &kind.name));
    let clause = kind.map(unknown_fields::clause);
    let layout = layout::object(&quote!(#name), &entries, &quote!(#rest #resource #clause));
    let unknown = kind.map(|kind| unknown_fields::field(kind, schemars(quote!(skip))));
    let serde = match kind {
        Some(kind) => [
            unknown_fields::hints(kind),
            unknown_fields::impls(kind, &name, &quote!(#name)),
        ]
        .into_iter()
        .collect(),
        None => quote!(support::serde_entries!(#name);),
    };
    quote! {
        #docs
        #attributes
        #header
        pub struct #name { #(#fields)* #unknown }

        impl #name { #constructor #(#setters)* #(#defaults)* #(#choices)* }

        #conditions
        #default
        #conversions
        #json_schema
        #layout
        #serde
    }
}

fn constructor(item: &Struct, kind: Option<&Kind>, scope: &Scope) -> TokenStream {
    let object_name = kind.map(|kind| ident(&kind.name_parameter));
    let mut parameters = Vec::from_iter(kind.map(|_| quote!(#object_name: impl Into<String>)));
    let values = item.all_fields().map(|field| {
        let name = ident(&field.ident);
        match (field.presence, &field.ty) {
            (Presence::Optional, _) => quote!(#name: None),
            (Presence::Implied, Type::Map(_)) => {
                let map = scope.map();
                quote!(#name: #map::new())
            }
            (Presence::Implied, meta) => {
                let meta = scope.ty(meta);
                quote!(#name: #meta { name: Some(#object_name.into()), ..Default::default() })
            }
            (Presence::Required, ty) => {
                let (parameter, into) = setters::parameter(ty, scope);
                parameters.push(quote!(#name: #parameter));
                if into.is_some() {
                    quote!(#name: #name #into)
                } else {
                    quote!(#name)
                }
            }
        }
    });
    let has_parameters = kind.is_some()
        || item
            .all_fields()
            .any(|field| field.presence == Presence::Required);
    let docs = docs::line(match kind.is_some() {
        true => "An object with this name and its required fields.",
        false => "A value with only its required fields.",
    });
    let unknown = kind.map(|kind| ident(&kind.unknown_fields));
    let values = values.chain(unknown.map(|name| quote!(#name: support::UnknownFields::NONE)));
    // One call compiles faster than a value for each field.
    let body = match has_parameters {
        true => quote!(Self { #(#values),* }),
        false => quote!(support::Object::blank_object()),
    };
    quote!(#docs #[inline] pub fn new(#(#parameters),*) -> Self { #body })
}

fn or_default(field: &Field, scope: &Scope) -> Option<TokenStream> {
    let default = field.default.as_ref()?;
    let (name, method, ty) = (
        ident(&field.ident),
        ident(&default.method),
        scope.ty(&field.ty),
    );
    let value = match (&field.ty, &default.value) {
        (Type::Bool, Value::Bool(value)) => quote!(self.#name.unwrap_or(#value)),
        (Type::I32 | Type::I64, Value::Number(number)) => {
            let number = Literal::i64_unsuffixed(number.as_i64()?);
            quote!(self.#name.unwrap_or(#number))
        }
        (Type::String | Type::Local(_), Value::String(text)) => {
            quote!(self.#name.clone().unwrap_or_else(|| #text.into()))
        }
        (ty, value) => {
            let is_copy = matches!(
                ty.non_null(),
                Type::Bool | Type::I32 | Type::I64 | Type::F64
            );
            let (clone, json) = ((!is_copy).then(|| quote!(.clone())), value.to_string());
            quote!(self.#name #clone.unwrap_or_else(|| support::read_default(#json)))
        }
    };
    let shown = markdown::code(&shortened(&default.value.to_string()));
    let docs = docs::line(&format!(
        "`{}`, or the default that the API server gives it: {shown}.",
        field.ident
    ));
    Some(quote!(#docs #[inline] pub fn #method(&self) -> #ty { #value }))
}

//! A struct of only the required fields, so that a value can be built by their names.

use proc_macro2::TokenStream;
use quote::quote;

use super::docs;
use super::scope::Scope;
use super::tokens::ident;
use crate::model::{Kind, Presence, Struct};

/// The struct of `item`'s required fields. `kind` is given for a root.
pub(super) fn definition(item: &Struct, kind: Option<&Kind>, scope: &Scope) -> TokenStream {
    let object_name = kind.map(|kind| {
        (
            docs::line("The object's name."),
            ident(&kind.name_parameter),
            quote!(String),
        )
    });
    let required = item
        .fields
        .iter()
        .filter(|field| field.presence == Presence::Required);
    let required = required.map(|field| {
        let docs = docs::filler(scope.model, || format!("The value of `{}`.", field.ident));
        (docs, ident(&field.ident), scope.ty(&field.ty))
    });
    let fields = Vec::from_iter(object_name.into_iter().chain(required));
    let definitions = fields
        .iter()
        .map(|(docs, name, ty)| quote!(#docs pub #name: #ty,));
    let names = fields.iter().map(|(_, name, _)| name);
    let (name, plain) = (ident(&item.name), scope.local(&item.name));
    let docs = docs::line(&format!(
        "What a `{}` requires. `into` makes one.",
        item.name
    ));
    quote! {
        #docs
        pub struct #name { #(#definitions)* }

        impl From<#name> for #plain {
            #[inline]
            fn from(fields: #name) -> Self { Self::new(#(fields.#names),*) }
        }
    }
}

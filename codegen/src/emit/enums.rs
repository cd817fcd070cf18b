//! A string enum.

use proc_macro2::TokenStream;
use quote::quote;

use super::markdown;
use super::tokens::ident;
use super::{attributes, docs, json_schema};
use crate::model::{Enum, FALLBACK_VARIANT, Model};

pub(super) fn generate(item: &Enum, model: &Model) -> TokenStream {
    let (name, docs, fallback) = (
        ident(&item.name),
        docs::of_type(&item.docs, &item.path, model),
        ident(FALLBACK_VARIANT),
    );
    let variant_docs = item.variants.iter().map(|variant| {
        match variant.wire == variant.ident && variant.constant.is_none() {
            true => docs::filler(model, || markdown::code(&variant.wire)),
            false => docs::line(&markdown::code(&variant.wire)),
        }
    });
    let variants: Vec<_> = item
        .variants
        .iter()
        .map(|variant| ident(&variant.ident))
        .collect();
    let texts = item.variants.iter().map(|variant| &variant.wire);
    let attributes = attributes::generate(&item.extras);
    let wire_names = texts
        .clone()
        .map(|text| attributes::schemars(&item.extras, quote!(rename = #text)));
    let skip = attributes::schemars(&item.extras, quote!(skip));
    let constants = Vec::from_iter(item.variants.iter().filter_map(|variant| {
        let (constant, own) = (ident(variant.constant.as_ref()?), ident(&variant.ident));
        let docs = docs::line(&format!(
            "The value that is written {}.",
            markdown::code(&variant.wire)
        ));
        Some(quote!(#docs pub const #constant: Self = Self::#own;))
    }));
    let constants = (!constants.is_empty())
        .then(|| quote!(#[allow(non_upper_case_globals)] impl #name { #(#constants)* }));
    let json_schema = json_schema::generate(&item.extras, &name);
    quote! {
        #docs
        #attributes
        pub enum #name {
            #(#variant_docs #wire_names #variants,)*
            /// A value that the CRD did not list when this code was generated.
            #skip
            #fallback(String),
        }

        #constants
        #json_schema

        support::string_enum! { #name { #(#variants: #texts,)* } }
    }
}

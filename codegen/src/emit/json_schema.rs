//! A type's `JsonSchema`, which is read from the CRDs that the output embeds.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::tokens::ident;
use crate::model::{Extras, SchemaPlace};

pub(super) fn generate(extras: &Extras, name: &Ident) -> Option<TokenStream> {
    let places = extras.schema_places.iter().map(
        |SchemaPlace {
             kind,
             version,
             pointer,
         }| {
            let kind = ident(kind);
            quote!(#kind #version #pointer,)
        },
    );
    (places.len() > 0).then(|| quote!(support::json_schema! { #name { #(#places)* } }))
}

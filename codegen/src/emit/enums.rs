//! A string enum.

use proc_macro2::TokenStream;
use quote::quote;

use super::{docs, ident};
use crate::markdown;
use crate::model::{Enum, FALLBACK_VARIANT};

pub(super) fn generate(item: &Enum) -> TokenStream {
    let (name, docs, fallback) = (
        ident(&item.name),
        docs::generate(&item.docs),
        ident(FALLBACK_VARIANT),
    );
    let variant_docs = item
        .variants
        .iter()
        .map(|variant| docs::line(&markdown::code(&variant.wire)));
    let variants: Vec<_> = item
        .variants
        .iter()
        .map(|variant| ident(&variant.ident))
        .collect();
    let texts = item.variants.iter().map(|variant| &variant.wire);
    quote! {
        #docs
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum #name {
            #(#variant_docs #variants,)*
            /// A value that the CRD did not list when this code was generated.
            #fallback(String),
        }

        support::string_enum! { #name { #(#variants #texts),* } }
    }
}

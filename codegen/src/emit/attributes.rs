//! What stands above a plain type: its derives, and the user's attributes.

use proc_macro2::TokenStream;
use quote::quote;

use super::parsed;
use crate::model::Extras;

pub(super) fn generate(extras: &Extras) -> TokenStream {
    let derives = extras.derives.iter().map(|path| parsed(path));
    let attributes = extras.attributes.iter().map(|attribute| parsed(attribute));
    quote!(#[derive(#(#derives),*)] #(#attributes)*)
}

/// schemars reads serde's attributes for the wire form, and these types have none.
pub(super) fn schemars(extras: &Extras, argument: TokenStream) -> Option<TokenStream> {
    extras
        .has_json_schema()
        .then(|| quote!(#[schemars(#argument)]))
}

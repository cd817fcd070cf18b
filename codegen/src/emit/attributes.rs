//! What stands above a plain type: its derives, and the user's attributes.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::tokens::parsed;
use crate::model::{Extras, JSON_SCHEMA};

pub(super) fn generate(extras: &Extras) -> TokenStream {
    without(extras, &[])
}

/// A root has a `Debug` of its own, which shows unknown fields only if there are some.
pub(super) fn of_root(extras: &Extras) -> TokenStream {
    without(extras, &["Debug", "std::fmt::Debug"])
}

fn without(extras: &Extras, left_out: &[&str]) -> TokenStream {
    let derives = extras
        .derives
        .iter()
        .filter(|path| !left_out.contains(&path.as_str()))
        .filter(|path| *path != "Default" && (*path != JSON_SCHEMA || extras.derives_json_schema()))
        .map(|path| parsed(path));
    let attributes = extras.attributes.iter().map(|attribute| parsed(attribute));
    quote!(#[derive(#(#derives),*)] #(#attributes)*)
}

/// The reader's blank value is the default, and one call compiles faster than the derive.
pub(super) fn default_impl(extras: &Extras, name: &Ident) -> Option<TokenStream> {
    let body = quote!(
        #[inline]
        fn default() -> Self {
            support::Wire::blank()
        }
    );
    extras
        .has_default()
        .then(|| quote!(impl Default for #name { #body }))
}

/// schemars reads serde's attributes for the wire form, and these types have none.
pub(super) fn schemars(extras: &Extras, argument: TokenStream) -> Option<TokenStream> {
    extras
        .derives_json_schema()
        .then(|| quote!(#[schemars(#argument)]))
}

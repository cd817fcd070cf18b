//! What a root, or its patch, needs in order to carry the fields that its types do not know.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs;
use super::tokens::ident;
use crate::model::{Hint, Kind, Role};

/// The struct's field, after these attributes.
pub(super) fn field(kind: &Kind, attributes: Option<TokenStream>) -> TokenStream {
    let name = ident(&kind.unknown_fields);
    let docs =
        docs::line("What was read and has no field, such as a newer CRD's. It is written back.");
    quote!(#docs #attributes pub #name: support::UnknownFields,)
}

/// The clause of `object!` and `kind!` that names the field.
pub(super) fn clause(kind: &Kind) -> TokenStream {
    let name = ident(&kind.unknown_fields);
    quote!(unknown #name;)
}

/// The impls of serde and `Debug` for `ty`, which is `plain` or its patch.
pub(super) fn impls(kind: &Kind, ty: &Ident, plain: &TokenStream) -> TokenStream {
    let (fields, clause) = (
        kind.root.all_fields().map(|field| ident(&field.ident)),
        clause(kind),
    );
    quote!(support::kind! { #ty of #plain { #(#fields,)* } #clause })
}

pub(super) fn hints(kind: &Kind) -> TokenStream {
    let hints = kind.hints.iter().map(|Hint { place, role, words }| {
        let role = match role {
            Role::Keys => quote!(Keys),
            Role::Union => quote!(Union),
        };
        quote!(#place #role #(#words)*,)
    });
    let ty = ident(&kind.root.name);
    quote!(support::hints! { #ty { #(#hints)* } })
}

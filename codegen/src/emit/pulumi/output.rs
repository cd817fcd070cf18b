//! An `Output` wrapper, with an accessor for each field.

use proc_macro2::TokenStream;
use quote::quote;

use super::paths::Paths;
use crate::emit::docs;
use crate::emit::tokens::ident;
use crate::model::{Field, Struct};

pub(super) fn generate(item: &Struct, plain: &TokenStream, paths: &Paths) -> TokenStream {
    let name = ident(&item.wrappers.output);
    let docs = docs::line(&format!(
        "A `{}` in a resource's state. It derefs to the whole value.",
        item.name
    ));
    let accessors = accessors(item, item.all_fields().map(|field| &field.ident), paths);
    quote! {
        #docs
        #[derive(Clone, Debug)]
        pub struct #name(glue::Typed<#plain>);

        impl #name { #accessors }

        glue::output!(#name => #plain);
    }
}

pub(super) fn accessors<'a>(
    item: &Struct,
    names: impl Iterator<Item = &'a String>,
    paths: &Paths,
) -> TokenStream {
    let declared: Vec<_> = item.fields.iter().map(|field| &field.wire).collect();
    let fields = item.fields.iter().map(|field| {
        let wire = &field.wire;
        (field, paths.output(&field.ty), quote!(self.0.field(#wire)))
    });
    let rest = item.rest.iter().map(|rest| {
        (
            rest,
            paths.output(&rest.ty),
            quote!(self.0.rest(&[#(#declared),*])),
        )
    });
    let accessor = |((field, ty, body), name): ((&Field, TokenStream, TokenStream), &String)| {
        let (docs, name) = (docs::of_field(field, paths.scope.model), ident(name));
        quote!(#docs #[inline] pub fn #name(&self) -> #ty { #body })
    };
    fields.chain(rest).zip(names).map(accessor).collect()
}

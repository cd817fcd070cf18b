//! Calls of the support module's `object!` macro, which ties a struct to its wire form.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::ident;
use crate::model::{Field, Presence};

#[derive(PartialEq)]
pub(super) struct Entry<'a> {
    pub ident: &'a str,
    pub wire: &'a str,
    pub required: bool,
}

impl<'a> Entry<'a> {
    pub fn new(field: &'a Field, ident: &'a str) -> Self {
        Self {
            ident,
            wire: &field.wire,
            required: field.presence == Presence::Required,
        }
    }
}

/// `clauses` are the macro's optional ones: `rest`, `resource` and `skip`, in that order.
pub(super) fn object(ty: &TokenStream, entries: &[Entry], clauses: &TokenStream) -> TokenStream {
    let numbered = || {
        entries
            .iter()
            .enumerate()
            .map(|(index, entry)| (Literal::usize_unsuffixed(index), entry))
    };
    let fields = numbered().map(|(index, entry)| {
        let (field, wire) = (ident(entry.ident), entry.wire);
        quote!(#index #field #wire)
    });
    let required = numbered()
        .filter(|(_, entry)| entry.required)
        .map(|(index, _)| index);
    quote!(support::object! { #ty { #(#fields),* } required [#(#required),*] #clauses })
}

pub(super) fn rest(field: &str) -> TokenStream {
    let field = ident(field);
    quote!(rest #field)
}

pub(super) fn resource(api_version: &str, kind: &str) -> TokenStream {
    quote!(resource #api_version #kind)
}

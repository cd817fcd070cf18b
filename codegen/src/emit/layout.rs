//! Calls of the support module's `object!` macro, which ties a struct to its wire form.

use std::collections::BTreeMap;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::tokens::ident;
use crate::model::{Field, Presence, Type};

#[derive(PartialEq)]
pub(super) struct Entry<'a> {
    pub ident: &'a str,
    pub wire: &'a str,
    pub required: bool,
    pub is_option: bool,
    /// Whether `""` stands for a missing value.
    pub omits_empty: bool,
    pub required_names: &'a [String],
    /// For a user's own type, the module of `support` that reads and writes it.
    pub via: Option<&'static str>,
}

impl<'a> Entry<'a> {
    pub fn new(field: &'a Field, ident: &'a str) -> Self {
        let is_optional = field.presence == Presence::Optional;
        let via = match (field.ty.leaf(), matches!(field.ty, Type::Nullable(_))) {
            (Type::Replaced(_), true) if is_optional => Some("optional_nullable"),
            (Type::Replaced(_), is_nullable) if is_optional || is_nullable => Some("optional"),
            (Type::Replaced(_), _) => Some("bare"),
            _ => None,
        };
        Self {
            via,
            omits_empty: false,
            required_names: &field.required_names,
            is_option: is_optional || matches!(field.ty, Type::Nullable(_)),
            ident,
            wire: &field.wire,
            required: field.presence == Presence::Required,
        }
    }
}

/// `clauses` are the macro's optional ones: `rest`, `resource`, `skip` and `unknown`, in that order.
pub(super) fn object(ty: &TokenStream, entries: &[Entry], clauses: &TokenStream) -> TokenStream {
    let fields = fields(entries);
    quote!(support::object! { #ty #fields #clauses })
}

/// The fields in their braces, and their numbers.
pub(super) fn fields(entries: &[Entry]) -> TokenStream {
    let fields = entries.iter().map(|entry| {
        let (field, wire) = (ident(entry.ident), entry.wire);
        let via = entry.via.map(ident).into_iter();
        let presence = ident(match (entry.required, entry.is_option) {
            _ if entry.omits_empty => "Empty",
            (false, true) => "Optional",
            (false, false) => "Implied",
            (true, false) => "Required",
            (true, true) => "Nullable",
        });
        let keeps = keeps(entry.required_names);
        quote!(#field: #presence #wire #(via #via)* #keeps,)
    });
    let numbers = (0..entries.len()).map(Literal::usize_unsuffixed);
    let required = (numbers.clone().zip(entries)).filter(|(_, entry)| entry.required);
    let required = Vec::from_iter(required.map(|(number, _)| number));
    let required = (!required.is_empty()).then(|| quote!(required #(#required)*;));
    quote!({ #(#fields)* } numbered #(#numbers)*; #required)
}

pub(super) fn rest(entry: &Entry) -> TokenStream {
    let (name, keeps) = (ident(entry.ident), keeps(entry.required_names));
    quote!(rest #name #keeps;)
}

fn keeps(paths: &[String]) -> Option<TokenStream> {
    let tree = || tree(paths.iter().map(String::as_str).collect());
    let tree = (!paths.is_empty()).then(tree)?;
    Some(quote!(keeps #tree))
}

/// `a.name` and `name` give `("a" ("name" ()) "name" ())`.
fn tree(paths: Vec<&str>) -> TokenStream {
    let mut branches = BTreeMap::<_, Vec<_>>::new();
    for path in paths {
        let mut steps = path.splitn(2, '.');
        branches.entry(steps.next()).or_default().extend(steps);
    }
    let (names, below) = (branches.keys(), branches.values().cloned().map(tree));
    quote!((#(#names #below)*))
}

pub(super) fn resource(api_version: &str, kind: &str) -> TokenStream {
    quote!(resource #api_version #kind;)
}

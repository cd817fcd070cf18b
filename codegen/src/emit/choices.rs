//! Fields of which only one may be set: an enum to match on, and a method to choose each.

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::tokens::ident;
use super::{docs, markdown, setters};
use crate::model::{Choice, Struct, Type};

/// The methods that a choice adds to its struct.
pub(super) fn methods(item: &Struct, choice: &Choice, scope: &Scope) -> TokenStream {
    let (module, clearer, name) = (
        ident(&choice.name),
        ident(&choice.clearer),
        ident(&item.name),
    );
    let fields = || {
        choice
            .alternatives
            .iter()
            .map(|one| (one, &item.fields[one.field]))
    };
    let candidates = fields().map(|(alternative, field)| {
        let (variant, own) = (ident(&alternative.variant), ident(&field.ident));
        let borrow = ident(if field.ty == Type::String {
            "as_deref"
        } else {
            "as_ref"
        });
        quote!(self.#own.#borrow().map(#module::#name::#variant))
    });
    let choosers = fields().map(|(alternative, field)| {
        let docs = docs::line(&format!(
            "Sets `{}`, and unsets the fields that it excludes.",
            field.ident
        ));
        setters::method(
            &alternative.chooser,
            field,
            docs,
            quote!(self.#clearer();),
            scope,
        )
    });
    let cleared = fields().map(|(_, field)| ident(&field.ident));
    quote! {
        /// Which of the fields that exclude each other is set. `None` if none is, or several are.
        #[inline]
        pub fn #module(&self) -> Option<#module::#name<'_>> {
            support::only([#(#candidates),*])
        }

        #(#choosers)*

        #[inline]
        fn #clearer(&mut self) { #(self.#cleared = None;)* }
    }
}

/// The enum of a choice, which goes into the module with the choice's name.
pub(super) fn definition(item: &Struct, choice: &Choice, scope: &Scope) -> TokenStream {
    let variants = choice.alternatives.iter().map(|alternative| {
        let field = &item.fields[alternative.field];
        let docs = docs::filler(scope.model, || markdown::code(&field.wire));
        let ty = if field.ty == Type::String {
            quote!(str)
        } else {
            scope.ty(&field.ty)
        };
        let variant = ident(&alternative.variant);
        quote!(#docs #variant(&'a #ty),)
    });
    let (name, docs) = (
        ident(&item.name),
        docs::line(&format!("The field that is set in a `{}`.", item.name)),
    );
    quote! {
        #docs
        #[derive(std::clone::Clone, std::marker::Copy, std::fmt::Debug, std::cmp::PartialEq)]
        pub enum #name<'a> { #(#variants)* }
    }
}

//! The chainable methods that set one field of a plain struct.

use proc_macro2::TokenStream;
use quote::quote;

use super::docs;
use super::scope::Scope;
use super::tokens::ident;
use crate::model::{Field, Presence, Type};

pub(super) fn generate(field: &Field, scope: &Scope) -> Option<TokenStream> {
    let name = field.setter.as_ref()?;
    Some(method(
        name,
        field,
        docs::of_setter(field, scope.model),
        quote!(),
        scope,
    ))
}

/// `before` is a statement that runs first.
pub(super) fn method(
    setter: &str,
    field: &Field,
    docs: TokenStream,
    before: TokenStream,
    scope: &Scope,
) -> TokenStream {
    let (name, setter) = (ident(&field.ident), ident(setter));
    let (parameter, into) = parameter(field.ty.non_null(), scope);
    let mut value = quote!(value #into);
    match field.ty {
        Type::Boxed(_) => value = quote!(Box::new(#value)),
        Type::Nullable(_) => value = quote!(Some(#value)),
        _ => {}
    }
    if field.presence == Presence::Optional {
        value = quote!(Some(#value));
    }
    quote!(#docs #[inline] pub fn #setter(mut self, value: #parameter) -> Self { #before self.#name = #value; self })
}

/// The type of a parameter, and the call that converts it. Numbers stay exact for inference.
pub(super) fn parameter(ty: &Type, scope: &Scope) -> (TokenStream, Option<TokenStream>) {
    let tokens = scope.ty(ty);
    match ty {
        Type::String | Type::Timestamp | Type::IntOrString => {
            (quote!(impl Into<#tokens>), Some(quote!(.into())))
        }
        _ => (tokens, None),
    }
}

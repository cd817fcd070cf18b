//! The conversions between a struct and the k8s-openapi type that it plainly is.

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::tokens::ident;
use crate::model::{Conversion, Struct};

pub(super) fn generate(item: &Struct, scope: &Scope) -> TokenStream {
    let own = ident(&item.name);
    let both = |conversion: &Conversion| {
        let (own, theirs) = (quote!(#own), scope.k8s(conversion.path));
        let from = one(&theirs, &own, "from_k8s", conversion.always_from);
        let into = one(&own, &theirs, "to_k8s", conversion.always_into);
        quote!(#from #into)
    };
    item.conversions.iter().map(both).collect()
}

/// Inline, so that only a program that converts compiles k8s-openapi's serde code.
fn one(source: &TokenStream, target: &TokenStream, function: &str, always: bool) -> TokenStream {
    let (function, fallible) = (ident(function), ident(&format!("try_{function}")));
    match always {
        true => quote! {
            impl From<#source> for #target {
                #[inline]
                fn from(value: #source) -> Self { support::#function(&value) }
            }
        },
        false => quote! {
            impl std::convert::TryFrom<#source> for #target {
                type Error = support::ConversionError;
                #[inline]
                fn try_from(value: #source) -> Result<Self, Self::Error> { support::#fallible(&value) }
            }
        },
    }
}

//! Field types as Rust.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::{ident, parsed};
use crate::model::{Field, Presence, Type};

/// Where a type is written from.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    /// The kind's own module.
    Types,
    /// A face's module, which knows the kind's as `plain`.
    Face,
}

impl Scope {
    pub fn ty(self, ty: &Type) -> TokenStream {
        let wrap = |open: TokenStream, inner| {
            let inner = self.ty(inner);
            quote!(#open #inner>)
        };
        match ty {
            Type::Bool => quote!(bool),
            Type::I32 => quote!(i32),
            Type::I64 => quote!(i64),
            Type::F64 => quote!(f64),
            Type::String => quote!(String),
            Type::Timestamp => quote!(support::Timestamp),
            Type::IntOrString => quote!(support::IntOrString),
            Type::Json => quote!(serde_json::Value),
            Type::K8s(path) => k8s_path(path),
            Type::Replaced(rust) => parsed(rust),
            Type::Local(local) => self.local(&local.name),
            Type::Own => quote!(Self),
            Type::Boxed(inner) => wrap(quote!(Box<), inner),
            Type::Nullable(inner) => wrap(quote!(Option<), inner),
            Type::List(inner) => wrap(quote!(Vec<), inner),
            Type::Map(inner) => wrap(quote!(std::collections::BTreeMap < String,), inner),
        }
    }

    pub fn local(self, name: &str) -> TokenStream {
        let name = ident(name);
        match self {
            Self::Types => quote!(#name),
            Self::Face => quote!(plain::#name),
        }
    }

    pub fn field(self, field: &Field) -> TokenStream {
        let ty = self.ty(&field.ty);
        if field.presence == Presence::Optional {
            quote!(Option<#ty>)
        } else {
            ty
        }
    }
}

pub(super) fn k8s_path(path: &str) -> TokenStream {
    let segments = path.split("::").map(ident);
    quote!(k8s_openapi #(::#segments)*)
}

//! The wrapper type of each plain type.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::ident;
use crate::emit::ty::Scope;
use crate::k8s::{Form, TABLE};
use crate::model::Type;

pub(super) struct Paths {
    /// The way from the current module to `pulumi::k8s`.
    reused: TokenStream,
}

impl Paths {
    pub fn in_kind() -> Self {
        Self {
            reused: quote!(super::super::super::k8s),
        }
    }

    pub fn in_reused() -> Self {
        Self {
            reused: quote!(super),
        }
    }

    /// The `Args` or `Output` of a struct.
    pub fn wrapper(&self, ty: &Type, suffix: &str) -> Option<TokenStream> {
        match ty {
            Type::Local(local) if local.is_struct => {
                let name = ident(&format!("{}{suffix}", local.name));
                Some(quote!(#name))
            }
            Type::K8s(path) if TABLE.shapes[path].form == Form::Struct => {
                let (root, module) = (&self.reused, ident(&reused_module(path)));
                let name = ident(&format!("{}{suffix}", TABLE.shapes[path].name()));
                Some(quote!(#root::#module::#name))
            }
            _ => None,
        }
    }

    /// Pulumi makes no difference between null and absent, so neither do its wrappers.
    pub fn input(&self, ty: &Type) -> TokenStream {
        let plain = Scope::Face.ty(ty.non_null());
        quote!(pulumi::Input<#plain>)
    }

    pub fn output(&self, ty: &Type) -> TokenStream {
        self.structured_output(ty.non_null()).unwrap_or_else(|| {
            let plain = Scope::Face.ty(ty.non_null());
            quote!(pulumi::Output<Option<#plain>>)
        })
    }

    fn structured_output(&self, ty: &Type) -> Option<TokenStream> {
        match ty {
            Type::List(item) => self
                .structured_output(item)
                .map(|item| quote!(pulumi::ListOutput<#item>)),
            Type::Map(entry) => self
                .structured_output(entry)
                .map(|entry| quote!(pulumi::MapOutput<#entry>)),
            _ => self.wrapper(ty, "Output"),
        }
    }
}

/// `core_v1` for `api::core::v1::Toleration`.
pub(super) fn reused_module(path: &str) -> String {
    let segments: Vec<_> = path.split("::").collect();
    segments[segments.len().saturating_sub(3)..segments.len() - 1].join("_")
}

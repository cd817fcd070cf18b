//! The wrapper type of each plain type.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::tokens::ident;
use crate::emit::ty::Scope;
use crate::model::{Model, Type, Wrappers};

pub(super) struct Paths<'a> {
    model: &'a Model,
    /// The way from the current module to `pulumi::k8s`.
    reused: TokenStream,
}

impl<'a> Paths<'a> {
    pub fn in_kind(model: &'a Model) -> Self {
        let reused = quote!(super::super::super::k8s);
        Self { model, reused }
    }

    pub fn in_reused(model: &'a Model) -> Self {
        let reused = quote!(super);
        Self { model, reused }
    }

    /// The `Args` of a struct.
    pub fn args(&self, ty: &Type) -> Option<TokenStream> {
        self.wrapper(ty, |wrappers| &wrappers.args)
    }

    fn wrapper(&self, ty: &Type, pick: fn(&Wrappers) -> &String) -> Option<TokenStream> {
        match ty {
            Type::Local(local) => {
                let name = ident(pick(local.wrappers.as_ref()?));
                Some(quote!(#name))
            }
            Type::K8s(path) => {
                let reused = self.model.reused(path)?;
                let (root, module) = (&self.reused, ident(&reused.module));
                let name = ident(pick(&reused.lasting.as_ref()?.wrappers));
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
            _ => self.wrapper(ty, |wrappers| &wrappers.output),
        }
    }
}

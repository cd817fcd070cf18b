//! The wrapper type of each plain type.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::scope::Scope;
use crate::emit::tokens::ident;
use crate::model::{Type, Wrappers};

pub(super) struct Paths<'a> {
    pub scope: Scope<'a>,
    /// The module of `pulumi::k8s` that is being written, if one is.
    own_module: Option<&'a str>,
    /// The other modules that hold the types which were written so far.
    used_modules: RefCell<BTreeSet<&'a str>>,
}

impl<'a> Paths<'a> {
    pub fn new(scope: Scope<'a>, own_module: Option<&'a str>) -> Self {
        Self {
            scope,
            own_module,
            used_modules: RefCell::default(),
        }
    }

    /// The imports that the types so far need.
    pub fn imports(&self) -> TokenStream {
        let parent = match self.own_module {
            Some(_) => quote!(super),
            None => quote!(super::_k8s),
        };
        let modules = self.used_modules.take().into_iter().map(ident);
        let types = self.scope.imports();
        quote!(#types use crd2rs_runtime::pulumi::{self, glue}; #(use #parent::#modules;)*)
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
                let reused = self.scope.model.reused(path)?;
                let name = ident(pick(&reused.lasting.as_ref()?.wrappers));
                if self.own_module == Some(&reused.module) {
                    return Some(quote!(#name));
                }
                self.used_modules.borrow_mut().insert(&reused.module);
                let module = ident(&reused.module);
                Some(quote!(#module::#name))
            }
            _ => None,
        }
    }

    /// Pulumi makes no difference between null and absent, so neither do its wrappers.
    pub fn input(&self, ty: &Type) -> TokenStream {
        let plain = self.scope.ty(ty.non_null());
        quote!(pulumi::Input<#plain>)
    }

    pub fn output(&self, ty: &Type) -> TokenStream {
        self.structured_output(ty.non_null()).unwrap_or_else(|| {
            let plain = self.scope.ty(ty.non_null());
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

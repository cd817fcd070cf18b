//! One module's view of the types: how it spells them, and what it has to import for that.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::tokens::{ident, parsed};
use crate::model::{Field, Imports, Model, Presence, Type};

pub(super) struct Scope<'a> {
    pub model: &'a Model,
    names: &'a Imports,
    /// A face's module knows the kind's own as `plain`.
    is_face: bool,
    used: Mutex<Used>,
}

#[derive(Default)]
struct Used {
    k8s: BTreeSet<&'static str>,
    map: bool,
}

impl<'a> Scope<'a> {
    pub fn plain(names: &'a Imports, model: &'a Model) -> Self {
        Self {
            is_face: false,
            ..Self::face(names, model)
        }
    }

    pub fn face(names: &'a Imports, model: &'a Model) -> Self {
        Self {
            model,
            names,
            is_face: true,
            used: Mutex::default(),
        }
    }

    fn used(&self) -> MutexGuard<'_, Used> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The imports that the types so far need.
    pub fn imports(&self) -> TokenStream {
        let import = |path: TokenStream, own: &str, name: &str| {
            let alias = (own != name).then(|| ident(name)).into_iter();
            quote!(use #path #(as #alias)*;)
        };
        let used = self.used();
        let map = used.map.then(|| {
            import(
                quote!(std::collections::BTreeMap),
                "BTreeMap",
                &self.names.map,
            )
        });
        let k8s = used.k8s.iter().map(|path| {
            let own = path.rsplit("::").next().unwrap_or(path);
            import(k8s_path(path), own, &self.names.k8s[path])
        });
        map.into_iter().chain(k8s).collect()
    }

    pub fn k8s(&self, path: &'static str) -> TokenStream {
        self.used().k8s.insert(path);
        let name = ident(&self.names.k8s[path]);
        quote!(#name)
    }

    pub fn map(&self) -> Ident {
        self.used().map = true;
        ident(&self.names.map)
    }

    pub fn ty(&self, ty: &Type) -> TokenStream {
        self.ty_with(ty, &|_| None)
    }

    /// `instead` may spell any part of the type in its own way.
    pub fn ty_with(
        &self,
        ty: &Type,
        instead: &dyn Fn(&Type) -> Option<TokenStream>,
    ) -> TokenStream {
        if let Some(tokens) = instead(ty) {
            return tokens;
        }
        let wrap = |open: TokenStream, inner| {
            let inner = self.ty_with(inner, instead);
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
            Type::K8s(path) => self.k8s(path),
            Type::Replaced(rust) => parsed(rust),
            Type::Local(local) => self.local(&local.name),
            Type::Own => quote!(Self),
            Type::Boxed(inner) => wrap(quote!(Box<), inner),
            Type::Nullable(inner) => wrap(quote!(Option<), inner),
            Type::List(inner) => wrap(quote!(Vec<), inner),
            Type::Map(inner) => {
                let map = self.map();
                wrap(quote!(#map<String,), inner)
            }
        }
    }

    pub fn local(&self, name: &str) -> TokenStream {
        let name = ident(name);
        match self.is_face {
            false => quote!(#name),
            true => quote!(plain::#name),
        }
    }

    pub fn field(&self, field: &Field) -> TokenStream {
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

//! A kind's module of plain types.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use super::tokens::{ident, renamed};
use super::ty::Scope;
use super::{docs, enums, resource, structs};
use crate::model::{Home, Item, Kind, Model};

pub(super) const EMITTER: Emitter = Emitter {
    kind: generate,
    exports: |kind| &kind.exports.types,
};

fn generate(kind: &Kind, _: &Model) -> TokenStream {
    let shared = kind.items.iter().filter_map(|item| match item {
        Item::Shared { local, home } => Some(import(kind, home, &home.local.name, &local.name)),
        _ => None,
    });
    let root = resource::generate(kind);
    let own = kind.items.iter().map(|item| match item {
        Item::Struct(nested) => structs::generate(nested, None),
        Item::Enum(nested) => enums::generate(nested),
        Item::Alias { name, ty, .. } => {
            let docs = docs::line(&format!("The type of `{}`.", name.to_lowercase()));
            let (name, ty) = (ident(name), Scope::Types.ty(ty));
            quote!(#docs pub type #name = #ty;)
        }
        Item::Shared { .. } => quote!(),
    });
    quote!(use super::super::super::support; #(#shared)* #root #(#own)*)
}

/// Brings in `name` from the module in which a shared type is defined, in any face.
pub(super) fn import(kind: &Kind, home: &Home, name: &str, alias: &str) -> TokenStream {
    let (version, module) = (ident(&home.version_module), ident(&home.kind_module));
    let path = match (
        home.version_module == kind.version_module,
        home.kind_module == kind.module,
    ) {
        (true, true) => quote!(self),
        (true, false) => quote!(super::#module),
        (false, _) => quote!(super::super::#version::#module),
    };
    let name = renamed(name, alias);
    quote!(pub use #path::#name;)
}

/// Makes `plain` and `support` known in a face's module for the kind, and passes on its types.
pub(super) fn face_imports(kind: &Kind) -> TokenStream {
    let path = [&kind.group_module, &kind.version_module, &kind.module].map(|name| ident(name));
    quote! {
        use super::super::super::super::support;
        use super::super::super::super #(::#path)* as plain;
        pub use self::plain::*;
    }
}

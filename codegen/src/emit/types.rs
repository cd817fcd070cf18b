//! A kind's module of plain types.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use super::scope::Scope;
use super::tokens::{ident, renamed};
use super::{docs, enums, resource, structs};
use crate::model::{Group, Home, Item, Kind, Model, Version};

pub(super) const EMITTER: Emitter = Emitter {
    kind: generate,
    exports: |kind| &kind.exports.types,
    in_group: |_| {
        quote!(
            use super::support as _support;
        )
    },
    in_version: |group, _| {
        let definitions = (!group.definitions.is_empty()).then(|| {
            quote!(
                use super::_definitions;
            )
        });
        quote!(#definitions use super::_support;)
    },
};

fn generate(kind: &Kind, model: &Model) -> TokenStream {
    let scope = &Scope::plain(kind, model);
    let shared = kind.items.iter().filter_map(|item| match item {
        Item::Shared { local, home } => Some(import(kind, home, &home.local.name, &local.name)),
        _ => None,
    });
    let root = resource::generate(kind, scope);
    let own = kind.items.iter().map(|item| match item {
        Item::Struct(nested) => structs::generate(nested, None, scope),
        Item::Enum(nested) => enums::generate(nested, model),
        Item::Alias { name, ty, .. } => {
            let docs = docs::filler(model, || format!("The type of `{}`.", name.to_lowercase()));
            let (name, ty) = (ident(name), scope.ty(ty));
            quote!(#docs pub type #name = #ty;)
        }
        Item::Shared { .. } => quote!(),
    });
    let items = quote!(#(#shared)* #root #(#own)*);
    let imports = scope.imports();
    quote!(#imports use super::_support as support; #items)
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
    let module = ident(&kind.module);
    quote! {
        use super::_plain::#module as plain;
        use super::_support as support;
        pub use self::plain::*;
    }
}

/// What a face's module for a group hands down.
pub(super) fn face_group_imports(group: &Group) -> TokenStream {
    let module = ident(&group.module);
    quote! {
        use super::super::#module as _plain;
        use super::super::#module::_definitions;
        use super::super::support as _support;
    }
}

/// The same for a version.
pub(super) fn face_version_imports(_: &Group, version: &Version) -> TokenStream {
    let module = ident(&version.module);
    quote! {
        use super::_plain::#module as _plain;
        use super::{_definitions, _support};
    }
}

//! A kind's module of plain types.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use super::module::format;
use super::scope::Scope;
use super::tokens::{ident, renamed};
use super::{companions, docs, enums, resource, structs};
use crate::model::{Group, Imports, Item, Kind, Local, Model, Module, Version};
use crate::parallel;

pub(super) const EMITTER: Emitter = Emitter {
    kind: |kind, model| module(&kind.module, &kind.items, &kind.imports, Some(kind), model),
    shared: Some(|shared, model| {
        module(&shared.module, &shared.items, &shared.imports, None, model)
    }),
    holds_definitions: true,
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

/// A kind's module or, without a kind, the module `shared`.
fn module(
    name: &str,
    items: &[Item],
    imports: &Imports,
    kind: Option<&Kind>,
    model: &Model,
) -> String {
    let scope = &Scope::plain(imports, model);
    // One module may have most of a project's types.
    let own = parallel::map(items, |item| format(definition(item, scope)));
    let root = kind.map(|kind| resource::generate(kind, scope));
    let OtherNames { shown, superseded } = other_names(items, kind, |local| vec![&local.name]);
    let companions = companions::generate(name, items, kind, imports, model);
    let imports = scope.imports();
    let start = format(quote!(#imports use super::_support as support; #shown #root));
    let end = format(quote!(#superseded #companions));
    let parts = [start].into_iter().chain(own).chain([end]);
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join("\n")
}

fn definition(item: &Item, scope: &Scope) -> TokenStream {
    let model = scope.model;
    match item {
        Item::Struct(nested) => structs::generate(nested, None, scope),
        Item::Enum(nested) => enums::generate(nested, model),
        Item::Alias {
            name,
            ty,
            is_superseded,
            ..
        } => {
            let docs = alias_docs("type", name, *is_superseded, model);
            let (name, ty) = (ident(name), scope.ty(ty));
            quote!(#docs pub type #name = #ty;)
        }
        Item::Renamed { .. } => quote!(),
    }
}

/// `what` is "type", "wrapper" or "patch".
pub(super) fn alias_docs(
    what: &str,
    name: &str,
    is_superseded: bool,
    model: &Model,
) -> TokenStream {
    if is_superseded {
        return quote!(#[doc(hidden)]);
    }
    let docs = docs::filler(model, || {
        format!("The {what} of `{}`.", name.to_lowercase())
    });
    quote!(#docs)
}

/// The `pub use` of each type that has another name, or another module, than its definition.
#[derive(Default)]
pub(super) struct OtherNames {
    pub shown: TokenStream,
    /// These go to the end of the module, and stay out of its docs.
    pub superseded: TokenStream,
}

/// `pick` gives a type's names in the face.
pub(super) fn other_names(
    items: &[Item],
    kind: Option<&Kind>,
    pick: fn(&Local) -> Vec<&String>,
) -> OtherNames {
    let mut names = OtherNames::default();
    for item in items {
        let Item::Renamed {
            local,
            home,
            is_superseded,
        } = item
        else {
            continue;
        };
        let path = path_to(&home.module, kind);
        for (name, alias) in pick(&home.local).into_iter().zip(pick(local)) {
            let name = renamed(name, alias);
            match is_superseded {
                true => names
                    .superseded
                    .extend(quote!(#[doc(hidden)] pub use #path::#name;)),
                false => names.shown.extend(quote!(pub use #path::#name;)),
            }
        }
    }
    names
}

fn path_to(module: &Module, from: Option<&Kind>) -> TokenStream {
    match (module, from) {
        (Module::Kind { version, kind }, Some(from)) if *version != from.version_module => {
            let (version, kind) = (ident(version), ident(kind));
            quote!(super::super::#version::#kind)
        }
        (Module::Shared(name), Some(_)) => {
            let name = ident(name);
            quote!(super::super::#name)
        }
        _ => quote!(self),
    }
}

/// Makes `plain` and `support` known in a face's module, and passes on its types.
pub(super) fn face_imports(module: &str) -> TokenStream {
    let module = ident(module);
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

/// The imports that a version's module needs in a face.
pub(super) fn face_version_imports(_: &Group, version: &Version) -> TokenStream {
    let module = ident(&version.module);
    quote! {
        use super::_plain::#module as _plain;
        use super::{_definitions, _support};
    }
}

/// For a face that has its own module `k8s`, for the reused types.
pub(super) fn group_imports_with_k8s(group: &Group) -> TokenStream {
    let imports = face_group_imports(group);
    quote!(#imports use super::k8s as _k8s;)
}

pub(super) fn version_imports_with_k8s(group: &Group, version: &Version) -> TokenStream {
    let imports = face_version_imports(group, version);
    quote!(#imports use super::_k8s;)
}

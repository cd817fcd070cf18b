//! The modules inside a kind's, such as `choice` and `required`. A type in one has the name of the
//! struct that it belongs to, so it can never take a name that a CRD comes to need.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::tokens::{ident, renamed};
use super::{choices, required};
use crate::model::{Imports, Item, Kind, Model, Module, REQUIRED_MODULE, Struct};
use crate::sorting;

/// `parent` is the name of the module that has `items`.
pub(super) fn generate(
    parent: &str,
    items: &[Item],
    kind: Option<&Kind>,
    imports: &Imports,
    model: &Model,
) -> TokenStream {
    let nested = items
        .iter()
        .filter_map(Item::as_struct)
        .map(|item| (item, None));
    let structs = Vec::from_iter(kind.map(|own| (&own.root, kind)).into_iter().chain(nested));
    let mut names: BTreeSet<_> =
        sorting::ordered(structs.iter().flat_map(|(item, _)| modules(item)));
    for item in items {
        if let Item::Renamed { local, .. } = item {
            names.extend(local.companions.iter().map(String::as_str));
        }
    }
    let module = |name: &str| {
        let scope = &Scope::face(imports, model);
        let own = structs.iter().filter_map(|(item, kind)| match name {
            REQUIRED_MODULE => item
                .has_builder
                .then(|| required::definition(item, *kind, scope)),
            _ => (item.choices.iter().find(|choice| choice.name == name))
                .map(|choice| choices::definition(item, choice, scope)),
        });
        let others = items.iter().filter_map(|item| other_name(item, name, kind));
        let items = quote!(#(#others)* #(#own)*);
        let docs = match name {
            REQUIRED_MODULE => {
                " Structs of only the required fields, to build a value by their names."
            }
            _ => " Enums that tell which of a struct's alternative fields is set.",
        };
        let (imports, name, parent) = (scope.imports(), ident(name), ident(parent));
        quote! {
            #[doc = #docs]
            pub mod #name {
                #imports
                use super::super::#parent as plain;
                use super::support;
                #items
            }
        }
    };
    names.into_iter().map(module).collect()
}

fn modules(item: &Struct) -> impl Iterator<Item = &str> {
    let choices = item.choices.iter().map(|choice| &*choice.name);
    choices.chain(item.has_builder.then_some(REQUIRED_MODULE))
}

fn other_name(item: &Item, module: &str, from: Option<&Kind>) -> Option<TokenStream> {
    let Item::Renamed {
        local,
        home,
        is_superseded,
    } = item
    else {
        return None;
    };
    local.companions.iter().find(|own| *own == module)?;
    let module = ident(module);
    let path = match &home.module {
        Module::Kind { version, kind } => {
            let (version, kind) = (ident(version), ident(kind));
            quote!(super::super::super::#version::#kind::#module)
        }
        Module::Shared(name) if from.is_some() => {
            let name = ident(name);
            quote!(super::super::super::#name::#module)
        }
        Module::Shared(_) => quote!(self),
    };
    let (name, hidden) = (
        renamed(&home.local.name, &local.name),
        is_superseded.then(|| quote!(#[doc(hidden)])),
    );
    Some(quote!(#hidden pub use #path::#name;))
}

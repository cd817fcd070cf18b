//! The Pulumi face: `Args` and `Output` wrappers for each struct, and a resource for each kind.

mod args;
mod output;
mod paths;
mod resource;

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use self::paths::Paths;
use super::emitter::Emitter;
use super::module::format;
use super::scope::Scope;
use super::tokens::ident;
use super::{Module, types};
use crate::model::{Imports, Item, Kind, Model, Struct};

pub(super) const EMITTER: Emitter = Emitter {
    kind: |kind, model| module(&kind.module, &kind.items, &kind.imports, Some(kind), model),
    shared: Some(|shared, model| {
        module(&shared.module, &shared.items, &shared.imports, None, model)
    }),
    holds_definitions: false,
    exports: |kind| &kind.exports.pulumi,
    in_group: types::group_imports_with_k8s,
    in_version: types::version_imports_with_k8s,
};

pub(super) fn generate(model: &Model, mut children: Vec<Module>) -> Module {
    children.push(reused(model));
    let items = quote! {
        pub use self::k8s::meta_v1::{ObjectMetaArgs, ObjectMetaOutput};
        impl crd2rs_runtime::pulumi::glue::TakesInteger for super::support::IntOrString {}
        impl crd2rs_runtime::pulumi::glue::TakesText for super::support::IntOrString {}
        impl crd2rs_runtime::pulumi::glue::TakesText for super::support::Timestamp {}
    };
    Module::public(
        "pulumi",
        "Pulumi resources, with their `Args` and `Output` wrappers.",
        items,
    )
    .with_children(children)
}

/// A kind's module or, without a kind, the module `shared`.
fn module(
    name: &str,
    items: &[Item],
    imports: &Imports,
    kind: Option<&Kind>,
    model: &Model,
) -> String {
    let paths = Paths::new(Scope::face(imports, model), None);
    let types::OtherNames { shown, superseded } = types::other_names(items, kind, |local| {
        local
            .wrappers
            .iter()
            .flat_map(|names| [&names.args, &names.output])
            .collect()
    });
    let own = items.iter().map(|item| match item {
        Item::Struct(nested) => wrappers(nested, &paths.scope.local(&nested.name), &paths),
        Item::Alias {
            name,
            wrappers: Some(wrappers),
            ty,
            is_superseded,
        } => {
            let docs = types::alias_docs("wrapper", name, *is_superseded, model);
            let (args, output) = (ident(&wrappers.args), ident(&wrappers.output));
            let args_type = paths.args(ty).unwrap_or_else(|| paths.input(ty));
            let output_type = paths.output(ty);
            quote!(#docs pub type #args = #args_type; #docs pub type #output = #output_type;)
        }
        Item::Enum(_) | Item::Renamed { .. } | Item::Alias { .. } => quote!(),
    });
    let (imports, resource) = (
        types::face_imports(name),
        kind.map(|kind| resource::generate(kind, &paths)),
    );
    let items = quote!(#shown #resource #(#own)* #superseded);
    let types = paths.imports();
    format(quote!(#types #imports #items))
}

fn wrappers(item: &Struct, plain: &TokenStream, paths: &Paths) -> TokenStream {
    let summary = format!("The inputs of a `{}`.", item.name);
    let args = args::generate(
        &item.wrappers.args,
        &summary,
        args::Parts::of(item),
        plain,
        paths,
    );
    let output = output::generate(item, plain, paths);
    quote!(#args #output)
}

/// Wrappers for k8s-openapi's structs, so that an `Output` can go into a toleration too.
fn reused(model: &Model) -> Module {
    let mut modules = BTreeMap::<&str, Vec<_>>::new();
    for reused in &model.reused {
        if let Some(item) = &reused.lasting {
            let types = modules.entry(&reused.module).or_default();
            types.push((item, reused.shape.path));
        }
    }
    let module = |(name, types): (&str, Vec<(&Struct, &'static str)>)| {
        let paths = Paths::new(Scope::face(&model.reused_imports, model), Some(name));
        let items: TokenStream = (types.into_iter())
            .map(|(item, path)| wrappers(item, &paths.scope.k8s(path), &paths))
            .collect();
        let summary = format!("Wrappers for the types of `{}`.", name.replace('_', "/"));
        let imports = paths.imports();
        Module::public(name, &summary, quote!(#imports #items))
    };
    Module::public(
        "k8s",
        "Wrappers for the Kubernetes types that the kinds hold.",
        quote!(),
    )
    .with_children(modules.into_iter().map(module).collect())
}

//! The patch face: a twin of each struct, in which every field is optional.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use super::layout::{self, Entry};
use super::module::format;
use super::scope::Scope;
use super::tokens::ident;
use super::{Module, conditions, definitions, docs, resource, types, unknown_fields};
use crate::model::{
    Field, Holding, Imports, Item, Kind, Model, PATCH_LIST, Presence, Reused, Struct, Type,
};
use crate::target::OBJECT_META;

pub(super) const EMITTER: Emitter = Emitter {
    kind: |kind, model| module(&kind.module, &kind.items, &kind.imports, Some(kind), model),
    shared: Some(|shared, model| {
        module(&shared.module, &shared.items, &shared.imports, None, model)
    }),
    holds_definitions: false,
    exports: |kind| &kind.exports.patch,
    in_group: types::group_imports_with_k8s,
    in_version: types::version_imports_with_k8s,
};

pub(super) fn generate(model: &Model, mut children: Vec<Module>) -> Module {
    children.push(reused(model));
    let summary = "Patch types, in which every field is optional and only what was set is written.";
    let items = quote!(
        pub use super::support::patch::{AnyVersion, Error, Field, Live};
    );
    Module::public("patch", summary, items).with_children(children)
}

/// A kind's module or, without a kind, the module `shared`.
fn module(
    name: &str,
    items: &[Item],
    imports: &Imports,
    kind: Option<&Kind>,
    model: &Model,
) -> String {
    let scope = &Scope::face(imports, model);
    let types::OtherNames { shown, superseded } = types::other_names(items, kind, |local| {
        Vec::from_iter(local.wrappers.iter().map(|names| &names.patch))
    });
    let own = items.iter().map(|item| match item {
        Item::Struct(nested) => twin(nested, &scope.local(&nested.name), None, scope),
        Item::Alias {
            name,
            wrappers: Some(names),
            ty,
            is_superseded,
        } => {
            let docs = types::alias_docs("patch", name, *is_superseded, model);
            let (name, ty) = (ident(&names.patch), patched(ty, scope));
            quote!(#docs pub type #name = #ty;)
        }
        Item::Enum(_) | Item::Renamed { .. } | Item::Alias { .. } => quote!(),
    });
    let root = kind.map(|kind| root(kind, scope));
    let items = quote!(#shown #root #(#own)* #superseded);
    let (imports, name) = (scope.imports(), ident(name));
    format(quote! {
        #imports
        use self::support::patch::Field;
        use super::_plain::#name as plain;
        use super::{_k8s as k8s, _support as support};
        #items
    })
}

/// k8s-openapi's structs have required fields, and no way to say `null`.
fn reused(model: &Model) -> Module {
    let mut modules = BTreeMap::<&str, Vec<_>>::new();
    for reused in &model.reused {
        if let Some(item) = reused_struct(reused) {
            modules
                .entry(&reused.module)
                .or_default()
                .push((item, reused.shape.path));
        }
    }
    let module = |(name, types): (&str, Vec<(&Struct, &'static str)>)| {
        let scope = &Scope::face(&model.reused_imports, model);
        let twins = types
            .into_iter()
            .map(|(item, path)| twin(item, &scope.k8s(path), None, scope));
        let (items, imports) = (TokenStream::from_iter(twins), scope.imports());
        let summary = format!("Patches of the types of `{}`.", name.replace('_', "/"));
        let items = quote! {
            #imports
            use self::support::patch::Field;
            use super::super::k8s;
            use super::super::super::support;
            #items
        };
        Module::public(name, &summary, items)
    };
    Module::public(
        "k8s",
        "Patches of the Kubernetes types that the kinds hold.",
        quote!(),
    )
    .with_children(modules.into_iter().map(module).collect())
}

/// `None` for a type that a patch holds as it is.
fn reused_struct(reused: &Reused) -> Option<&Struct> {
    reused
        .lasting
        .as_ref()
        .filter(|_| reused.shape.path != OBJECT_META)
}

fn root(kind: &Kind, scope: &Scope) -> TokenStream {
    let (name, plain) = (
        ident(&kind.root.wrappers.patch),
        scope.local(&kind.root.name),
    );
    let twin = twin(&kind.root, &plain, Some(kind), scope);
    let (metadata, list) = (ident(&kind.root.fields[0].ident), ident(PATCH_LIST));
    let (json, in_namespace) = (
        definitions::json(kind, quote!(super)),
        resource::in_namespace(kind),
    );
    let status = kind.status_subresource.then(|| {
        quote! {
            /// What `manager` has applied to the status subresource, in the way of `extract`.
            #[inline]
            pub fn extract_status(live: &impl support::patch::Live<Self>, manager: &str) -> Result<Self, support::patch::Error> {
                support::patch::extract(&live.source(), manager, "status")
            }
        }
    });
    let more = (status.is_some() || in_namespace.is_some())
        .then(|| quote!(impl #name { #in_namespace #status }));
    let setters = resource::metadata_setters(kind, &name);
    let list_docs = docs::line(&format!(
        "A list of `{}` objects, read as patches.",
        kind.name
    ));
    let (first, unknown) = (
        first_version(kind, scope.model),
        ident(&kind.unknown_fields),
    );
    let impls = unknown_fields::impls(kind, &name, &plain);
    quote! {
        #twin
        #impls
        #more
        #setters
        support::patch::root!(#name, #plain, #first, #metadata, #unknown, #json);

        #list_docs
        pub type #list = k8s_openapi::List<#name>;
    }
}

/// The patch of the kind's first version, from the module of any version's.
fn first_version(kind: &Kind, model: &Model) -> TokenStream {
    let group = model
        .groups
        .iter()
        .filter(|group| group.module == kind.group_module);
    let first = group
        .flat_map(|group| group.kinds())
        .find(|other| other.name == kind.name);
    let first = first.unwrap_or(kind);
    let path = [
        &first.version_module,
        &first.module,
        &first.root.wrappers.patch,
    ]
    .map(|name| ident(name));
    quote!(super::super #(::#path)*)
}

/// `kind` is given for a root.
fn twin(item: &Struct, plain: &TokenStream, kind: Option<&Kind>, scope: &Scope) -> TokenStream {
    let name = ident(&item.wrappers.patch);
    let docs = docs::line(&format!("A part of a `{}`.", item.name));
    let fields = item.all_fields().map(|field| {
        let (docs, name, ty) = (
            docs::of_field(field, scope.model),
            ident(&field.ident),
            held(field, scope),
        );
        match field.presence {
            Presence::Implied => quote!(#docs pub #name: #ty,),
            _ => quote!(#docs pub #name: Field<#ty>,),
        }
    });
    let new = kind.is_none().then(|| {
        quote! {
            /// A patch that sets nothing.
            #[inline]
            pub fn new() -> Self { Self::default() }
        }
    });
    let setters = item.all_fields().filter_map(|field| setter(field, scope));
    let methods = TokenStream::from_iter(new.into_iter().chain(setters));
    let methods = (!methods.is_empty()).then(|| quote!(impl #name { #methods }));

    let entries = layout::fields(&Vec::from_iter(item.fields.iter().map(entry)));
    let rest = item.rest.as_ref().map(|rest| layout::rest(&entry(rest)));
    let header = kind.map(|kind| layout::resource(&kind.api_version, &kind.name));
    let conditions = conditions::generate(item, &name, |ty| patched(ty, scope));
    let holdings = item.holdings.iter().map(|holding| match holding {
        Holding::Alone => quote!(Alone),
        Holding::InList => quote!(InList),
        Holding::InMap => quote!(InMap),
    });
    let (debug, of_plain) = (
        kind.is_none().then(|| quote!(Debug,)),
        kind.is_none().then(|| quote!(=> #plain as #(#holdings)*)),
    );
    let unknown = kind.map(|kind| unknown_fields::field(kind, None));
    let clause = kind.map(unknown_fields::clause);
    quote! {
        #docs
        #[derive(Clone, #debug PartialEq)]
        pub struct #name { #(#fields)* #unknown }

        #methods
        #conditions
        support::patch::twin! { #name #of_plain #entries #rest #header #clause }
    }
}

fn entry(field: &Field) -> Entry<'_> {
    Entry {
        required: false,
        is_option: false,
        required_names: &[],
        via: matches!(field.ty.leaf(), Type::Replaced(_)).then_some("patch"),
        ..Entry::new(field, &field.ident)
    }
}

fn setter(field: &Field, scope: &Scope) -> Option<TokenStream> {
    let (name, setter) = (ident(&field.ident), ident(field.setter.as_ref()?));
    let mut parameter = patched(field.ty.non_null(), scope);
    let mut value = match field.ty.non_null() {
        Type::String | Type::Timestamp | Type::IntOrString => {
            parameter = quote!(impl Into<#parameter>);
            quote!(value.into())
        }
        _ if removable(field).is_some() => quote!(support::patch::entries(value)),
        _ if matches!(field.ty, Type::Boxed(_)) => quote!(Box::new(value)),
        _ => quote!(value),
    };
    if field.presence != Presence::Implied {
        value = quote!(Field::Value(#value));
    }
    let docs = docs::of_setter(field, scope.model);
    Some(
        quote!(#docs #[inline] pub fn #setter(mut self, value: #parameter) -> Self { self.#name = #value; self }),
    )
}

/// A field's type in a patch, without its `Field`, which also stands for `nullable`.
fn held(field: &Field, scope: &Scope) -> TokenStream {
    match (removable(field), &field.ty) {
        (Some(value), _) => {
            let (map, value) = (scope.map(), patched(value, scope));
            quote!(#map<String, Option<#value>>)
        }
        (None, Type::Nullable(inner)) => patched(inner, scope),
        (None, ty) => patched(ty, scope),
    }
}

/// The type of a map's values, if it needs an `Option` for the `null` that removes an entry.
fn removable(field: &Field) -> Option<&Type> {
    match field.ty.non_null() {
        Type::Map(value) if !matches!(**value, Type::Json | Type::Nullable(_)) => Some(value),
        _ => None,
    }
}

/// The type with a patch in place of the struct in it.
fn patched(ty: &Type, scope: &Scope) -> TokenStream {
    scope.ty_with(ty, &|leaf| match leaf {
        Type::Local(local) => {
            let name = ident(&local.wrappers.as_ref()?.patch);
            Some(quote!(#name))
        }
        Type::K8s(path) => {
            let reused = scope.model.reused(path)?;
            let (module, name) = (
                ident(&reused.module),
                ident(&reused_struct(reused)?.wrappers.patch),
            );
            Some(quote!(k8s::#module::#name))
        }
        _ => None,
    })
}

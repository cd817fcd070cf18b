//! The `support` module: hand-written code that every output carries, so that plain types need no
//! runtime crate, and the wire layouts of the k8s-openapi types in use.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::layout::{self, Entry};
use super::module::Module;
use super::scope::k8s_path;
use crate::Face;
use crate::model::{Model, Struct, Type};
use crate::target::{self, Presence, Shape, Target, Times};

const FILES: [(&str, &str); 11] = [
    ("int_or_string", include_str!("support/int_or_string.rs")),
    ("kept", include_str!("support/kept.rs")),
    ("layout", include_str!("support/layout.rs")),
    ("macros", include_str!("support/macros.rs")),
    ("place", include_str!("support/place.rs")),
    ("presence", include_str!("support/presence.rs")),
    ("reader", include_str!("support/reader.rs")),
    ("scalar", include_str!("support/scalar.rs")),
    ("timestamp", include_str!("support/timestamp.rs")),
    ("wire", include_str!("support/wire.rs")),
    ("writer", include_str!("support/writer.rs")),
];

/// `of_faces` are the modules that only a face needs.
pub(super) fn generate(model: &Model, of_faces: Option<Module>) -> Module {
    let mut children = Vec::from(FILES.map(|(name, code)| Module::verbatim(name, code)));
    let instant = match model.target.table.times {
        Times::Chrono => include_str!("support/instant/chrono.rs"),
        Times::Jiff => include_str!("support/instant/jiff.rs"),
    };
    children.push(Module::verbatim("instant", instant));
    children.push(Module::private("k8s", reused(model)));
    children.extend(of_faces);
    let mut on_demand = quote!();
    let mut fields = model.structs().flat_map(Struct::all_fields);
    if fields.any(|field| matches!(field.ty.leaf(), Type::Replaced(_))) {
        children.push(Module::verbatim(
            "replaced",
            include_str!("support/replaced.rs"),
        ));
        on_demand.extend(quote!(
            pub(crate) use self::replaced::{bare, optional, optional_nullable};
        ));
    }
    if model.structs().any(|item| !item.conversions.is_empty()) {
        children.push(Module::verbatim(
            "convert",
            include_str!("support/convert.rs"),
        ));
        on_demand.extend(quote!(
            pub use self::convert::ConversionError;
            pub(crate) use self::convert::{from_k8s, to_k8s, try_from_k8s, try_to_k8s};
        ));
    }
    if model.has_json_schema() {
        children.push(json_schema(model.target.table.schemars));
        on_demand.extend(quote!(
            pub(crate) use self::json_schema::*;
        ));
    }
    if model.kinds().any(|kind| !kind.metadata_setters.is_empty()) {
        children.push(Module::verbatim("metadata", include_str!("support/metadata.rs")).in_crate());
        on_demand.extend(quote!(
            pub(crate) use self::metadata::metadata_setters;
        ));
    }
    if model.structs().any(|item| item.conditions.is_some()) || model.faces.contains(&Face::Patch) {
        children
            .push(Module::verbatim("conditions", include_str!("support/conditions.rs")).in_crate());
        on_demand.extend(quote!(
            pub(crate) use self::conditions::condition_methods;
        ));
    }
    if model.structs().any(|item| !item.choices.is_empty()) {
        children.push(Module::verbatim(
            "choice",
            include_str!("support/choice.rs"),
        ));
        on_demand.extend(quote!(
            pub(crate) use self::choice::only;
        ));
    }
    let items = quote! {
        #on_demand
        pub use self::int_or_string::IntOrString;
        pub use self::timestamp::Timestamp;
        pub(crate) use self::macros::{blank, is_given, json_newtype, kept_names, object, rest_slot, serde_entries, string_enum};
        pub(crate) use self::layout::{Kept, Layout};
        pub(crate) use self::reader::{read, read_default};
        pub(crate) use self::presence::{Empty, Nullable, Optional};
        pub(crate) use self::wire::{Enum, Fields, Object, Slot, View, Wire};
        pub(crate) use self::wire::{Wire as Implied, Wire as Required};
        pub(crate) use self::writer::write;
        use super::support;
        serde_entries!(IntOrString);
        serde_entries!(Timestamp);
    };
    Module::public("support", "The types that generated fields use.", items).with_children(children)
}

fn json_schema(schemars: &str) -> Module {
    let release = match schemars {
        "0.8" => include_str!("support/json_schema/schemars_0_8.rs"),
        _ => include_str!("support/json_schema/schemars_1.rs"),
    };
    let files = [
        ("join", include_str!("support/json_schema/join.rs")),
        ("release", release),
        (
            "structural",
            include_str!("support/json_schema/structural.rs"),
        ),
    ];
    Module::verbatim("json_schema", include_str!("support/json_schema/mod.rs")).with_children(
        files
            .map(|(name, code)| Module::verbatim(name, code))
            .into(),
    )
}

/// k8s-openapi's own serde code is generic and large, so its structs are read like ours.
fn reused(model: &Model) -> TokenStream {
    let refusals = refusals(&model.target);
    let structs = model
        .reused
        .iter()
        .filter(|reused| reused.shape.form != target::Form::Opaque);
    let layouts = structs.map(|reused| layouts(reused.shape, &model.target));
    quote!(use super::super::support; #refusals #(#layouts)*)
}

/// Stops a build for a Kubernetes version in which the reused types could lose data.
fn refusals(Target { table, versions }: &Target) -> TokenStream {
    let (oldest, newest) = versions.clone().into_inner();
    let has_newer = newest < *table.versions.end();
    let which = if has_newer { "only" } else { "or later" };
    let message = format!("these types were generated for Kubernetes 1.{oldest} {which}");
    let gates = [
        (oldest > *table.versions.start()).then(|| format_ident!("k8s_if_le_1_{}", oldest - 1)),
        has_newer.then(|| format_ident!("k8s_if_ge_1_{}", newest + 1)),
    ];
    let gates = gates.into_iter().flatten();
    quote!(#(k8s_openapi::#gates! { compile_error!(#message); })*)
}

/// One layout for each run of Kubernetes versions in which the struct stays the same.
fn layouts(shape: &Shape, target: &Target) -> TokenStream {
    let kubernetes = &target.versions;
    let entries = |minor: u32| {
        let entry = |field: &target::Field| {
            // Like Go, k8s-openapi reads a missing field as empty wherever there is such a value.
            let has_empty = |shape: &Shape| shape.has_default_in(&(minor..=minor));
            let is_bare = matches!(field.ty, target::Type::Named(_));
            let required = field.presence == Presence::Required
                && is_bare
                && !target.table.inside(&field.ty).is_some_and(has_empty);
            Entry {
                ident: field.ident,
                wire: field.wire,
                required,
                is_option: field.presence == Presence::Optional,
                omits_empty: field.presence == Presence::Empty,
                required_names: &[],
                via: None,
            }
        };
        shape.fields_in(minor).map(entry).collect::<Vec<_>>()
    };
    let minors: Vec<_> = kubernetes
        .clone()
        .filter(|minor| shape.versions.contains(minor))
        .collect();
    let run = |run: &[u32]| {
        let (ty, entries) = (k8s_path(shape.path), entries(run[0]));
        let mut tokens = match shape.form {
            target::Form::Json => quote!(support::json_newtype!(#ty);),
            target::Form::Kind { api_version } => {
                layout::object(&ty, &entries, &layout::resource(api_version, shape.name()))
            }
            _ => layout::object(&ty, &entries, &quote!()),
        };
        let ends = [
            ("ge", run[0], kubernetes.start()),
            ("le", run[run.len() - 1], kubernetes.end()),
        ];
        for (comparison, minor, _) in ends.into_iter().filter(|(_, minor, end)| minor != *end) {
            let gate = format_ident!("k8s_if_{comparison}_1_{minor}");
            tokens = quote!(k8s_openapi::#gate! { #tokens });
        }
        tokens
    };
    minors
        .chunk_by(|a, b| entries(*a) == entries(*b))
        .map(run)
        .collect()
}

//! The `support` module: hand-written code that every output carries, so that plain types need no
//! runtime crate, and the wire layouts of the k8s-openapi types in use.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::layout::{self, Entry};
use super::module::Module;
use super::scope::k8s_path;
use crate::model::{Model, Struct, Type};
use crate::target::{self, Presence, Shape, TABLE, Versions};

const FILES: [(&str, &str); 8] = [
    ("int_or_string", include_str!("support/int_or_string.rs")),
    ("macros", include_str!("support/macros.rs")),
    ("place", include_str!("support/place.rs")),
    ("reader", include_str!("support/reader.rs")),
    ("scalar", include_str!("support/scalar.rs")),
    ("timestamp", include_str!("support/timestamp.rs")),
    ("wire", include_str!("support/wire.rs")),
    ("writer", include_str!("support/writer.rs")),
];

pub(super) fn generate(model: &Model) -> Module {
    let mut children = Vec::from(FILES.map(|(name, code)| Module::verbatim(name, code)));
    children.push(Module::private("k8s", reused(model)));
    let mut on_demand = quote!();
    let fields = || model.structs().flat_map(Struct::all_fields);
    if fields().any(|field| !field.required_names.is_empty()) {
        let code = include_str!("support/required_names.rs");
        children.push(Module::verbatim("required_names", code));
    }
    if fields().any(|field| matches!(field.ty.leaf(), Type::Replaced(_))) {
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
        children.push(Module::verbatim(
            "json_schema",
            include_str!("support/json_schema.rs"),
        ));
        on_demand.extend(quote!(
            pub(crate) use self::json_schema::with_header;
        ));
    }
    let items = quote! {
        #on_demand
        pub use self::int_or_string::IntOrString;
        pub use self::timestamp::Timestamp;
        pub(crate) use self::macros::{blank, is_given, json_newtype, object, rest_slot, serde_entries, string_enum};
        pub(crate) use self::reader::{read, read_default};
        pub(crate) use self::wire::{Enum, Layout, Object, Presence, Slot, View, Wire};
        pub(crate) use self::writer::write;
        use super::support;
        serde_entries!(IntOrString);
        serde_entries!(Timestamp);
    };
    Module::public("support", "The types that generated fields use.", items).with_children(children)
}

/// k8s-openapi's own serde code is generic and large, so its structs are read like ours.
fn reused(model: &Model) -> TokenStream {
    let oldest = *model.kubernetes.start();
    let too_old = (oldest > *TABLE.versions.start()).then(|| {
        let message = format!("these types were generated for Kubernetes 1.{oldest} or later");
        let gate = format_ident!("k8s_if_le_1_{}", oldest - 1);
        quote!(k8s_openapi::#gate! { compile_error!(#message); })
    });
    let structs = model
        .reused
        .iter()
        .filter(|reused| reused.shape.form != target::Form::Opaque);
    let layouts = structs.map(|reused| layouts(reused.shape, &model.kubernetes));
    quote!(use super::super::support; #too_old #(#layouts)*)
}

/// One layout for each run of Kubernetes versions in which the struct stays the same.
fn layouts(shape: &Shape, kubernetes: &Versions) -> TokenStream {
    let entries = |minor: u32| {
        let entry = |field: &target::Field| {
            // Like Go, k8s-openapi reads a missing field as empty wherever there is such a value.
            let has_empty = |shape: &Shape| shape.has_default_in(&(minor..=minor));
            let is_bare = matches!(field.ty, target::Type::Named(_));
            let required = field.presence == Presence::Required
                && is_bare
                && !field.ty.shape().is_some_and(has_empty);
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

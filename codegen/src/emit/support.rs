//! The `support` module: hand-written code that every output carries, so that plain types need no
//! runtime crate, and the wire layouts of the k8s-openapi types in use.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::layout::{self, Entry};
use super::module::Module;
use super::scope::k8s_path;
use super::support_files::Choice;
use crate::Face;
use crate::model::{Model, Struct, Type};
use crate::target::{self, Presence, Shape, Target, Times};

/// `gate` puts the patch face's part behind that face's feature.
pub(super) fn generate(model: &Model, gate: impl FnOnce(Module) -> Module) -> Module {
    let has_patches = model.faces.contains(&Face::Patch);
    let any_struct = |is_wanted: fn(&Struct) -> bool| model.structs().any(is_wanted);
    let is_replaced = |item: &Struct| {
        item.all_fields()
            .any(|field| matches!(field.ty.leaf(), Type::Replaced(_)))
    };
    let has_conversions = any_struct(|item| !item.conversions.is_empty());
    let needs = [
        ("choice", any_struct(|item| !item.choices.is_empty())),
        (
            "conditions",
            has_patches || any_struct(|item| item.conditions.is_some()),
        ),
        ("convert", has_conversions),
        (
            "crd_text",
            model
                .groups
                .iter()
                .any(|group| !group.definitions.is_empty()),
        ),
        ("json_schema", model.has_json_schema()),
        (
            "lenient",
            has_conversions || has_patches || model.faces.contains(&Face::Pulumi),
        ),
        (
            "metadata",
            model.kinds().any(|kind| !kind.metadata_setters.is_empty()),
        ),
        // It is added below, with its gate.
        ("patch", false),
        ("replaced", any_struct(is_replaced)),
    ];
    let left_out = needs.into_iter().filter(|(_, is_needed)| !is_needed);
    let instant = match model.target.table.times {
        Times::Chrono => "instant/chrono.rs",
        Times::Jiff => "instant/jiff.rs",
    };
    let schemars = match model.target.table.schemars {
        "0.8" => "json_schema/schemars_0_8.rs",
        _ => "json_schema/schemars_1.rs",
    };
    let choice = Choice {
        left_out: &Vec::from_iter(left_out.map(|(name, _)| name)),
        variants: &[("instant", instant), ("release", schemars)],
    };
    let (body, mut children) = choice.top();
    children.push(Module::private("k8s", reused(model)));
    children.extend(has_patches.then(|| gate(choice.module("", "patch").in_crate())));
    Module::formatted("support", "The types that generated fields use.", body)
        .with_children(children)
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

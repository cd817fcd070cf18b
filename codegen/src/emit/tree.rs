//! Assembles the module tree: `face::group::version::kind`, with the plain types at the top.

use quote::quote;

use super::emitter::Emitter;
use super::tokens::{ident, renamed};
use super::{Module, definitions, patch, pulumi, support, terraform, types, validate};
use crate::Face;
use crate::model::{Export, Group, Kind, Model, Version};
use crate::parallel;

/// Whether groups and faces are Cargo features, which only a whole crate can declare.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gating {
    Features,
    None,
}

pub(crate) fn generate(model: &Model, gating: Gating) -> Module {
    let gate = |module: Module, feature: &str| match gating {
        Gating::Features => module.with_attributes(quote!(#[cfg(feature = #feature)])),
        Gating::None => module,
    };
    let groups = |emitter: &Emitter| -> Vec<Module> {
        let gated = |one: &Group| gate(group(one, emitter, model), &one.module);
        parallel::map(&model.groups, gated)
    };
    let support = || support::generate(model, |patch| gate(patch, Face::Patch.name()));
    let (mut children, support) = parallel::join(|| groups(&types::EMITTER), support);
    children.push(support);
    for face in &model.faces {
        let module = match face {
            Face::Validate => {
                let group = |group: &Group| gate(validate::group(group), &group.module);
                validate::generate(model.groups.iter().map(group).collect())
            }
            Face::Pulumi => pulumi::generate(model, groups(&pulumi::EMITTER)),
            Face::Terraform => terraform::generate(groups(&terraform::EMITTER)),
            Face::Patch => patch::generate(model, groups(&patch::EMITTER)),
        };
        let check = if face.needs_runtime() {
            REQUIRED_RUNTIME
        } else {
            ""
        };
        children.push(gate(module.starting_with(check), face.name()));
    }
    // These go on each top module, because the root may be read by `include!`, which takes none.
    let top = |child: Module| {
        let undocumented = (gating == Gating::Features).then(|| quote!(#[allow(missing_docs)]));
        child
            .with_attributes(quote!(#undocumented #[rustfmt::skip]))
            .with_preamble(ALLOWED_LINTS)
    };
    Module::verbatim("", "").with_children(children.into_iter().map(top).collect())
}

/// The runtime takes only its own number, which rises whenever a release changes its `glue`.
const REQUIRED_RUNTIME: &str = "crd2rs_runtime::glue::require_interface!(2);\n";

const ALLOWED_LINTS: &str = "\
// A program uses only some of this, and the names, the prose and the defaults are the CRDs' own.
#![allow(dead_code, unreachable_pub, unused_imports, unused_macros, clippy::pedantic)]
#![allow(clippy::approx_constant, clippy::disallowed_names, clippy::enum_variant_names)]
#![allow(clippy::doc_lazy_continuation, clippy::doc_overindented_list_items)]
#![allow(clippy::invisible_characters, clippy::module_inception, clippy::octal_escapes)]
#![allow(clippy::len_without_is_empty, clippy::new_ret_no_self, clippy::should_implement_trait)]
#![allow(clippy::too_many_arguments, clippy::type_complexity, clippy::upper_case_acronyms)]
#![allow(clippy::clone_on_copy, clippy::wrong_self_convention)]
#![allow(clippy::just_underscores_and_digits, clippy::self_named_constructors)]

";

fn group(group: &Group, emitter: &Emitter, model: &Model) -> Module {
    let versions = || parallel::map(&group.versions, |one| version(group, one, emitter, model));
    let shared = || {
        let (shared, emit) = group.shared.as_ref().zip(emitter.shared)?;
        let summary = "The types that several kinds use.";
        Some(Module::formatted(
            &shared.module,
            summary,
            emit(shared, model),
        ))
    };
    let has_definitions = emitter.holds_definitions && !group.definitions.is_empty();
    let definitions = || has_definitions.then(|| definitions::generate(group));
    let (mut children, (shared, definitions)) =
        parallel::join(versions, || parallel::join(shared, definitions));
    children.extend(shared);
    children.extend(definitions);
    let summary = format!("The API group `{}`.", group.name);
    Module::public(&group.module, &summary, (emitter.in_group)(group)).with_children(children)
}

fn version(group: &Group, version: &Version, emitter: &Emitter, model: &Model) -> Module {
    let exports = version.kinds.iter().map(|kind| {
        let module = ident(&kind.module);
        let names = (emitter.exports)(kind)
            .iter()
            .map(|Export { inner, outer }| renamed(inner, outer));
        quote!(pub use self::#module::{#(#names),*};)
    });
    let kind = |kind: &Kind| {
        let filler = (model.documents_everything).then(|| format!("The kind `{}`.", kind.name));
        Module::formatted(
            &kind.module,
            &filler.unwrap_or_default(),
            (emitter.kind)(kind, model),
        )
    };
    let kinds = parallel::map(&version.kinds, kind);
    let summary = format!("The API version `{}`.", version.kinds[0].api_version);
    let imports = (emitter.in_version)(group, version);
    Module::public(&version.module, &summary, quote!(#imports #(#exports)*)).with_children(kinds)
}

//! The CRDs themselves, as JSON, each in a file of its own. What a group's CRDs repeat stands once,
//! and `support/crd_text.rs` puts it back.

mod literal;
mod repeats;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;
use quote::quote;

use self::repeats::Factored;
use super::Module;
use super::tokens::ident;
use crate::model::{Group, Kind};

/// No version's name starts with `_`.
const MODULE: &str = "_definitions";

const FUNCTION: &str = "\
#[inline]
pub fn json() -> String {
    super::super::_support::crd_json(TEXT, super::PARTS)
}

// Each `@name` is in the `PARTS` of the module above.
static TEXT: &str = ";

pub(super) fn generate(group: &Group) -> Module {
    let documents = group.definitions.iter().map(|definition| &*definition.json);
    let Factored { documents, parts } = repeats::factor(documents);
    let files = group
        .definitions
        .iter()
        .zip(documents)
        .map(|(definition, text)| {
            let body = [FUNCTION, &literal::generate(&text), ";\n"].concat();
            Module::verbatim(&definition.module, body).in_crate()
        });
    let mut body = String::from(
        "// What the CRDs have more than once, each named after its first place.\nstatic PARTS: &[(&str, &str)] = &[\n",
    );
    for (name, text) in &parts {
        body.extend(["(\"", name, "\", ", &literal::generate(text), "),\n"]);
    }
    Module::verbatim(MODULE, body + "];\n")
        .in_crate()
        .with_children(files.collect())
}

/// The path of the function that gives a kind's CRD, through `parent`, which has or imports the group's definitions.
pub(super) fn json(kind: &Kind, parent: TokenStream) -> TokenStream {
    let (module, kind) = (ident(MODULE), ident(&kind.module));
    quote!(#parent::#module::#kind::json)
}

/// A method that gives the runtime a kind's CRD, which `json` gives.
pub(super) fn accessor(kind: &Kind, json: TokenStream) -> TokenStream {
    let declaration = declaration(kind, json);
    quote! {
        fn _definition(&self) -> &'static crd2rs_runtime::glue::Definition {
            #declaration
            &DEFINITION
        }
    }
}

/// The static `DEFINITION`.
pub(super) fn declaration(kind: &Kind, json: TokenStream) -> TokenStream {
    let Kind {
        name,
        group,
        version,
        ..
    } = kind;
    quote! {
        static DEFINITION: crd2rs_runtime::glue::Definition =
            crd2rs_runtime::glue::Definition::new(#group, #version, #name, #json);
    }
}

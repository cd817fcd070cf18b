//! The CRDs themselves, as JSON, each in a file of its own.

use proc_macro2::TokenStream;
use quote::quote;
use rayon::prelude::*;

use super::tokens::ident;
use super::{Module, json_literal};
use crate::model::{Definition, Group, Kind};

/// No version's name starts with `_`.
const MODULE: &str = "_definitions";

pub(super) fn generate(group: &Group) -> Module {
    let file = |definition: &Definition| {
        let mut body = json_literal::generate(&definition.json) + ";\n";
        body.insert_str(0, "pub static JSON: &str = ");
        Module::verbatim(&definition.module, body).in_crate()
    };
    Module::verbatim(MODULE, "")
        .in_crate()
        .with_children(group.definitions.par_iter().map(file).collect())
}

/// The path of a kind's CRD, through `parent`, which has or imports the group's definitions.
pub(super) fn json(kind: &Kind, parent: TokenStream) -> TokenStream {
    let (module, kind) = (ident(MODULE), ident(&kind.module));
    quote!(#parent::#module::#kind::JSON)
}

/// A method that gives the runtime a kind's CRD, which is at `json`.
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

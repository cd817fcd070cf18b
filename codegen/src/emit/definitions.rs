//! The CRDs themselves, as JSON, each in a file of its own.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::quote;

use super::Module;
use super::tokens::ident;
use crate::model::{Definition, Group, Kind};

/// No version's name starts with `_`.
const MODULE: &str = "_definitions";

pub(super) fn generate(group: &Group) -> Module {
    let file = |definition: &Definition| {
        let body = format!(
            "pub static JSON: &str = {};\n",
            raw_ascii_literal(&definition.json)
        );
        Module::verbatim(&definition.module, &body).in_crate()
    };
    Module::verbatim(MODULE, "")
        .in_crate()
        .with_children(group.definitions.iter().map(file).collect())
}

/// The path of a kind's CRD, from its group's module.
pub(super) fn json(kind: &Kind) -> TokenStream {
    let (module, kind) = (ident(MODULE), ident(&kind.module));
    quote!(#module::#kind::JSON)
}

/// A method that gives the runtime a kind's CRD. `root` is the way to the top of the output.
pub(super) fn accessor(kind: &Kind, root: TokenStream) -> TokenStream {
    let declaration = declaration(kind, root);
    quote! {
        fn _definition(&self) -> &'static crd2rs_runtime::glue::Definition {
            #declaration
            &DEFINITION
        }
    }
}

/// The static `DEFINITION`.
pub(super) fn declaration(kind: &Kind, root: TokenStream) -> TokenStream {
    let Kind {
        name,
        group,
        version,
        ..
    } = kind;
    let (module, json) = (ident(&kind.group_module), json(kind));
    quote! {
        static DEFINITION: crd2rs_runtime::glue::Definition =
            crd2rs_runtime::glue::Definition::new(#group, #version, #name, #root::#module::#json);
    }
}

/// A raw literal is quick to compile, and ASCII has none of the characters that rustc refuses.
fn raw_ascii_literal(json: &str) -> String {
    let hashes_after_quote = |part: &str| part.len() - part.trim_start_matches('#').len();
    let hashes = json
        .split('"')
        .map(hashes_after_quote)
        .max()
        .unwrap_or_default()
        + 1;
    if hashes > usize::from(u8::MAX) {
        return format!("\"{}\"", json.escape_default());
    }
    let hashes = "#".repeat(hashes);
    let mut literal = format!("r{hashes}\"");
    for c in json.chars() {
        if c.is_ascii() {
            literal.push(c);
        } else {
            for unit in c.encode_utf16(&mut [0; 2]) {
                let _ = write!(literal, "\\u{unit:04x}");
            }
        }
    }
    literal + "\"" + &hashes
}

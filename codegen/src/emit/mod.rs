//! The third stage: the model to source text. Nothing here can fail.

mod attributes;
mod definitions;
mod docs;
mod enums;
mod layout;
mod library;
mod manifest;
mod module;
mod provider;
mod pulumi;
mod resource;
mod structs;
mod support;
mod terraform;
mod tree;
mod ty;
mod types;
mod validate;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

pub(crate) use library::{Extensions, generate as library};
pub(crate) use manifest::generate as cargo_manifest;
pub(crate) use module::Module;
pub(crate) use provider::generate as provider;
pub(crate) use tree::{Gating, generate};

/// Lowering writes a raw identifier with its `r#`.
fn ident(name: &str) -> Ident {
    match name.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(name, Span::call_site()),
    }
}

/// Rust that the user wrote, and lowering has checked.
fn parsed(rust: &str) -> TokenStream {
    rust.parse().expect("lowering has parsed this")
}

/// The end of a `use`: `name`, or `name as alias`.
fn renamed(name: &str, alias: &str) -> TokenStream {
    let (name, alias) = (ident(name), ident(alias));
    if name == alias {
        quote!(#name)
    } else {
        quote!(#name as #alias)
    }
}

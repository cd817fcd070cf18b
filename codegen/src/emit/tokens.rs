//! The model's names as tokens.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

/// Lowering writes a raw identifier with its `r#`.
pub(super) fn ident(name: &str) -> Ident {
    match name.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(name, Span::call_site()),
    }
}

/// Rust that the user wrote, and lowering has checked.
pub(super) fn parsed(rust: &str) -> TokenStream {
    rust.parse().expect("lowering has parsed this")
}

/// The end of a `use`: `name`, or `name as alias`.
pub(super) fn renamed(name: &str, alias: &str) -> TokenStream {
    let (name, alias) = (ident(name), ident(alias));
    if name == alias {
        quote!(#name)
    } else {
        quote!(#name as #alias)
    }
}

//! The methods of a struct that has a list of conditions.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::tokens::ident;
use crate::model::{Struct, Type};

/// `name` is that of the struct or of its patch, and `spell` gives a condition's type there.
pub(super) fn generate(
    item: &Struct,
    name: &Ident,
    spell: impl Fn(&Type) -> TokenStream,
) -> Option<TokenStream> {
    let field = &item.fields[item.conditions?];
    let (condition, field) = (spell(field.ty.leaf()), ident(&field.ident));
    Some(quote!(support::condition_methods!(#name, #field, #condition);))
}

//! The validation face: methods on each root that call the runtime's one validator.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::ident;
use super::{Module, definitions};
use crate::model::{Group, Kind};

pub(super) fn generate(groups: Vec<Module>) -> Module {
    Module::private("validate", quote!()).with_children(groups)
}

pub(super) fn group(group: &Group) -> Module {
    let kinds = group.kinds().map(kind);
    let module = ident(&group.module);
    let items = quote! {
        use crd2rs_runtime::validate::{Invalid, Warnings};
        use super::super::#module as plain;
        #(#kinds)*
    };
    Module::private(&group.module, items)
}

fn kind(kind: &Kind) -> TokenStream {
    let path = [&kind.version_module, &kind.module, &kind.root.name].map(|name| ident(name));
    let definition = definitions::accessor(kind, definitions::json(kind, quote!(plain)));
    quote! {
        impl plain #(::#path)* {
            /// Checks the object as the API server checks a create, and reports every error.
            #[inline]
            pub fn validate(&self) -> Result<Warnings, Invalid> {
                self._definition().validator().validate(self)
            }

            /// Checks the object as an update of `old`, which adds the rules that use `oldSelf`.
            #[inline]
            pub fn validate_update(&self, old: &Self) -> Result<Warnings, Invalid> {
                self._definition().validator().validate_update(self, old)
            }

            /// Fills in the schema's defaults, as the API server does. On an error nothing changes.
            #[inline]
            pub fn apply_defaults(&mut self) -> Result<(), Invalid> {
                *self = self._definition().with_defaults(self)?;
                Ok(())
            }

            #definition
        }
    }
}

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
    let status = kind.status_subresource.then(|| {
        quote! {
            /// Checks `status` as the API server checks a write to that subresource.
            #[inline]
            pub fn validate_status(&self) -> Result<Warnings, Invalid> {
                self._definition().check_status(self, None)
            }

            /// Checks `status` as a write to that subresource of `old`, which adds the rules that use `oldSelf`.
            #[inline]
            pub fn validate_status_update(&self, old: &Self) -> Result<Warnings, Invalid> {
                self._definition().check_status(self, Some(old))
            }
        }
    });
    quote! {
        impl plain #(::#path)* {
            /// Checks the object as the API server checks a create, and reports every error. A field
            /// that the CRD lacks is only a warning, since the cluster's CRD may have it.
            #[inline]
            pub fn validate(&self) -> Result<Warnings, Invalid> {
                self._definition().check(self, None)
            }

            /// Checks the object as an update of `old`, which adds the rules that use `oldSelf`.
            #[inline]
            pub fn validate_update(&self, old: &Self) -> Result<Warnings, Invalid> {
                self._definition().check(self, Some(old))
            }

            #status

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

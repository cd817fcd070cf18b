//! The `main` of a Terraform provider that serves every data source of the crate.

use quote::quote;

use super::module;
use super::tokens::ident;
use crate::model::Model;
use crate::settings::Terraform;

pub(crate) fn generate(model: &Model, settings: &Terraform) -> String {
    let strict = settings.strict == Some(true);
    let resources = settings.resources.then(|| quote!(.resources(true)));
    let built_in = settings
        .kubernetes
        .as_ref()
        .map(|given| &given.value)
        .map(|version| quote!(.with_built_in_kinds(#version)));
    let sources = model.kinds().map(|kind| {
        let path = [
            &kind.group_module,
            &kind.version_module,
            &kind.module,
            &kind.terraform.source,
        ]
        .map(|name| ident(name));
        quote!(provider = provider.with(crds::terraform #(::#path)*);)
    });
    module::format(quote! {
        //! The Terraform provider `k8s`.

        #[rustfmt::skip]
        fn main() -> std::process::ExitCode {
            let mut provider = crd2rs_runtime::terraform::Provider::new();
            #(#sources)*
            provider.strict(#strict) #built_in #resources.serve()
        }
    })
}

//! The `main` of a Terraform provider that serves every data source of the crate.

use quote::quote;

use super::module;
use super::tokens::ident;
use crate::model::Model;

pub(crate) fn generate(model: &Model, strict: bool, has_resources: bool) -> String {
    let resources = has_resources.then(|| quote!(.resources(true)));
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
            provider.strict(#strict) #resources.serve()
        }
    })
}

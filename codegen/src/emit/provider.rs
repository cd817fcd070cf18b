//! The package `provider/`: a Terraform provider that serves every data source of the crate.

use quote::quote;
use toml::{Table, toml};

use super::manifest::{RUNTIME, section};
use super::{ident, module};
use crate::k8s::TABLE;
use crate::model::Model;
use crate::settings::Settings;

/// Each file's path in the crate, and its text. `runtime` is the dependency as seen from `provider/`.
pub(crate) fn generate(
    name: &str,
    model: &Model,
    settings: &Settings,
    runtime: Table,
) -> [(String, String); 2] {
    [
        ("provider/Cargo.toml".to_owned(), manifest(name, runtime)),
        ("provider/src/main.rs".to_owned(), main(model, settings)),
    ]
}

fn manifest(name: &str, mut runtime: Table) -> String {
    let (own_name, release) = (format!("{name}-provider"), TABLE.release);
    let package = toml! {
        name = own_name
        version = "0.1.0"
        edition = "2024"
        publish = false
    };
    let binary = toml! {
        name = "terraform-provider-k8s"
        path = "src/main.rs"
    };
    runtime.extend(toml! { features = ["terraform-provider"] });
    let dependencies = toml! {
        crds = { package = name, path = "..", features = ["terraform"] }
        k8s-openapi = { version = release, features = ["latest"] }
    };
    let sections = [
        section("package", package),
        section("[bin]", binary),
        section(
            "dependencies",
            [(RUNTIME.to_owned(), runtime.into())]
                .into_iter()
                .chain(dependencies),
        ),
        "# It builds on its own, whichever workspace it lies in.\n[workspace]\n".to_owned(),
    ];
    sections.join("\n")
}

fn main(model: &Model, settings: &Settings) -> String {
    let sources = model.kinds().map(|kind| {
        let source = format!("{}Manifest", kind.root.name);
        let path = [
            &kind.group_module,
            &kind.version_module,
            &kind.module,
            &source,
        ]
        .map(|name| ident(name));
        quote!(provider = provider.with(crds::terraform #(::#path)*);)
    });
    let strict = settings.terraform_strict;
    module::format(quote! {
        //! The Terraform provider `k8s`.

        #[rustfmt::skip]
        fn main() -> std::process::ExitCode {
            let mut provider = crd2rs_runtime::terraform::Provider::new();
            #(#sources)*
            provider.strict(#strict).serve()
        }
    })
}

//! The package `provider/`: a Terraform provider that serves every data source of the crate.

use toml::{Table, toml};

use super::manifest::{RUNTIME, section};
use super::standalone::Standalone;
use crate::emit;
use crate::model::Model;
use crate::settings::Settings;

/// Each file's path in the crate, and its text. `runtime` is the dependency as seen from `provider/`.
pub(super) fn generate(
    name: &str,
    model: &Model,
    settings: &Settings,
    runtime: Table,
    standalone: Standalone,
) -> [(String, String); 2] {
    [
        (
            "provider/Cargo.toml".to_owned(),
            manifest(name, model, settings, runtime, standalone),
        ),
        (
            "provider/src/main.rs".to_owned(),
            emit::provider(model, &settings.terraform),
        ),
    ]
}

fn manifest(
    name: &str,
    model: &Model,
    settings: &Settings,
    mut runtime: Table,
    standalone: Standalone,
) -> String {
    let (own_name, release) = (format!("{name}-provider"), model.target.table.release);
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
    let feature = if settings.terraform.resources {
        "terraform-resources"
    } else {
        "terraform-provider"
    };
    runtime.extend(toml! { features = [feature] });
    let kubernetes = standalone.feature();
    let mut dependencies = toml! {
        crds = { package = name, path = "..", features = ["terraform"] }
        k8s-openapi = { version = release, features = [kubernetes] }
    };
    dependencies.insert(RUNTIME.to_owned(), runtime.into());
    let sections = [
        section("package", &package),
        section("[bin]", &binary),
        section("dependencies", &dependencies),
        "# It builds on its own, whichever workspace it lies in.\n[workspace]\n".to_owned(),
    ];
    sections.join("\n")
}

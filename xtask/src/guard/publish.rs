//! Publishes a generated member of a workspace, short of the upload, and documents it as docs.rs does.

use anyhow::{Context, Result, ensure};
use crd2rs::Generator;

use crate::workspace::{self, write_if_changed};

const WORKSPACE: &str = r#"[workspace]
members = ["kinds"]
resolver = "3"

[workspace.package]
version = "1.2.3"
edition = "2021"
license = "MIT"
rust-version = "1.85"

[workspace.dependencies]
k8s-openapi = "0.27"
serde_json = "1"

[workspace.lints.rust]
missing_docs = "deny"
unreachable_pub = "deny"
"#;

const SETTINGS: &str = r#"inputs = ["../../crds"]
out = "kinds"
crate = "published-kinds"
k8s-openapi = "0.27"
standalone-kubernetes = "1.32"

[package]
description = "Kinds"
repository = "https://example.com/kinds"
readme = "../README.md"
version.workspace = true
edition.workspace = true
license.workspace = true
rust-version.workspace = true

[dependencies]
k8s-openapi.workspace = true
serde_json.workspace = true

[lints]
workspace = true
"#;

pub fn run() -> Result<()> {
    let dir = workspace::root().join("target/publish");
    let files = [
        ("Cargo.toml", WORKSPACE),
        ("crd2rs.toml", SETTINGS),
        ("README.md", "# Kinds\n"),
    ];
    for (name, text) in files {
        write_if_changed(&dir.join(name), text)?;
    }
    Generator::from_config(dir.join("crd2rs.toml"))?
        .generate()?
        .write()?;
    let cargo = |folder: &str| {
        let mut cargo = workspace::cargo(&dir.join(folder));
        cargo.env("CARGO_TARGET_DIR", dir.join("target"));
        cargo
    };
    workspace::show(cargo("kinds").args(["publish", "--dry-run", "--allow-dirty"]))?;

    // docs.rs has only the archive, and takes its flags from the manifest in it.
    let unpacked = "target/package/published-kinds-1.2.3";
    ensure!(
        dir.join(unpacked).join("README.md").exists(),
        "the archive has no README"
    );
    let manifest: toml::Table =
        fs_err::read_to_string(dir.join(unpacked).join("Cargo.toml"))?.parse()?;
    let features = manifest["package"]["metadata"]["docs"]["rs"]["features"].as_array();
    let features = features
        .context("docs.rs gets no features")?
        .iter()
        .filter_map(toml::Value::as_str);
    let mut doc = cargo(unpacked);
    doc.args(["rustdoc", "--lib", "--all-features"]);
    doc.args(features.map(|feature| format!("--features={feature}")));
    workspace::show(doc.args(["--", "--cfg=docsrs", "-D", "warnings"]))
}

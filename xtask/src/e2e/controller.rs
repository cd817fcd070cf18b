//! Runs `examples/controller` against a cluster.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use crd2rs::{Face, Generator};
use serde_json::json;

use super::cargo::build_example;
use crate::cluster::Cluster;
use crate::cluster::server::Server;
use crate::scratch::{Scratch, Target};
use crate::workspace::{self, write_if_changed};

/// The k8s-openapi that most controllers have, with the kube that goes with it.
const OLDER_RELEASE: &str = "0.27";
const OLDER_MANIFEST: &str = r#"[package]
name = "controller"
edition = "2024"

[dependencies]
futures = "0.3"
k8s-openapi = { version = "0.27", features = ["latest"] }
kube = { version = "3", features = ["runtime"] }
serde = "1"
serde_json = { version = "1", features = ["float_roundtrip"] }
thiserror = "2"
tokio = { version = "1", features = ["macros", "rt"] }
"#;

pub fn run() -> Result<()> {
    reconciles(&build_example(
        workspace::cargo(workspace::root()),
        "controller",
    )?)?;
    println!("the controller example: ok");
    reconciles(&build_on_the_older_release()?)?;
    println!("the controller example on k8s-openapi {OLDER_RELEASE}: ok");
    Ok(())
}

fn build_on_the_older_release() -> Result<PathBuf> {
    let scratch = Scratch::open("controller", Target::DEFAULT)?;
    let (example, dir) = (
        workspace::root().join("examples/controller"),
        scratch.dir().join("program"),
    );
    let generator = Generator::new().input(example.join("crd.yaml"));
    let generated = generator
        .with(Face::Patch)
        .k8s_openapi(OLDER_RELEASE)
        .generate()?;
    write_if_changed(&dir.join("crds.rs"), generated.source().unwrap_or_default())?;
    write_if_changed(
        &dir.join("src/main.rs"),
        &fs_err::read_to_string(example.join("main.rs"))?,
    )?;
    write_if_changed(&dir.join("Cargo.toml"), OLDER_MANIFEST)?;
    scratch.write_manifest(&["program".to_owned()], "[profile.dev]\ndebug = false\n")?;
    scratch.reset_lock_file()?;
    // The example includes its types from there, as a build script would have left them.
    workspace::output(scratch.command().arg("build").env("OUT_DIR", &dir))?;
    Ok(scratch
        .dir()
        .join(format!("target/debug/controller{EXE_SUFFIX}")))
}

fn reconciles(program: &Path) -> Result<()> {
    let mut controller = Command::new(program);
    let cluster = Cluster::start()?;
    let crd = fs_err::read_to_string(workspace::root().join("examples/controller/crd.yaml"))?;
    cluster.kubectl(&["create", "-f", "-"], &crd)?;
    cluster.wait_for_crds()?;
    let certificate = json!({
        "apiVersion": "cert-manager.io/v1",
        "kind": "Certificate",
        "metadata": {"name": "web"},
        "spec": {"dnsNames": ["example.com"]},
    });
    cluster.kubectl(&["create", "-f", "-"], &certificate.to_string())?;

    let folder = tempfile::tempdir()?;
    let controller = Server::start(
        "controller",
        cluster.give_to(&mut controller),
        folder.path(),
    )?;
    for (condition, object) in [
        ("--for=condition=Listed", "certificate/web"),
        (
            "--for=jsonpath={.data.names}=example.com",
            "configmap/web-names",
        ),
    ] {
        let waited = cluster.kubectl(&["wait", "--timeout=2m", condition, object], "");
        waited.with_context(|| controller.log_end().unwrap_or_default())?;
    }
    Ok(())
}

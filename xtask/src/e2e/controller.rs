//! Runs `examples/controller` against a cluster.

use std::process::Command;

use anyhow::{Context, Result};
use serde_json::json;

use super::Cluster;
use super::cargo::build_example;
use super::server::Server;
use crate::workspace;

pub fn run() -> Result<()> {
    let mut controller = Command::new(build_example(
        workspace::cargo(workspace::root()),
        "controller",
    )?);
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
    println!("the controller example: ok");
    Ok(())
}

//! The managed resources that a release stored still describe their objects.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::cli::{DESTROY, Workspace};
use crate::cluster::Cluster;
use crate::programs::Program;
use crate::workspace;

const STATE: &str = "terraform.tfstate";

/// Makes the objects of a frozen configuration, and gives the state that its release stored for them.
fn apply(
    release: &str,
    cli: Program,
    crd2rs: &Path,
    cluster: &Cluster,
) -> Result<(Workspace, String)> {
    let (workspace, sample) = (
        Workspace::empty(cli)?,
        workspace::root().join("tests/frozen").join(release),
    );
    fs_err::copy(sample.join("main.tf"), workspace.path("main.tf"))?;
    fs_err::copy(cluster.kubeconfig(), workspace.path("kubeconfig"))?;
    let inputs = json!([sample.join("crds")]);
    workspace.write(
        "crd2rs.toml",
        format!("inputs = {inputs}\nterraform.kubernetes = '1.34'"),
    )?;
    workspace.install(crd2rs)?;
    workspace.apply()?;
    Ok((workspace, fs_err::read_to_string(sample.join(STATE))?))
}

pub fn without_uids(cli: Program, crd2rs: &Path, cluster: &Cluster) -> Result<()> {
    let (workspace, stored) = apply("second", cli, crd2rs, cluster)?;
    workspace.write(STATE, stored)?;
    // That state has no UID, so only its values tell its object from a namesake.
    let label = |room| cluster.kubectl(&["label", "--overwrite", "stove", "corner", room], "");
    label("room=front")?;
    workspace.fail(
        DESTROY,
        &[
            "Cannot recognize Stove",
            "import it with the id \"default/corner\"",
        ],
    )?;
    label("room=back")?;
    workspace.ensure_empty_plan()?;
    let destroyed = workspace.run(&["destroy", "-auto-approve"])?;
    ensure!(destroyed.contains("2 destroyed"), "{destroyed}");
    Ok(())
}

pub fn with_uids(cli: Program, crd2rs: &Path, cluster: &Cluster) -> Result<()> {
    let (workspace, stored) = apply("third", cli, crd2rs, cluster)?;
    let fresh: Value = fs_err::read_to_string(workspace.path(STATE))?.parse()?;
    workspace.write(STATE, &stored)?;
    workspace.fail(DESTROY, &["another cluster"])?;

    // No cluster takes a UID from its client, so the state gets those of this cluster.
    let mut state: Value = stored.parse()?;
    let mut uids = Vec::new();
    for index in 0..state["resources"].as_array().map_or(0, Vec::len) {
        let uid = |state: &Value| {
            state["resources"][index]["instances"][0]["attributes"]["uid"].to_string()
        };
        uids.push((uid(&state), uid(&fresh)));
    }
    let moved = |text: String| {
        uids.iter()
            .fold(text, |text, (old, new)| text.replace(old, new))
    };
    let own = cluster.kubectl(
        &[
            "get",
            "namespace",
            "kube-system",
            "-o=jsonpath={.metadata.uid}",
        ],
        "",
    )?;
    for resource in state["resources"].as_array_mut().into_iter().flatten() {
        let packed = &mut resource["instances"][0]["private"];
        let bytes =
            BASE64_STANDARD.decode(packed.as_str().context("a resource has no private state")?)?;
        let mut private: Value = moved(String::from_utf8(bytes)?).parse()?;
        private["cluster"]["uid"] = json!(own);
        *packed = BASE64_STANDARD.encode(private.to_string()).into();
    }
    workspace.write(STATE, moved(state.to_string()))?;
    workspace.ensure_empty_plan()?;
    workspace.succeed(DESTROY, &["4 destroyed"]).map(drop)
}

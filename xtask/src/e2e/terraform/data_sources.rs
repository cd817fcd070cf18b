//! The data sources of compiled providers.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::cli::Workspace;
use crate::cluster::Cluster;
use crate::programs::Program;
use crate::{project, workspace};

pub fn fixture(name: &str) -> PathBuf {
    workspace::root()
        .join("tests/fixtures/terraform")
        .join(name)
}

pub fn five_kinds(cli: Program, provider: &Path, cluster: &Cluster) -> Result<()> {
    let workspace = Workspace::new(
        cli,
        provider,
        "main.tf",
        &fs_err::read_to_string(fixture("five_kinds.tf"))?,
    )?;
    let plan = workspace.run(&["plan", "-out=plan"])?;
    ensure!(
        plan.contains("manifest.queue will be read during apply"),
        "nothing was unknown:\n{plan}"
    );
    let applied = workspace.run(&["apply", "plan"])?;
    ensure!(
        !plan.contains("hunter2") && !applied.contains("hunter2"),
        "the sensitive value was shown"
    );
    workspace
        .run(&["plan", "-detailed-exitcode"])
        .context("a second plan has changes")?;
    check_manifests(&workspace, "five_kinds.yaml", cluster)
}

pub fn built_in(cli: Program, provider: &Path, cluster: &Cluster) -> Result<()> {
    let config = fs_err::read_to_string(fixture("deployment.tf"))?;
    let workspace = Workspace::new(cli, provider, "main.tf", &config)?;
    workspace.run(&["apply", "-auto-approve"])?;
    check_manifests(&workspace, "deployment.yaml", cluster)
}

/// kubectl must read the rendered manifests as those in the file, and the server must accept them.
fn check_manifests(workspace: &Workspace, file: &str, cluster: &Cluster) -> Result<()> {
    let manifests = workspace.manifests()?;
    let expected = project::documents(&fixture(file))?;
    ensure!(
        manifests.len() == expected.len(),
        "{} manifests were rendered",
        manifests.len()
    );
    for (yaml, (_, expected)) in manifests.iter().zip(expected) {
        let read: Value = serde_json::from_str(
            &cluster.kubectl(&["create", "--dry-run=client", "-o=json", "-f", "-"], yaml)?,
        )?;
        ensure!(
            read == expected,
            "kubectl reads\n{read}\nand not\n{expected}"
        );
        cluster.kubectl(
            &["create", "--dry-run=server", "--validate=strict", "-f", "-"],
            yaml,
        )?;
    }
    Ok(())
}

/// Code that the last release generated, on today's runtime.
pub fn released(cli: Program, provider: &Path) -> Result<()> {
    let read = |name| fs_err::read_to_string(workspace::frozen().join(name));
    let workspace = Workspace::new(cli, provider, "main.tf", &read("main.tf")?)?;
    workspace.run(&["apply", "-auto-approve"])?;
    let rendered = workspace.manifests()?.join("---\n");
    ensure!(
        project::parse(&rendered)? == project::parse(&read("manifests.yaml")?)?,
        "it rendered\n{rendered}"
    );
    Ok(())
}

pub fn large(cli: Program, provider: &Path) -> Result<()> {
    const SOURCE: &str = "k8s_pkg_crossplane_io_controller_config_v1alpha1_manifest";
    let args = vec!["a".repeat(64 << 10); 80];
    let config = json!({
        "data": {SOURCE: {"large": {"metadata": {"name": "large"}, "spec": {"args": args}}}},
        "output": {"manifests": {"sensitive": true, "value": [format!("${{data.{SOURCE}.large.yaml}}")]}},
    });
    let workspace = Workspace::new(cli, provider, "main.tf.json", &config.to_string())?;
    workspace.run(&["apply", "-auto-approve"])?;
    let manifest = project::parse(&workspace.manifests()?.concat())?;
    ensure!(
        manifest[0]["spec"]["args"] == json!(args),
        "the arguments changed"
    );
    Ok(())
}

/// The diagnostics must be exactly those that the file's comments expect, each in its place.
pub fn diagnostics(cli: Program, provider: &Path, file: &str) -> Result<()> {
    let config = fs_err::read_to_string(fixture(file))?;
    let workspace = Workspace::new(cli, provider, "main.tf", &config)?;
    let report = workspace.validate()?;
    let mut found = Vec::new();
    for diagnostic in report["diagnostics"].as_array().into_iter().flatten() {
        let text = |key: &str| diagnostic[key].as_str().unwrap_or_default();
        let line = diagnostic["range"]["start"]["line"].as_u64();
        found.push((
            line.unwrap_or_default(),
            format!("{}: {}", text("severity"), text("detail")),
        ));
    }
    let is_exact = workspace.places_nested_attributes()?;
    let mut block = 0;
    for (line, number) in config.lines().zip(1..) {
        if line.starts_with("data ") {
            block = number;
        }
        if let Some((_, start)) = line.split_once(" # expect ") {
            let matches = |(place, text): &(u64, String)| {
                text.starts_with(start) && (*place == number || (!is_exact && *place == block))
            };
            let index = found.iter().position(matches);
            found.remove(
                index.with_context(|| format!("line {number} lacks `{start}`: {found:#?}"))?,
            );
        }
    }
    ensure!(found.is_empty(), "unexpected diagnostics: {found:#?}");
    Ok(())
}

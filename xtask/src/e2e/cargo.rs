//! Runs the root package's tests, and builds its examples, for a suite.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cluster::Cluster;
use crate::workspace;

/// Not `KUBECONFIG`, so that a test that is run by hand cannot reach anyone's real cluster.
const KUBECONFIG_VARIABLE: &str = "CRD2RS_E2E_KUBECONFIG";

/// Runs the tests in one module of `tests/e2e`.
pub fn run_ignored_tests(cargo: Command, module: &str, cluster: &Cluster) -> Result<()> {
    run_ignored(cargo, "--test=e2e", module, Some(cluster))
}

/// Runs the tests in one module of the command's tests that need other programs.
pub fn run_command_tests(module: &str, cluster: Option<&Cluster>) -> Result<()> {
    run_ignored(
        workspace::cargo(workspace::root()),
        "--test=cli",
        module,
        cluster,
    )
}

/// Runs the tests in one module of xtask that need other programs.
pub fn run_task_tests(module: &str) -> Result<()> {
    run_ignored(
        workspace::cargo(workspace::root()),
        "--bin=xtask",
        module,
        None,
    )
}

fn run_ignored(
    mut cargo: Command,
    program: &str,
    module: &str,
    cluster: Option<&Cluster>,
) -> Result<()> {
    // With `--workspace` the features are those of `cargo test --workspace`, so its build is reused.
    cargo.args([
        "test",
        "--workspace",
        program,
        "--",
        "--ignored",
        "--show-output",
    ]);
    cargo.arg(format!("{module}::"));
    cargo.envs(cluster.map(|cluster| (KUBECONFIG_VARIABLE, cluster.kubeconfig())));
    workspace::show(&mut cargo).with_context(|| format!("the tests in {module}"))?;
    // A filter that matches nothing passes too.
    let listed = workspace::output(cargo.arg("--list"))?;
    ensure!(
        listed.contains(": test"),
        "{program} has no test in {module}"
    );
    Ok(())
}

pub fn build_example(mut cargo: Command, name: &str) -> Result<PathBuf> {
    workspace::output(cargo.args(["build", "--workspace", "--example", name]))?;
    Ok(std::env::current_exe()?.with_file_name(format!("examples/{name}{EXE_SUFFIX}")))
}

/// A debug build of `crd2rs`. Building it for its tests reuses the build of `cargo test --workspace`.
pub fn build_command(mut cargo: Command) -> Result<PathBuf> {
    workspace::output(cargo.args(["test", "--workspace", "--test=cli", "--no-run"]))?;
    Ok(std::env::current_exe()?.with_file_name(format!("crd2rs{EXE_SUFFIX}")))
}

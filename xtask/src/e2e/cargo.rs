//! Runs the root package's tests, and builds its examples, for a suite.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::cluster::Cluster;
use crate::workspace;

/// Not `KUBECONFIG`, so that a test that is run by hand cannot reach anyone's real cluster.
const KUBECONFIG_VARIABLE: &str = "CRD2RS_E2E_KUBECONFIG";

/// Runs those of the test program with this name.
pub fn run_ignored_tests(mut cargo: Command, name: &str, cluster: &Cluster) -> Result<()> {
    // With `--workspace` the features are those of `cargo test --workspace`, so its build is reused.
    cargo
        .args([
            "test",
            "--workspace",
            "--test",
            name,
            "--",
            "--ignored",
            "--show-output",
        ])
        .env(KUBECONFIG_VARIABLE, cluster.kubeconfig());
    workspace::show(&mut cargo).with_context(|| format!("the tests {name}"))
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

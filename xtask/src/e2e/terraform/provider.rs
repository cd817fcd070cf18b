//! Builds providers as a user does: each on its own, outside the workspace.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use crd2rs::{Face, Generator};

use crate::workspace;

fn scratch() -> PathBuf {
    workspace::root().join("target/providers")
}

/// Generates a crate from the generator's input, and builds its provider.
pub fn generate(generator: Generator, name: &str) -> Result<PathBuf> {
    let folder = scratch().join("crates").join(name);
    let generator = generator
        .out(&folder)
        .crate_name(name)
        .with(Face::Terraform);
    generator
        .runtime(workspace::root().join("runtime"))
        .generate()?
        .write()?;
    build(&folder, name)
}

/// Builds the provider of the crate in `folder`, and returns a filesystem mirror that holds it.
pub fn build(folder: &Path, name: &str) -> Result<PathBuf> {
    let package = folder.join("provider");
    // The same versions as the workspace, and one build of them for all providers.
    fs_err::copy(
        workspace::root().join("Cargo.lock"),
        package.join("Cargo.lock"),
    )?;
    let status = workspace::cargo(&package)
        .args([
            "build",
            "--quiet",
            "--config=profile.dev.debug=false",
            "--config=profile.dev.incremental=false",
        ])
        .env("CARGO_TARGET_DIR", scratch().join("target"))
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "{} does not build", package.display());

    let os = if cfg!(target_os = "macos") {
        "darwin"
    } else {
        std::env::consts::OS
    };
    let arch = if cfg!(target_arch = "aarch64") {
        "arm64"
    } else {
        "amd64"
    };
    let mirror = scratch().join("mirrors").join(name);
    let place = mirror.join(format!("{}/0.1.0/{os}_{arch}", super::cli::ADDRESS));
    let program = format!("terraform-provider-k8s{EXE_SUFFIX}");
    fs_err::create_dir_all(&place)?;
    fs_err::copy(
        scratch().join("target/debug").join(&program),
        place.join(program),
    )?;
    Ok(mirror)
}

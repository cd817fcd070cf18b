//! The checkout that xtask was built from, and the Cargo that built it.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub const PUBLISHED: [&str; 4] = [
    "crd2rs-schema",
    "crd2rs",
    "crd2rs-runtime",
    "crd2rs-generated",
];

/// The workspace's root folder, whatever the working directory is.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is a folder of the workspace")
}

/// The CRDs, the settings and the Terraform files that were frozen with the first release.
pub fn frozen() -> PathBuf {
    root().join("tests/frozen/f63771c")
}

/// A Cargo command that runs in `dir`.
pub fn cargo(dir: &Path) -> Command {
    command(env!("CARGO"), dir)
}

/// A command that runs in `dir`, and may start Cargo.
pub fn command(program: impl AsRef<OsStr>, dir: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(dir);
    // `cargo run` describes xtask in these. Some build scripts (ring's) watch them, so passing
    // them on would rebuild what a plain `cargo test` has just built.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// For building libraries alone, where no program picks k8s-openapi's Kubernetes version.
pub fn without_a_program(command: &mut Command) -> &mut Command {
    // In the usual folder, this variable would rebuild k8s-openapi each time that it changes.
    command
        .env("K8S_OPENAPI_ENABLED_VERSION", "1.37")
        .env("CARGO_TARGET_DIR", root().join("target/libraries"))
}

/// Runs a command that must succeed, with its output on ours.
pub fn show(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command
        .status()
        .with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    let (stdout, stderr) = (
        String::from_utf8(output.stdout)?,
        String::from_utf8_lossy(&output.stderr),
    );
    let args: Vec<_> = command
        .get_args()
        .map(|arg| arg.to_string_lossy())
        .collect();
    ensure!(
        output.status.success(),
        "`{program} {}` failed ({}):\n{stdout:.4000}{stderr:.6000}",
        args.join(" "),
        output.status
    );
    Ok(stdout)
}

/// Writes a file and its folders. One that already holds `text` keeps its modification time, so
/// Cargo rebuilds nothing.
pub fn write_if_changed(path: &Path, text: &str) -> Result<()> {
    if !holds(path, text) {
        if let Some(folder) = path.parent() {
            fs_err::create_dir_all(folder)?;
        }
        fs_err::write(path, text)?;
    }
    Ok(())
}

/// Whether the file exists and holds exactly `text`.
pub fn holds(path: &Path, text: &str) -> bool {
    fs_err::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

//! The checkout that xtask was built from, and the Cargo that built it.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The workspace's root folder, whatever the working directory is.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is a folder of the workspace")
}

/// A Cargo command that runs in `dir`.
pub fn cargo(dir: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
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

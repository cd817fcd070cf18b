//! `cargo xtask dist`: this platform's wheel, and an archive of the same binary with its checksum.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::programs::{self, PYTHON};
use crate::workspace;

/// zig links against glibc 2.17, the oldest that Rust supports, whichever one this machine has.
const TOOLS: [&str; 2] = [
    "maturin==1.17.3",
    "ziglang==0.15.2; sys_platform == 'linux'",
];
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

pub fn run() -> Result<()> {
    let (root, target, tools) = (workspace::root(), host()?, install_tools()?);
    let out = root.join("target/dist");
    if out.exists() {
        fs_err::remove_dir_all(&out)?;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let mut maturin = workspace::command(tools.join("maturin"), &root.join("codegen"));
    maturin
        .env(
            "PATH",
            env::join_paths([tools].into_iter().chain(env::split_paths(&path)))?,
        )
        .args([
            "build",
            "--release",
            "--locked",
            "--strip",
            "--target",
            &target,
            "--target-dir",
        ])
        .arg(root.join("target"))
        .arg("--out")
        .arg(&out);
    if cfg!(target_os = "linux") {
        maturin.args(["--zig", "--compatibility", "manylinux2014"]);
    }
    workspace::show(&mut maturin)?;
    let binary = root.join(format!("target/{target}/release/crd2rs{EXE_SUFFIX}"));
    println!("{}", pack(&binary, &out)?.display());
    Ok(())
}

/// Gives the archive's path. `.github/install.sh` and cargo-binstall rely on its name.
pub fn pack(binary: &Path, out: &Path) -> Result<PathBuf> {
    let said = workspace::output(Command::new(binary).arg("--version"))?;
    let name = format!("{}-{}.tar.gz", said.trim().replace(' ', "-"), host()?);
    // GNU tar would take the `C:` of a whole path for a host.
    let mut tar = workspace::command("tar", out);
    tar.args(["-czf", &name, "-C"])
        .arg(binary.parent().context("the binary has no folder")?)
        .arg(format!("crd2rs{EXE_SUFFIX}"));
    workspace::output(tar.arg("-C").arg(workspace::root()).args(LICENCES))?;
    let digest = Sha256::digest(fs_err::read(out.join(&name))?);
    let checksum = String::from_iter(digest.iter().map(|byte| format!("{byte:02x}")));
    fs_err::write(
        out.join(format!("{name}.sha256")),
        format!("{checksum}  {name}\n"),
    )?;
    Ok(out.join(name))
}

fn host() -> Result<String> {
    let said = workspace::output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    Ok(said.trim().to_owned())
}

/// Gives the folder of their programs.
fn install_tools() -> Result<PathBuf> {
    programs::require([PYTHON])?;
    let home = workspace::root().join("target/tools/dist");
    let programs = home.join(if cfg!(windows) { "Scripts" } else { "bin" });
    workspace::output(PYTHON.command().args(["-m", "venv"]).arg(&home))?;
    workspace::output(
        Command::new(programs.join("python"))
            .args(["-m", "pip", "install"])
            .args(TOOLS),
    )?;
    Ok(programs)
}

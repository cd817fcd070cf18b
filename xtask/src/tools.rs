//! Tools from crates.io, installed under `target/` in a pinned version.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::Result;

use crate::scratch::Profile;
use crate::workspace;

pub struct Tool {
    pub name: &'static str,
    pub version: &'static str,
    /// A debug build installs much sooner.
    pub profile: Profile,
}

impl Tool {
    /// The program's path. The first call installs it.
    pub fn install(&self) -> Result<PathBuf> {
        let Self { name, version, .. } = *self;
        let root = workspace::root().join(format!("target/tools/{name}-{version}"));
        let program = root.join(format!("bin/{name}{EXE_SUFFIX}"));
        if !program.exists() {
            eprintln!("installing {name} {version} in {}", root.display());
            let mut cargo = workspace::cargo(workspace::root());
            cargo.args(["install", "--locked", name, "--version", version]);
            workspace::output(cargo.arg(self.profile.flag()).arg("--root").arg(root))?;
        }
        Ok(program)
    }
}

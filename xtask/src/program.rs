//! Optimized builds of the `crd2rs` command.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::{released, workspace};

pub struct Program(PathBuf);

impl Program {
    pub fn of_this_checkout() -> Result<Self> {
        Self::build(workspace::root())
    }

    pub fn of_the_release() -> Result<Self> {
        Self::build(&released::source()?)
    }

    fn build(source: &Path) -> Result<Self> {
        let target = source.join("target");
        let mut cargo = workspace::cargo(source);
        cargo.args(["build", "--release", "--package=crd2rs", "--bin=crd2rs"]);
        workspace::output(cargo.arg("--target-dir").arg(&target))?;
        Ok(Self(target.join(format!("release/crd2rs{EXE_SUFFIX}"))))
    }

    pub fn command(&self) -> Command {
        Command::new(&self.0)
    }
}

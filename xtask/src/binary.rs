//! Builds of the `crd2rs` command.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::scratch::Profile;
use crate::{released, workspace};

pub struct Binary(PathBuf);

impl Binary {
    /// An optimized build of this checkout.
    pub fn of_this_checkout() -> Result<Self> {
        Self::build(workspace::root(), Profile::Release)
    }

    pub fn of_the_release(profile: Profile) -> Result<Self> {
        Self::build(&released::source()?, profile)
    }

    fn build(source: &Path, profile: Profile) -> Result<Self> {
        let target = source.join("target");
        let mut cargo = workspace::cargo(source);
        cargo.args(["build", profile.flag(), "--package=crd2rs", "--bin=crd2rs"]);
        workspace::output(cargo.arg("--target-dir").arg(&target))?;
        Ok(Self(
            target
                .join(profile.folder())
                .join(format!("crd2rs{EXE_SUFFIX}")),
        ))
    }

    pub fn command(&self) -> Command {
        Command::new(&self.0)
    }
}

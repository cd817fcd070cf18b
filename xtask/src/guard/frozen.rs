//! Shows that the output under `tests/frozen/` is still what the release writes, byte for byte.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::program::Program;
use crate::{released, workspace};

/// The CRDs, the settings and the output.
pub fn folder() -> PathBuf {
    workspace::root()
        .join("tests/frozen")
        .join(released::COMMIT)
}

pub fn run() -> Result<()> {
    let mut crd2rs = Program::of_the_release()?.command();
    workspace::show(crd2rs.args(["gen", "--check"]).current_dir(folder()))
        .context("the frozen output is not the release's: restore it from git")
}

//! The latest release, taken from git's history.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::workspace::{self, output};

/// Every check that compares with the last release takes it from here. When it moves, the targets of
/// the benchmark's `first-build` and `size` become limits on growth.
pub const COMMIT: &str = "92f8fa8";

/// A folder with the release's files.
pub fn source() -> Result<PathBuf> {
    let releases = workspace::root().join("target/released");
    let folder = releases.join(COMMIT);
    if !folder.exists() {
        fs_err::create_dir_all(&releases)?;
        // Aside, so that a run which is cut off leaves no half of a release.
        let aside = tempfile::tempdir_in(&releases)?;
        let git = || Command::new("git");
        output(git().arg("clone").arg(workspace::root()).arg(aside.path()))?;
        output(git().current_dir(&aside).args(["checkout", COMMIT]))
            .context("the release is not in this clone: run `git fetch --unshallow`")?;
        fs_err::rename(aside.keep(), &folder)?;
    }
    Ok(folder)
}

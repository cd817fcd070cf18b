//! Some files of one commit of a repository.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::workspace::output;

pub struct Checkout(TempDir);

impl Checkout {
    /// Where the server allows it, no file is downloaded until it is asked for.
    pub fn new(repository: &str, commit: &str) -> Result<Self> {
        let checkout = Self(tempfile::tempdir()?);
        checkout.git(&["init", "--quiet"])?;
        checkout.git(&["remote", "add", "origin", repository])?;
        checkout.git(&[
            "fetch",
            "--quiet",
            "--depth=1",
            "--filter=blob:none",
            "origin",
            commit,
        ])?;
        checkout.git(&["update-ref", "--no-deref", "refs/wanted", commit])?;
        Ok(checkout)
    }

    /// The path and the text of each YAML file that the patterns take, in name order. Links and
    /// files that are not UTF-8 are left out.
    pub fn yaml_files(&self, patterns: &[String]) -> Result<Vec<(PathBuf, String)>> {
        let choose = ["sparse-checkout", "set", "--no-cone", "--"].into_iter();
        self.git(&Vec::from_iter(
            choose.chain(patterns.iter().map(String::as_str)),
        ))?;
        self.git(&["checkout", "--quiet", "--detach", "refs/wanted"])?;
        let mut files = Vec::new();
        for entry in WalkDir::new(&self.0).sort_by_file_name() {
            let entry = entry?;
            let is_yaml = entry
                .path()
                .extension()
                .is_some_and(|end| end == "yaml" || end == "yml");
            if is_yaml
                && entry.file_type().is_file()
                && let Ok(text) = String::from_utf8(fs_err::read(entry.path())?)
            {
                files.push((entry.path().strip_prefix(&self.0)?.to_owned(), text));
            }
        }
        Ok(files)
    }

    fn git(&self, arguments: &[&str]) -> Result<()> {
        output(git(self.0.path()).args(arguments)).map(drop)
    }
}

pub fn is_reachable(repository: &str) -> bool {
    output(git(&std::env::temp_dir()).args(["ls-remote", repository, "HEAD"])).is_ok()
}

/// It asks for no password, changes no line end, and gives up on a server that stalls.
fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    for setting in [
        "core.autocrlf=false",
        "http.lowSpeedLimit=1",
        "http.lowSpeedTime=60",
    ] {
        git.args(["-c", setting]);
    }
    git.current_dir(folder).env("GIT_TERMINAL_PROMPT", "0");
    git
}

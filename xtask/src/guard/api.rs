//! Compares the released crates' API with the release's, with cargo-semver-checks.

use anyhow::Result;

use crate::scratch::Profile;
use crate::tools::Tool;
use crate::{released, workspace};

const SEMVER_CHECKS: Tool = Tool {
    name: "cargo-semver-checks",
    version: "0.51.0",
    profile: Profile::Dev,
};

const RELEASED_CRATES: [&str; 3] = ["crd2rs", "crd2rs-runtime", "crd2rs-generated"];

pub fn run() -> Result<()> {
    let mut checks = workspace::command(SEMVER_CHECKS.install()?, workspace::root());
    // The version stays at 0.1.x, so the tool has to be told that additions are allowed.
    checks.args(["semver-checks", "--all-features", "--release-type=minor"]);
    checks.args(RELEASED_CRATES.map(|name| format!("--package={name}")));
    checks.arg("--baseline-root").arg(released::source()?);
    workspace::show(workspace::without_a_program(&mut checks))
}

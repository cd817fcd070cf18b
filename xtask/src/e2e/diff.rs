//! Runs the tests of `crd2rs diff`, which need the command as well as a cluster.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use serde_json::json;

use super::cargo::{build_command, run_ignored_tests};
use crate::binary::Binary;
use crate::cluster::Cluster;
use crate::{history, workspace};

const TESTS: &str = "diff";
const PROGRAM_VARIABLE: &str = "CRD2RS_E2E_PROGRAM";

fn cargo() -> Command {
    workspace::cargo(workspace::root())
}

pub fn run() -> Result<()> {
    let mut tests = cargo();
    tests.env(PROGRAM_VARIABLE, build_command(cargo())?);
    run_ignored_tests(tests, TESTS, &Cluster::start()?)
}

/// With this many CRDs of random edits, and the upgrades in `releases`.
pub fn run_in_full(crds: usize, releases: &Path) -> Result<()> {
    let (mut tests, mut upgrades) = (cargo(), tempfile::NamedTempFile::new()?);
    tests.env(
        PROGRAM_VARIABLE,
        Binary::of_this_checkout()?.command().get_program(),
    );
    tests.env("CRD2RS_E2E_RANDOM_CRDS", crds.to_string());
    tests.env("CRD2RS_E2E_UPGRADES", upgrades.path());
    for history in history::find(releases)? {
        for (name, pair) in history.upgrades() {
            let [old, new] = pair.map(|release| release.definitions());
            let sides = [old?, new?].map(|all| Vec::from_iter(all.into_iter().map(|(crd, _)| crd)));
            upgrades.write_all(format!("{}\n", json!([name, sides])).as_bytes())?;
        }
    }
    run_ignored_tests(tests, TESTS, &Cluster::start()?)
}

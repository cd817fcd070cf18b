//! Compares the released crates' API with the release's, with cargo-semver-checks.

use std::process::Stdio;

use anyhow::{Result, ensure};

use crate::changelog::Breaks;
use crate::scratch::Profile;
use crate::tools::Tool;
use crate::{released, workspace};

const SEMVER_CHECKS: Tool = Tool {
    name: "cargo-semver-checks",
    version: "0.51.0",
    profile: Profile::Dev,
};

pub fn run() -> Result<()> {
    let mut checks = workspace::command(SEMVER_CHECKS.install()?, workspace::root());
    // The tool would allow any break in a new 0.x, so it is told that only additions are meant.
    checks.args([
        "semver-checks",
        "--all-features",
        "--release-type=minor",
        "--color=never",
    ]);
    checks.args(workspace::PUBLISHED.map(|name| format!("--package={name}")));
    checks.arg("--baseline-root").arg(released::source()?);
    let output = workspace::without_a_program(&mut checks)
        .stderr(Stdio::inherit())
        .output()?;
    let (report, breaks) = (
        String::from_utf8(output.stdout)?,
        Breaks::since_the_release()?,
    );
    let found = Vec::from_iter(broken_items(&report));
    ensure!(
        output.status.success() || !found.is_empty(),
        "{} failed:\n{report}",
        SEMVER_CHECKS.name
    );
    let is_listed = |item: &&str| paths_in(item).any(|path| breaks.lists(&path));
    let (listed, unlisted): (Vec<_>, Vec<_>) = found.into_iter().partition(is_listed);
    println!("{} breaks are in the changelog", listed.len());
    ensure!(
        unlisted.is_empty(),
        "these breaks are not in the changelog:\n{}\n\n{report}",
        unlisted.join("\n")
    );
    Ok(())
}

/// The report has a line for each item under the heading of each lint.
fn broken_items(report: &str) -> impl Iterator<Item = &str> {
    let lists = report.split("Failed in:\n").skip(1);
    lists.flat_map(|list| list.lines().map_while(|line| line.strip_prefix("  ")))
}

/// The report writes a field as `Struct.field`.
fn paths_in(item: &str) -> impl Iterator<Item = String> {
    item.split([' ', ',']).map(|word| word.replace('.', "::"))
}

#[test]
fn a_field_has_a_path() {
    assert!(paths_in("field Lock.packages in x").any(|path| path == "Lock::packages"));
}

#[test]
fn each_broken_item_is_found() {
    let report = "--- failure a ---\nDescription:\n  why\n\nFailed in:\n  struct a::B, previously in x\n  C::d\n\n--- failure b ---\nFailed in:\n  E\n";
    assert!(broken_items(report).eq(["struct a::B, previously in x", "C::d", "E"]));
}

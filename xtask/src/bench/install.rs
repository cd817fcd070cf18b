//! The cost of `cargo install`, beside the last release.

use std::path::Path;

use anyhow::{Result, ensure};

use super::meter::Usage;
use super::shared::Bench;
use super::table::{Table, ratio};
use crate::{released, workspace};

const GROWTH_ALLOWED: f64 = 1.2;

pub fn run(bench: &mut Bench) -> Result<()> {
    let release = released::COMMIT;
    let table = Table::start("Installing", "step", &[release, "now", "ratio"]);
    let old = install(bench, &released::source()?)?.cpu_seconds;
    let new = install(bench, workspace::root())?.cpu_seconds;
    let cells = [format!("{old:.0}"), format!("{new:.0}"), ratio(new, old)];
    table.row("`cargo install`, CPU s", &cells);
    let what = format!("CPU time to install as a multiple of {release}'s");
    bench.targets.at_most(&what, new / old, GROWTH_ALLOWED);
    Ok(())
}

fn install(bench: &Bench, source: &Path) -> Result<Usage> {
    workspace::output(workspace::cargo(source).args(["fetch", "--locked"]))?;
    let empty = tempfile::tempdir()?;
    let mut cargo = workspace::cargo(source);
    cargo.args(["install", "--locked", "--offline", "--path=codegen"]);
    cargo.arg("--root").arg(empty.path());
    cargo.arg("--target-dir").arg(empty.path().join("target"));
    // An empty wrapper switches off a compiler cache.
    let (output, usage) = bench.meter.run(cargo.env("RUSTC_WRAPPER", ""))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "cargo failed:\n{complaint}");
    Ok(usage)
}

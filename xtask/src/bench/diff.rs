//! `crd2rs diff` on real upgrades.

use anyhow::{Result, ensure};

use super::meter::Usage;
use super::shared::Bench;
use super::table::Table;
use crate::binary::Binary;
use crate::history;

const RUNS: usize = 3;
const SECONDS_ALLOWED: f64 = 2.0;

pub fn run(bench: &mut Bench) -> Result<()> {
    let Some(dir) = &bench.options.releases else {
        bench.targets.not_judged("diff", "no --releases was given");
        return Ok(());
    };
    let program = Binary::of_this_checkout()?;
    let table = Table::start(
        "Comparing releases",
        "upgrade",
        &["wall s", "CPU s", "peak MB"],
    );
    let (empty, mut slowest) = (tempfile::tempdir()?, 0.0_f64);
    for history in history::find(dir)? {
        for (name, releases) in history.upgrades() {
            let mut command = program.command();
            command
                .current_dir(&empty)
                .arg("diff")
                .args(releases.map(|release| release.crds()));
            let usage = Usage::best_of(RUNS, || {
                let (output, usage) = bench.meter.run(&command)?;
                let notes = String::from_utf8_lossy(&output.stderr);
                ensure!(
                    output.status.success() || !output.stdout.is_empty(),
                    "{name}: {notes}"
                );
                Ok(usage)
            })?;
            let figures = [usage.wall_seconds, usage.cpu_seconds, usage.peak_megabytes];
            table.row(&name, &figures.map(|figure| format!("{figure:.2}")));
            slowest = slowest.max(usage.wall_seconds);
        }
    }
    bench
        .targets
        .at_most("seconds for the slowest diff", slowest, SECONDS_ALLOWED);
    Ok(())
}

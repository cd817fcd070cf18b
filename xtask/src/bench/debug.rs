//! The cost of a debug build.

use anyhow::Result;

use super::meter::Usage;
use super::shared::Bench;
use super::table::Table;
use super::{builds, ours};
use crate::scratch::Profile;

const SHARE_OF_KOPIUM: f64 = 1.0 / 20.0;
const LARGEST_SHARE_IN_A_PROJECT: f64 = 1.0 / 2.5;

pub fn run(bench: &mut Bench) -> Result<()> {
    let projects = bench.options.projects()?;
    let rows = builds::compare(bench, "Debug build", &projects, Profile::Dev, |_, _| Ok(()))?;
    let compared = rows.iter().filter(|[kopium, _]| kopium.kinds > 0);
    let shares = compared.map(|[kopium, ours]| ours.usage.cpu_seconds / kopium.usage.cpu_seconds);
    bench.targets.at_most(
        "debug build CPU as a share of kopium's, for the project that gains least",
        shares.fold(f64::NAN, f64::max),
        LARGEST_SHARE_IN_A_PROJECT,
    );
    let what = "debug build CPU as a share of kopium's";
    if bench.options.is_whole_corpus() {
        let total = |side: usize| {
            rows.iter()
                .map(|row| row[side].usage.cpu_seconds)
                .sum::<f64>()
        };
        let share = total(1) / total(0);
        bench.targets.at_most(what, share, SHARE_OF_KOPIUM);
    } else {
        let why = "the target is for the sum over the whole corpus, so run without DIR";
        bench.targets.not_judged(what, why);
    }
    Ok(())
}

/// For tuning the generator. The last project's workspace stays in place for a profiler.
pub fn run_without_kopium(bench: &Bench) -> Result<()> {
    let projects = bench.options.projects()?;
    let table = Table::start(
        "Debug build of crd2rs's types",
        "project",
        &["kinds", "CPU s", "peak MB"],
    );
    let row = |name: &str, kinds: usize, usage: Usage| {
        let cpu = format!("{:.2}", usage.cpu_seconds);
        let peak = format!("{:.0}", usage.peak_megabytes);
        table.row(name, &[kinds.to_string(), cpu, peak]);
    };
    let (mut kinds, mut total) = (0, Usage::default());
    for project in &projects {
        let (written, usage) = ours::build(&bench.builder, project, Profile::Dev)?;
        row(&project.name, written.kinds, usage);
        kinds += written.kinds;
        total += usage;
    }
    row("**total**", kinds, total);
    Ok(())
}

//! Generating and a debug build, beside the last release.

use anyhow::{Context, Result};

use super::builder::Build;
use super::meter::best_in_turns;
use super::ours;
use super::shared::Bench;
use super::table::{Table, ratio};
use crate::binary::Binary;
use crate::project::Project;
use crate::released;
use crate::scratch::Profile;

pub const GROWTH_ALLOWED: f64 = 1.05;
/// Every output compiles the code for unknown fields, which the last release lacks. The next release has it, and needs no such limit.
const BUILD_GROWTH_REACHED: f64 = 1.15;

const GENERATING_ROUNDS: usize = 9;
const BUILDING_ROUNDS: usize = 3;

const STEPS: [&str; 2] = ["generate", "build"];

/// For each of [`STEPS`], the release's CPU seconds and ours.
type Costs = [[f64; 2]; 2];

pub fn run(bench: &mut Bench) -> Result<()> {
    let programs = [
        Binary::of_the_release(Profile::Release)?,
        Binary::of_this_checkout()?,
    ];
    let release = released::COMMIT;
    let columns = STEPS.map(|step| {
        [
            format!("{step} CPU s, {release}"),
            format!("{step} CPU s, now"),
            "ratio".to_owned(),
        ]
    });
    let table = Table::start("Beside the last release", "project", &columns.concat());
    let row = |name: &str, costs: Costs| {
        let cells =
            |[old, new]: [f64; 2]| [format!("{old:.3}"), format!("{new:.3}"), ratio(new, old)];
        table.row(name, &costs.map(cells).concat());
    };
    let mut totals = Costs::default();
    for project in bench.options.projects()? {
        let costs = measure(bench, &programs, &project).with_context(|| project.name.clone())?;
        row(&project.name, costs);
        for (total, cost) in totals
            .as_flattened_mut()
            .iter_mut()
            .zip(costs.as_flattened())
        {
            *total += cost;
        }
    }
    row("**total**", totals);
    let what = STEPS.map(|step| format!("CPU time to {step} as a multiple of {release}'s"));
    let [generating, building] = totals.map(|[old, new]| new / old);
    bench.targets.at_most(&what[0], generating, GROWTH_ALLOWED);
    bench
        .targets
        .out_of_reach(&what[1], building, GROWTH_ALLOWED, BUILD_GROWTH_REACHED);
    Ok(())
}

fn measure(bench: &Bench, programs: &[Binary; 2], project: &Project) -> Result<Costs> {
    let generating = best_in_turns(GENERATING_ROUNDS, |side| {
        Ok(ours::generate(&programs[side], bench.meter, &project.crds())?.usage)
    })?;
    let builder = &bench.builder;
    let crates = [
        ours::write_with(&programs[0], &builder.scratch, project)?,
        ours::write(&builder.scratch, project, &[])?,
    ];
    let builds = crates
        .each_ref()
        .map(|written| Build::plain(&written.library, Profile::Dev));
    let building = best_in_turns(BUILDING_ROUNDS, |side| builder.time(builds[side]))?;
    builds
        .into_iter()
        .try_for_each(|build| builder.clean(build))?;
    Ok([generating, building])
}

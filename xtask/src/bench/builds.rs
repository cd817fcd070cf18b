//! Both sides' builds of each project, as the debug and release parts report them.

use anyhow::Result;

use super::builder::Build;
use super::meter::Usage;
use super::ours::{self, Written};
use super::shared::Bench;
use super::table::{Table, ratio};
use crate::project::Project;
use crate::scratch::Profile;

const COLUMNS: [&str; 7] = [
    "kinds, kopium",
    "kinds, crd2rs",
    "CPU s, kopium",
    "CPU s, crd2rs",
    "ratio",
    "peak MB, kopium",
    "peak MB, crd2rs",
];

/// What one side built, and at what cost.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub kinds: usize,
    pub usage: Usage,
}

/// Prints the table, and gives kopium's cost and crd2rs's for each project. `use_programs` gets both sides' crates,
/// in that order, while their programs exist.
pub fn compare(
    bench: &mut Bench,
    title: &str,
    projects: &[Project],
    profile: Profile,
    mut use_programs: impl FnMut(&Project, [&Written; 2]) -> Result<()>,
) -> Result<Vec<[Cost; 2]>> {
    let table = Table::start(title, "project", &COLUMNS);
    let builder = &bench.builder;
    let (mut rows, mut totals) = (Vec::new(), [Cost::default(); 2]);
    for project in projects {
        let sides = [
            bench.kopium.build(bench.meter, builder, project, profile)?,
            ours::build(builder, project, profile)?,
        ];
        let costs = sides.each_ref().map(|(written, usage)| Cost {
            kinds: written.kinds,
            usage: *usage,
        });
        table.row(&project.name, &cells(costs));
        rows.push(costs);
        for (total, cost) in totals.iter_mut().zip(costs) {
            total.kinds += cost.kinds;
            total.usage += cost.usage;
        }
        let crates = sides.map(|(written, _)| Written {
            consumer: written.consumer.built_with(profile),
            ..written
        });
        use_programs(project, crates.each_ref())?;
        for written in &crates {
            builder.clean(Build::plain(&written.library, profile))?;
        }
    }
    table.row("**total**", &cells(totals));
    Ok(rows)
}

fn cells([kopium, ours]: [Cost; 2]) -> [String; 7] {
    [
        kopium.kinds.to_string(),
        ours.kinds.to_string(),
        format!("{:.1}", kopium.usage.cpu_seconds),
        format!("{:.1}", ours.usage.cpu_seconds),
        ratio(ours.usage.cpu_seconds, kopium.usage.cpu_seconds),
        format!("{:.0}", kopium.usage.peak_megabytes),
        format!("{:.0}", ours.usage.peak_megabytes),
    ]
}

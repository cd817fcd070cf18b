//! The cost of generating, and how much is generated.

use anyhow::Result;
use crd2rs::Generator;
use regex::Regex;

use super::meter::Usage;
use super::ours;
use super::shared::Bench;
use super::table::{Table, ratio};
use crate::binary::Binary;
use crate::kopium::Calls;
use crate::project::Project;

const RUNS: usize = 3;
const SHARE_OF_KOPIUM: f64 = 0.4;
const LONGEST_NAME_ALLOWED: f64 = 60.0;

const COLUMNS: [&str; 11] = [
    "served kinds",
    "kinds with a type",
    "wall s, kopium",
    "wall s, crd2rs",
    "wall ratio",
    "CPU s, kopium",
    "CPU s, crd2rs",
    "CPU ratio",
    "structs",
    "enums",
    "longest name",
];

/// One side's output, and its cost.
#[derive(Clone, Copy, Default)]
struct Output {
    usage: Usage,
    kinds: usize,
    structs: usize,
    enums: usize,
    longest_name: usize,
}

impl Output {
    fn add(&mut self, other: Self) {
        self.usage += other.usage;
        self.kinds += other.kinds;
        self.structs += other.structs;
        self.enums += other.enums;
        self.longest_name = self.longest_name.max(other.longest_name);
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let projects = bench.options.projects()?;
    let program = Binary::of_this_checkout()?;
    let title = "Generating (pairs are kopium / crd2rs)";
    let table = Table::start(title, "project", &COLUMNS);
    let (mut all_served, mut kopium, mut ours) = (0, Output::default(), Output::default());
    for project in &projects {
        let (served, theirs) = with_kopium(bench, project)?;
        let own = with_crd2rs(bench, &program, project)?;
        table.row(&project.name, &cells(served, theirs, own));
        all_served += served;
        kopium.add(theirs);
        ours.add(own);
    }
    table.row("**total**", &cells(all_served, kopium, ours));

    let targets = &mut bench.targets;
    let wall = ours.usage.wall_seconds / kopium.usage.wall_seconds;
    targets.at_most(
        "wall time to generate as a share of kopium's",
        wall,
        SHARE_OF_KOPIUM,
    );
    let untyped = all_served.abs_diff(ours.kinds);
    targets.at_most("served kinds without a type", untyped as f64, 0.0);
    targets.at_most(
        "longest type name",
        ours.longest_name as f64,
        LONGEST_NAME_ALLOWED,
    );
    Ok(())
}

/// The number of served kinds, and what kopium makes of the project.
fn with_kopium(bench: &mut Bench, project: &Project) -> Result<(usize, Output)> {
    let calls = Calls::new(project)?;
    let mut modules = Vec::new();
    let usage = Usage::best_of(RUNS, || {
        let usage;
        (modules, usage) = super::kopium::run(&calls, bench.meter)?;
        Ok(usage)
    })?;
    let mut output = Output {
        usage,
        kinds: modules.len(),
        ..Output::default()
    };
    let definition = Regex::new(r"(?m)^pub (struct|enum) (\w+)")?;
    for module in &modules {
        for found in definition.captures_iter(&module.source) {
            match &found[1] {
                "struct" => output.structs += 1,
                _ => output.enums += 1,
            }
            output.longest_name = output.longest_name.max(found[2].chars().count());
        }
    }
    Ok((calls.by_kind.len(), output))
}

fn with_crd2rs(bench: &Bench, program: &Binary, project: &Project) -> Result<Output> {
    let crds = project.crds();
    let usage = Usage::best_of(RUNS, || {
        Ok(ours::generate(program, bench.meter, &crds)?.usage)
    })?;
    let generated = Generator::new().input(crds).generate()?;
    let summary = generated.summary();
    Ok(Output {
        usage,
        kinds: summary.kind_versions,
        structs: summary.structs,
        enums: summary.enums,
        longest_name: summary.longest_name.chars().count(),
    })
}

fn cells(served: usize, kopium: Output, ours: Output) -> [String; 11] {
    let pair = |count: fn(Output) -> usize| format!("{} / {}", count(kopium), count(ours));
    [
        served.to_string(),
        pair(|output| output.kinds),
        format!("{:.3}", kopium.usage.wall_seconds),
        format!("{:.3}", ours.usage.wall_seconds),
        ratio(ours.usage.wall_seconds, kopium.usage.wall_seconds),
        format!("{:.3}", kopium.usage.cpu_seconds),
        format!("{:.3}", ours.usage.cpu_seconds),
        ratio(ours.usage.cpu_seconds, kopium.usage.cpu_seconds),
        pair(|output| output.structs),
        pair(|output| output.enums),
        pair(|output| output.longest_name),
    ]
}

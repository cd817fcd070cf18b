//! The cost of a release build, and how fast its types parse and write JSON.

use anyhow::{Context, Result, ensure};

use super::shared::Bench;
use super::speed::{GROUPS, STEPS, Speed, measure};
use super::table::Table;
use super::{Options, builds};
use crate::project::Project;
use crate::scratch::Profile;

/// How many times kopium's time each of [`STEPS`] may take.
const SLOWDOWN_ALLOWED: [f64; 2] = [1.0, 1.1];

pub fn run(bench: &mut Bench) -> Result<()> {
    let projects = chosen_projects(bench.options)?;
    let mut rows = Vec::new();
    builds::compare(
        bench,
        "Release build",
        &projects,
        Profile::Release,
        |project, sides| {
            let speeds = measure(project, sides).with_context(|| project.name.clone())?;
            rows.push((project.name.clone(), speeds));
            Ok(())
        },
    )?;

    for (index, group) in GROUPS.into_iter().enumerate() {
        let table = Table::start(
            &format!("JSON speed: {group}"),
            "project",
            &Speed::columns("kopium"),
        );
        let mut total = Speed::default();
        for (name, speeds) in &rows {
            table.row(name, &speeds[index].cells());
            total.add(speeds[index]);
        }
        table.row("**total**", &total.cells());
        let [kopium, ours] = total.times;
        for (step, name) in STEPS.into_iter().enumerate() {
            let what = format!("time to {name} {group} as a multiple of kopium's");
            if total.timed == 0 {
                bench
                    .targets
                    .not_judged(&what, "there is none that both sides round-trip");
            } else {
                let slowdown = ours[step] as f64 / kopium[step] as f64;
                bench
                    .targets
                    .at_most(&what, slowdown, SLOWDOWN_ALLOWED[step]);
            }
        }
    }
    Ok(())
}

pub fn chosen_projects(options: &Options) -> Result<Vec<Project>> {
    let mut projects = options.projects()?;
    let chosen = &options.release_projects;
    for name in chosen {
        let exists = projects.iter().any(|project| project.name == *name);
        ensure!(
            exists,
            "--release-projects: this run has no project `{name}`"
        );
    }
    projects.retain(|project| chosen.is_empty() || chosen.contains(&project.name));
    Ok(projects)
}

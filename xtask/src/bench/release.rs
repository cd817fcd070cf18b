//! The cost of a release build, and how fast its types parse and write JSON.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::ours::Written;
use super::shared::Bench;
use super::table::{Table, ratio};
use super::{Options, builds};
use crate::corpus::compare;
use crate::fill;
use crate::project::{KindId, Origin, Project, Schemas};
use crate::scratch::{Profile, Times};

/// For each of [`STEPS`].
const SLOWDOWN_ALLOWED: [f64; 2] = [1.0, 1.1];

/// The sides take turns, so that a busy spell hits both.
const ROUNDS: usize = 41;
/// In a round, the program goes through all objects this often. The first pass warms it up.
const PASSES: usize = 5;

const GROUPS: [&str; 2] = ["examples", "filled objects"];
const STEPS: [&str; 2] = ["parse", "write"];

const COLUMNS: [&str; 7] = [
    "objects timed",
    "parse µs, kopium",
    "parse µs, crd2rs",
    "parse ratio",
    "write µs, kopium",
    "write µs, crd2rs",
    "write ratio",
];

/// One group of objects.
#[derive(Clone, Copy, Default)]
struct Speed {
    objects: usize,
    timed: usize,
    /// Kopium's and crd2rs's, summed over the timed objects.
    times: [Times; 2],
}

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
        let table = Table::start(&format!("JSON speed: {group}"), "project", &COLUMNS);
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

/// One result for each of [`GROUPS`].
fn measure(project: &Project, sides: [&Written; 2]) -> Result<[Speed; 2]> {
    let schemas = project.schemas()?;
    let examples: Vec<_> = (project.samples(&schemas)?.into_iter())
        .filter(|sample| sample.origin == Origin::Example)
        .map(|sample| sample.object)
        .collect();
    let filled: Vec<_> = (schemas.iter())
        .map(|(kind, schema)| fill::object(kind, schema))
        .collect();
    Ok([
        race(&schemas, &examples, sides)?,
        race(&schemas, &filled, sides)?,
    ])
}

fn race(schemas: &Schemas, objects: &[Value], sides: [&Written; 2]) -> Result<Speed> {
    // A type that drops part of an object has less work to do.
    let mut timed: Vec<_> = objects.iter().collect();
    for side in sides {
        let answers = side.consumer.round_trip(&timed)?;
        let kept = timed
            .into_iter()
            .zip(answers)
            .filter_map(|(object, answer)| {
                let comparison = compare(schemas.get(&KindId::of(object))?, object, &answer.ok()?);
                comparison.differences.is_empty().then_some(object)
            });
        timed = kept.collect();
    }
    let passes = timed.repeat(PASSES);
    let mut laps = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (side, laps) in sides.iter().zip(&mut laps) {
            laps.extend(side.consumer.time(&passes)?);
        }
    }
    Ok(Speed {
        objects: objects.len(),
        timed: timed.len(),
        times: laps.map(|laps| sum_of_best(&laps, timed.len())),
    })
}

/// `laps` holds whole passes over `objects` objects.
fn sum_of_best(laps: &[Times], objects: usize) -> Times {
    [0, 1].map(|step| {
        let best = |object| {
            laps.iter()
                .skip(object)
                .step_by(objects)
                .map(|lap| lap[step])
                .min()
        };
        (0..objects).filter_map(best).sum()
    })
}

impl Speed {
    fn add(&mut self, other: Self) {
        self.objects += other.objects;
        self.timed += other.timed;
        let totals = self.times.as_flattened_mut().iter_mut();
        for (total, time) in totals.zip(other.times.as_flattened()) {
            *total += time;
        }
    }

    fn cells(self) -> Vec<String> {
        let mut cells = vec![format!("{} of {}", self.timed, self.objects)];
        for step in 0..STEPS.len() {
            let [kopium, ours] = self.times.map(|times| times[step] as f64 / 1e3);
            cells.extend([
                format!("{kopium:.1}"),
                format!("{ours:.1}"),
                ratio(ours, kopium),
            ]);
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_object_counts_with_its_best_time_for_each_step() {
        let laps = [[5, 1], [100, 900], [3, 2], [200, 700]];
        assert_eq!(sum_of_best(&laps, 2), [103, 701]);
        assert_eq!(sum_of_best(&[], 0), [0, 0]);
    }
}

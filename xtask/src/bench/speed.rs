//! How fast two builds of a project's types parse and write JSON.

use anyhow::Result;
use serde_json::Value;

use super::ours::Written;
use super::table::ratio;
use crate::corpus::compare;
use crate::fill;
use crate::project::{KindId, Origin, Project, Schemas};
use crate::scratch::Times;

/// The sides take turns, so that a busy spell hits both.
const ROUNDS: usize = 101;
/// In a round, the program goes through all objects this often. The first pass warms it up.
const PASSES: usize = 5;

pub const GROUPS: [&str; 2] = ["examples", "filled objects"];
pub const STEPS: [&str; 2] = ["parse", "write"];

/// One group of objects.
#[derive(Clone, Copy, Default)]
pub struct Speed {
    objects: usize,
    pub timed: usize,
    /// The other side's and ours, summed over the timed objects.
    pub times: [Times; 2],
}

/// The objects of each of [`GROUPS`].
pub fn groups(project: &Project, schemas: &Schemas) -> Result<[Vec<Value>; 2]> {
    let examples = project
        .samples(schemas)?
        .into_iter()
        .filter(|sample| sample.origin == Origin::Example);
    let filled = schemas
        .iter()
        .map(|(kind, schema)| fill::object(kind, schema));
    Ok([
        examples.map(|sample| sample.object).collect(),
        filled.collect(),
    ])
}

/// One result for each of [`GROUPS`].
pub fn measure(project: &Project, sides: [&Written; 2]) -> Result<[Speed; 2]> {
    let schemas = project.schemas()?;
    let [examples, filled] = groups(project, &schemas)?;
    Ok([
        race_if_kept(&schemas, &examples, sides)?,
        race_if_kept(&schemas, &filled, sides)?,
    ])
}

fn race_if_kept(schemas: &Schemas, objects: &[Value], sides: [&Written; 2]) -> Result<Speed> {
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
    Ok(Speed {
        objects: objects.len(),
        ..race(&timed, sides)?
    })
}

pub fn race(timed: &[&Value], sides: [&Written; 2]) -> Result<Speed> {
    let passes = timed.repeat(PASSES);
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let time =
            |side: &Written| anyhow::Ok(sum_of_best(&side.consumer.time(&passes)?, timed.len()));
        rounds.push([time(sides[0])?, time(sides[1])?]);
    }
    Ok(Speed {
        objects: timed.len(),
        timed: timed.len(),
        times: median_by_ratio(rounds),
    })
}

/// For each step, both times of one round. The best times could be from a quiet moment that only one side had.
fn median_by_ratio(mut rounds: Vec<[Times; 2]>) -> [Times; 2] {
    let mut median = [Times::default(); 2];
    for step in 0..STEPS.len() {
        let ratio = |[other, ours]: &[Times; 2]| ours[step] as f64 / other[step] as f64;
        rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        [median[0][step], median[1][step]] = rounds[rounds.len() / 2].map(|side| side[step]);
    }
    median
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
    pub fn add(&mut self, other: Self) {
        self.objects += other.objects;
        self.timed += other.timed;
        let totals = self.times.as_flattened_mut().iter_mut();
        for (total, time) in totals.zip(other.times.as_flattened()) {
            *total += time;
        }
    }

    /// The headings of [`cells`](Self::cells), beside the side called `other`.
    pub fn columns(other: &str) -> Vec<String> {
        let of_step = |step| {
            [
                format!("{step} µs, {other}"),
                format!("{step} µs, crd2rs"),
                format!("{step} ratio"),
            ]
        };
        ["objects timed".to_owned()]
            .into_iter()
            .chain(STEPS.into_iter().flat_map(of_step))
            .collect()
    }

    pub fn cells(self) -> Vec<String> {
        let mut cells = vec![format!("{} of {}", self.timed, self.objects)];
        for step in 0..STEPS.len() {
            let [other, ours] = self.times.map(|times| times[step] as f64 / 1e3);
            cells.extend([
                format!("{other:.1}"),
                format!("{ours:.1}"),
                ratio(ours, other),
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

    #[test]
    fn a_quiet_moment_for_one_side_does_not_count() {
        let rounds = vec![
            [[5, 20], [20, 24]],
            [[20, 20], [22, 5]],
            [[30, 30], [30, 33]],
        ];
        assert_eq!(median_by_ratio(rounds), [[20, 30], [22, 33]]);
    }
}

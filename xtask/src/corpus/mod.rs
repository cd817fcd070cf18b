//! `cargo xtask corpus`: shows on real CRDs that generated code compiles and loses nothing.

mod compare;
mod newer;
mod report;
mod steps;
mod trial;
mod verdicts;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::project::{self, Project};
use crate::scratch::{Consumer, Purpose, Scratch, ScratchCrate, Target};
use crate::skipped::Skipped;
use crate::{checklist, inputs};
pub use compare::compare;
pub use newer::run as with_newer_objects;
use report::Report;
pub use steps::Skip;
use steps::Step;
use trial::Trial;

/// Enough crates to keep the cores busy, and few enough that results keep coming.
const PROJECTS_AT_ONCE: usize = 8;

#[derive(clap::Args)]
pub struct Options {
    /// A project (crds/, and verdicts.jsonl or examples/ if it has any), or a folder of projects
    /// [default: the corpus of `cargo xtask inputs`]
    #[arg(value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// Slow checks to leave out
    #[arg(long, value_name = "CHECK", value_delimiter = ',')]
    skip: Vec<Skip>,
}

pub fn run(options: &Options) -> Result<Skipped> {
    let dirs = match options.dirs.as_slice() {
        [] => match inputs::corpus_if_reachable("the corpus")? {
            Ok(corpus) => vec![corpus],
            Err(skipped) => return Ok(skipped),
        },
        dirs => dirs.to_vec(),
    };
    check_all(&project::find(&dirs)?, Target::DEFAULT, &options.skip)?;
    let mut skipped = Skipped::nothing();
    for step in &options.skip {
        skipped.add(Skipped::one(checklist::name(step), "--skip"));
    }
    Ok(skipped)
}

/// Prints each project's figures, and the totals.
pub fn check_all(projects: &[Project], target: Target, skip: &[Skip]) -> Result<()> {
    let scratch = Scratch::open("corpus", target)?;

    let names = projects.iter().map(|project| project.name.len());
    let name_width = names.fold("project".len(), usize::max);
    Report::print_heading(name_width);
    let mut totals = Report::default();
    let mut failed = Vec::new();
    for batch in projects.chunks(PROJECTS_AT_ONCE) {
        for (project, report) in batch.iter().zip(check(batch, &scratch, skip)) {
            report.print_project(&project.name, name_width);
            if !report.failures.is_empty() {
                failed.push(project.name.as_str());
            }
            totals.add(report);
        }
    }
    totals.print_totals();
    let agreeing = totals.verdicts;
    ensure!(
        agreeing.passed as f64 >= verdicts::AGREEMENT * agreeing.of as f64,
        "only {agreeing} verdicts agree with the API server's"
    );
    ensure!(
        failed.is_empty(),
        "{} of {} projects failed: {}",
        failed.len(),
        projects.len(),
        failed.join(", ")
    );
    Ok(())
}

/// Builds each project's consumer, and shows it to `visit` while it is there.
pub fn with_patches(
    projects: &[Project],
    mut visit: impl FnMut(&Project, &Consumer) -> Result<()>,
) -> Result<()> {
    let scratch = Scratch::open("corpus", Target::DEFAULT)?;
    for batch in projects.chunks(PROJECTS_AT_ONCE) {
        let prepare =
            |project| Trial::prepare(project, &scratch, Purpose::Patches, &mut Report::default());
        let trials: Vec<_> = batch.iter().map(prepare).collect::<Result<_>>()?;
        build(
            &scratch,
            &Vec::from_iter(trials.iter().map(|trial| &trial.library)),
        )?;
        (batch.iter().zip(&trials))
            .try_for_each(|(project, trial)| visit(project, &trial.consumer))?;
    }
    Ok(())
}

/// The crates and their consumers.
pub fn build(scratch: &Scratch, crates: &[&ScratchCrate]) -> Result<()> {
    Step::build()
        .run_each(scratch, crates)
        .into_iter()
        .collect()
}

/// A project that fails to generate or to build drops out. The others go through every check.
fn check(projects: &[Project], scratch: &Scratch, skip: &[Skip]) -> Vec<Report> {
    let mut reports: Vec<_> = projects.iter().map(|_| Report::default()).collect();
    for (project, report) in projects.iter().zip(&mut reports) {
        record(verdicts::check(project, report), report);
    }
    if skip.contains(&Skip::Build) {
        return reports;
    }
    let purpose = if skip.contains(&Skip::Faces) {
        Purpose::Plain
    } else {
        Purpose::Patches
    };
    let mut trials = Vec::new();
    for (project, report) in projects.iter().zip(&mut reports) {
        let prepared = Trial::prepare(project, scratch, purpose, report);
        if let Some(trial) = record(prepared, report) {
            trials.push((trial, report));
        }
    }

    let run = |step: &Step, trials: &[(Trial, &mut Report)]| {
        let crates: Vec<_> = trials.iter().map(|(trial, _)| &trial.library).collect();
        step.run_each(scratch, &crates)
    };
    let outcomes = run(&Step::build(), &trials);
    let mut built = Vec::new();
    for ((trial, report), outcome) in trials.into_iter().zip(outcomes) {
        if record(outcome, report).is_some() {
            record(trial.round_trip(report), report);
            built.push((trial, report));
        }
    }
    for step in &Step::checks(skip) {
        for (outcome, (_, report)) in run(step, &built).into_iter().zip(&mut built) {
            record(outcome, report);
        }
    }
    reports
}

/// Puts an error ahead of the samples' failures, of which only the first few are shown.
fn record<T>(outcome: Result<T>, report: &mut Report) -> Option<T> {
    outcome
        .map_err(|error| report.failures.insert(0, format!("{error:#}")))
        .ok()
}

//! The CPU time of `crd2rs validate` on the recorded verdicts, beside that of flux-schema.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::meter::Usage;
use super::shared::Bench;
use super::table::Table;
use crate::binary::Binary;
use crate::project::{Project, Verdict, document_files};
use crate::workspace;

/// The copies of each object, and how many times faster crd2rs must be on them.
const TARGETS: [(usize, f64); 2] = [(1, 8.0), (20, 5.0)];
const RUNS: usize = 3;

pub fn run(bench: &mut Bench) -> Result<()> {
    let Some(peer) = &bench.options.flux_schema else {
        bench.targets.not_judged(
            "validating beside flux-schema",
            "no --flux-schema was given",
        );
        return Ok(());
    };
    let program = Binary::of_this_checkout()?;
    let columns = [
        "objects",
        "1 copy, flux-schema",
        "crd2rs",
        "times faster",
        "20 copies, flux-schema",
        "crd2rs",
        "times faster",
    ];
    let table = Table::start("Validating, CPU s", "project", &columns);
    let row = |name: &str, objects: usize, times: &[[f64; 2]; 2]| {
        let cells = times.iter().flat_map(|[theirs, ours]| {
            [
                format!("{theirs:.2}"),
                format!("{ours:.2}"),
                format!("{:.1}", theirs / ours),
            ]
        });
        table.row(
            name,
            &Vec::from_iter([objects.to_string()].into_iter().chain(cells)),
        );
    };
    let (mut objects, mut totals) = (0, [[0.0; 2]; 2]);
    for project in bench.options.projects()? {
        let verdicts = project.verdicts()?;
        if !verdicts.is_empty() {
            let times = measure(bench, &program, peer, &project, &verdicts)?;
            row(&project.name, verdicts.len(), &times);
            objects += verdicts.len();
            totals
                .as_flattened_mut()
                .iter_mut()
                .zip(times.as_flattened())
                .for_each(|(total, time)| *total += time);
        }
    }
    row("**total**", objects, &totals);
    for ((copies, gain), [theirs, ours]) in TARGETS.into_iter().zip(totals) {
        let what = format!(
            "CPU time to validate as a share of flux-schema's, with {copies} of each object"
        );
        bench.targets.at_most(&what, ours / theirs, 1.0 / gain);
    }
    Ok(())
}

/// For each target, flux-schema's time and ours.
fn measure(
    bench: &Bench,
    program: &Binary,
    peer: &Path,
    project: &Project,
    verdicts: &[Verdict],
) -> Result<[[f64; 2]; 2]> {
    let dir = tempfile::tempdir()?;
    let (schemas, manifests) = (
        dir.path().join("schemas"),
        dir.path().join("manifests.yaml"),
    );
    let mut extract = Command::new(peer);
    extract
        .args(["extract", "crd", "--output-dir"])
        .arg(&schemas);
    workspace::output(extract.args(document_files(&project.crds())?))?;
    let (mut theirs, mut ours) = (Command::new(peer), program.command());
    // With a folder of its own, flux-schema downloads nothing.
    theirs
        .args(["validate", "--schema-location"])
        .args([&schemas, &manifests]);
    ours.args(["validate", "--format=json", "--crds"])
        .arg(project.crds())
        .arg(&manifests);

    let documents = verdicts.iter().map(|verdict| {
        Ok(format!(
            "---\n{}",
            serde_saphyr::to_string(&verdict.object)?
        ))
    });
    let yaml = documents.collect::<Result<String>>()?;
    let mut times = [[0.0; 2]; 2];
    for ((copies, _), times) in TARGETS.into_iter().zip(&mut times) {
        fs_err::write(&manifests, yaml.repeat(copies))?;
        let time = |command, check: &dyn Fn(&str) -> Result<()>| {
            let usage = Usage::best_of(RUNS, || {
                let (output, usage) = bench.meter.run(command)?;
                check(&String::from_utf8_lossy(&output.stdout)).map(|()| usage)
            });
            usage.map(|usage| usage.cpu_seconds)
        };
        let saw_all = |report: &str| {
            let count = format!("{} resources found", copies * verdicts.len());
            ensure!(
                report.contains(&count),
                "{}: flux-schema did not read every object",
                project.name
            );
            Ok(())
        };
        *times = [
            time(&theirs, &saw_all)?,
            time(&ours, &|report| check_verdicts(report, verdicts, copies))?,
        ];
    }
    Ok(times)
}

fn check_verdicts(report: &str, verdicts: &[Verdict], copies: usize) -> Result<()> {
    ensure!(
        report.lines().count() == copies * verdicts.len(),
        "crd2rs did not read every object"
    );
    for (line, verdict) in report.lines().zip(verdicts.iter().cycle()) {
        let is_same = serde_json::from_str::<Value>(line)?["valid"] == verdict.accepted;
        ensure!(
            is_same,
            "{}: the recorded verdict differs from {line}",
            verdict.label
        );
    }
    Ok(())
}

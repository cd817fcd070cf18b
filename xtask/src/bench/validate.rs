//! Objects validated per second, beside server-side dry runs of the same objects.

use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::meter::Usage;
use super::shared::Bench;
use super::table::Table;
use crate::binary::Binary;
use crate::cluster::Cluster;
use crate::project::{Origin, Project};

/// Enough objects for their time to stand out from that of reading the CRDs.
const OBJECTS_TIMED: usize = 20_000;
const RUNS: usize = 2;

pub fn run(bench: &mut Bench) -> Result<()> {
    let (program, cluster) = (Binary::of_this_checkout()?, Cluster::start()?);
    let table = Table::start(
        "Validating",
        "project",
        &["objects", "per s, server", "per s, crd2rs", "times faster"],
    );
    let row = |name: &str, [count, server, ours]: [f64; 3]| {
        table.row(
            name,
            &[count, count / server, count / ours, server / ours]
                .map(|figure| format!("{figure:.0}")),
        );
    };
    let mut totals = [0.0; 3];
    for project in bench.options.projects()? {
        let samples = project.samples(&project.schemas()?)?.into_iter();
        let examples = samples.filter(|sample| sample.origin == Origin::Example);
        let objects: Vec<_> = examples
            .map(|sample| format!("{}\n", sample.object))
            .collect();
        if !objects.is_empty() {
            let server = server_seconds(&cluster, &project, &objects)?;
            let figures = [
                objects.len() as f64,
                server,
                own_seconds(bench, &program, &project, &objects)?,
            ];
            row(&project.name, figures);
            totals = std::array::from_fn(|column| totals[column] + figures[column]);
        }
    }
    row("**total**", totals);
    bench.targets.at_most(
        "time to validate as a share of a dry run's",
        totals[2] / totals[1],
        1.0 / 20.0,
    );
    Ok(())
}

/// One pass, as the difference between a run with many passes and a run with one.
fn own_seconds(
    bench: &Bench,
    program: &Binary,
    project: &Project,
    objects: &[String],
) -> Result<f64> {
    let time = |passes: usize| {
        let mut file = NamedTempFile::new()?;
        file.write_all(objects.concat().repeat(passes).as_bytes())?;
        let mut command = program.command();
        command
            .args(["validate", "--crds"])
            .arg(project.crds())
            .arg(file.path());
        Usage::best_of(RUNS, || {
            let (output, usage) = bench.meter.run(&command)?;
            ensure!(
                output.status.success(),
                "{}: an accepted example was refused",
                project.name
            );
            Ok(usage)
        })
    };
    let passes = OBJECTS_TIMED.div_ceil(objects.len());
    Ok((time(passes + 1)?.wall_seconds - time(1)?.wall_seconds) / passes as f64)
}

/// One pass, by the server's own clock, which leaves out the client and the network.
fn server_seconds(cluster: &Cluster, project: &Project, objects: &[String]) -> Result<f64> {
    let without_webhook = |(mut crd, _): (Value, _)| {
        crd["spec"]["conversion"] = json!({"strategy": "None"});
        crd.to_string()
    };
    let crds: String = project
        .definitions()?
        .into_iter()
        .map(without_webhook)
        .collect();
    cluster.kubectl(&["create", "-f", "-"], &crds)?;
    cluster.wait_for_crds()?;
    let pass = || {
        let before = dry_run_seconds(cluster)?;
        cluster.kubectl(
            &["create", "--dry-run=server", "--validate=strict", "-f", "-"],
            &objects.concat(),
        )?;
        anyhow::Ok(dry_run_seconds(cluster)? - before)
    };
    // The server holds back each create in a CRD's first seconds.
    std::thread::sleep(std::time::Duration::from_secs(5));
    // In the first pass it also prepares its schemas.
    let seconds = (0..RUNS).try_fold(pass()?, |best, _| anyhow::Ok(best.min(pass()?)))?;
    cluster.kubectl(&["delete", "crd", "--all"], "")?;
    Ok(seconds)
}

fn dry_run_seconds(cluster: &Cluster) -> Result<f64> {
    let metrics = cluster.kubectl(&["get", "--raw", "/metrics"], "")?;
    let sums = metrics.lines().filter(|line| {
        line.starts_with("apiserver_request_duration_seconds_sum{")
            && line.contains("dry_run=\"All\"")
    });
    sums.map(|line| Ok(line.rsplit(' ').next().unwrap_or_default().parse::<f64>()?))
        .sum()
}

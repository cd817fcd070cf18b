//! Seeded sequences of applies, edits, imports, taints, kills, switches of the cluster and other people's changes.

mod config;
mod invariants;
mod steps;
mod world;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::steps::Sequence;
use self::world::{GROUP, World};
use super::cli::{CLIS, Workspace, side_by_side};
use super::lamps::CRD;
use crate::cluster::Cluster;

/// The CLIs take the seeds in turn.
pub fn run(crd2rs: &Path, clusters: &[Cluster; 2], seeds: Range<u64>) -> Result<()> {
    let crd = CRD.replace("GROUP", GROUP);
    for cluster in clusters {
        cluster.kubectl(&["create", "--filename=-"], &crd)?;
        cluster.wait_for_crds()?;
    }
    let runs = side_by_side(|cli| {
        let workspace = Workspace::empty(cli)?;
        workspace.write("lamp.yaml", &crd)?;
        workspace.write("crd2rs.toml", "inputs = ['lamp.yaml']")?;
        workspace.use_in_place(crd2rs, &["k8s"])?;
        let apis = [clusters[0].api()?, clusters[1].api()?];
        let run = |seed| {
            let mut sequence = Sequence::new(seed, &workspace, clusters, World::new(&apis, seed)?)?;
            let outcome = sequence.run();
            outcome.with_context(|| {
                format!(
                    "{}, seed {seed}, after:\n  {}\n",
                    cli.name,
                    sequence.log.join("\n  ")
                )
            })?;
            anyhow::Ok(sequence.outcomes)
        };
        let own = seeds
            .clone()
            .filter(|seed| CLIS[*seed as usize % CLIS.len()] == cli);
        Ok(Vec::from_iter(own.map(|seed| {
            run(seed).inspect_err(|error| println!("{error:#}\n"))
        })))
    })?;
    let (mut applies, mut failures) = (BTreeMap::new(), 0);
    for run in runs.into_iter().flatten() {
        failures += usize::from(run.is_err());
        run.into_iter()
            .flatten()
            .for_each(|outcome| *applies.entry(outcome).or_insert(0) += 1);
    }
    println!(
        "{failures} of {} sequences failed, and the others had these applies: {applies:?}",
        seeds.count()
    );
    ensure!(
        failures == 0 && applies.contains_key(steps::SUCCEEDED),
        "the sequences do not hold"
    );
    Ok(())
}

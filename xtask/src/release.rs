//! `cargo xtask release`: the checks that are too slow for `.ci/run`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;

use crate::corpus::{self, DEFAULT_CORPUS, Skip};
use crate::scratch::Target;
use crate::skipped::Skipped;
use crate::{bench, checklist, e2e, guard, names, project, shapes, workspace};

/// Other seeds than those of `cargo xtask guard`, and ten times as many.
const SEEDS: Range<u64> = 1000..1060;
const VERDICT_CRDS: usize = 100;
const EDITED_CRDS: usize = 50;

#[derive(clap::Args)]
pub struct Options {
    /// The checks to run [default: all]
    #[arg(value_name = "CHECK")]
    checks: Vec<Check>,
    /// A folder of projects for the catalogue check, which is skipped without one
    #[arg(long, value_name = "DIR")]
    catalogue: Option<PathBuf>,
    /// A folder of PROJECT/N-TAG/crds for the upgrades and diff checks
    #[arg(long, value_name = "DIR")]
    releases: Option<PathBuf>,
    /// A folder of public manifests for the built-in check, which is skipped without one
    #[arg(long, value_name = "DIR")]
    manifests: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Check {
    /// The crates' API has all of the last release's
    Api,
    /// The frozen output is what the last release writes
    Frozen,
    /// The crates' archives build
    Package,
    /// Many random CRDs build with every face, and their objects round-trip
    Random,
    /// The validator gives a real API server's verdicts on many random schemas and objects
    Verdicts,
    /// On public manifests and edits of them, built-in kinds get a real API server's verdicts
    BuiltIn,
    /// `diff` misses no break in real upgrades and random edits, and a server confirms its examples
    Diff,
    /// With a lock, no name moves or goes in real upgrades
    Upgrades,
    /// The corpus has its authors' names, and still has all of the last release's
    Names,
    /// The corpus builds and round-trips on the earliest and the latest Kubernetes of each target
    Kubernetes,
    /// Plain output compiles with Rust 1.85, on each target
    Rust,
    /// A generated crate passes `cargo publish --dry-run`, and builds as on docs.rs
    Publish,
    /// On a real API server, extracting a patch from a corpus object and applying it changes nothing
    Extract,
    /// A CRD that kube derives around each corpus kind's spec gives the recorded verdicts
    Schemas,
    /// Both Terraform providers render the corpus alike, and each example applies and is destroyed
    Terraform,
    /// The plain types of a large catalogue build and round-trip
    Catalogue,
    /// Generating and debug builds cost no more than with the last release
    Cost,
}

pub fn run(options: &Options) -> Result<Skipped> {
    checklist::run(checklist::chosen(&options.checks), |check| {
        let corpus = corpus::default_folder();
        match (check, corpus, &options.catalogue) {
            (Check::Api, ..) => guard::api::run()?,
            (Check::Frozen, ..) => guard::frozen::run()?,
            (Check::Package, ..) => package()?,
            (Check::Random, ..) => guard::random::run(SEEDS)?,
            (Check::Verdicts, ..) => e2e::compare_verdicts(VERDICT_CRDS)?,
            (Check::BuiltIn, ..) => match &options.manifests {
                Some(dir) => e2e::compare_built_in(dir)?,
                None => return Ok(Skipped::one("built-in", "no --manifests was given")),
            },
            (Check::Diff | Check::Upgrades, ..) => {
                return with_releases(*check, options.releases.as_deref());
            }
            (Check::Names, Some(corpus), _) => names::of_the_corpus(&corpus)?,
            (Check::Kubernetes, Some(corpus), _) => guard::kubernetes::in_full(corpus)?,
            (Check::Rust, ..) => return guard::rust::run(&shapes::releases()?),
            (Check::Publish, ..) => guard::publish::run()?,
            (Check::Extract, Some(corpus), _) => e2e::patches::run(&project::find(&[corpus])?)?,
            (Check::Schemas, Some(corpus), _) => e2e::schemas::run(&project::find(&[corpus])?)?,
            (Check::Terraform, Some(corpus), _) => {
                e2e::terraform::run_in_full(&project::find(&[corpus])?)?
            }
            (Check::Cost, Some(_), _) => return bench::beside_the_release(),
            (
                Check::Names
                | Check::Kubernetes
                | Check::Extract
                | Check::Schemas
                | Check::Terraform
                | Check::Cost,
                None,
                _,
            ) => {
                let why = format!("there is no {DEFAULT_CORPUS}");
                return Ok(Skipped::one(checklist::name(check), why));
            }
            (Check::Catalogue, _, Some(dir)) => catalogue(dir)?,
            (Check::Catalogue, _, None) => {
                return Ok(Skipped::one("catalogue", "no --catalogue was given"));
            }
        }
        Ok(Skipped::nothing())
    })
}

fn with_releases(check: Check, releases: Option<&Path>) -> Result<Skipped> {
    match (check, releases) {
        (Check::Diff, _) => e2e::diff::run_in_full(EDITED_CRDS, releases)?,
        (_, Some(dir)) => names::across_upgrades(dir)?,
        (_, None) => {}
    }
    Ok(match releases {
        Some(_) => Skipped::nothing(),
        None => Skipped::one(
            format!("real releases in {}", checklist::name(&check)),
            "no --releases was given",
        ),
    })
}

fn package() -> Result<()> {
    let mut cargo = workspace::cargo(workspace::root());
    cargo.args(["package", "--allow-dirty"]);
    cargo.args(workspace::PUBLISHED.map(|name| format!("--package={name}")));
    workspace::show(workspace::without_a_program(&mut cargo))
}

fn catalogue(dir: &Path) -> Result<()> {
    let skip = [Skip::Faces, Skip::Clippy, Skip::Doc, Skip::Doctests];
    corpus::check_all(&project::find(&[dir.to_owned()])?, Target::DEFAULT, &skip)
}

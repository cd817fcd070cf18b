//! `cargo xtask release`: the checks that are too slow for `.ci/run`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;

use crate::corpus::{self, Skip};
use crate::scratch::Target;
use crate::skipped::Skipped;
use crate::{bench, checklist, e2e, guard, history, inputs, names, project, shapes, workspace};

/// Other seeds than those of `cargo xtask guard`, and ten times as many.
const SEEDS: Range<u64> = 1000..1060;
const SEQUENCES: Range<u64> = 1000..1200;
const VERDICT_CRDS: usize = 100;
const EDITED_CRDS: usize = 50;

#[derive(clap::Args)]
pub struct Options {
    /// The checks to run [default: all]
    #[arg(value_name = "CHECK")]
    checks: Vec<Check>,
    /// A folder of projects for the rules check, and for the catalogue check, which is skipped without one
    #[arg(long, value_name = "DIR")]
    catalogue: Option<PathBuf>,
    /// A folder of PROJECT/N-TAG/crds for the checks of upgrades [default: those of `cargo xtask inputs`]
    #[arg(long, value_name = "DIR")]
    releases: Option<PathBuf>,
    /// A folder of public manifests for the apply check, and for the built-in check, which is skipped without one
    #[arg(long, value_name = "DIR")]
    manifests: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Check {
    /// The crates' API has all of the last release's, apart from the breaks in the changelog
    Api,
    /// Each Cargo feature builds alone
    Features,
    /// The crates' archives build
    Package,
    /// Many random CRDs build with every face, and their objects round-trip
    Random,
    /// The validator gives a real API server's verdicts on many random schemas and objects
    Verdicts,
    /// On public manifests and edits of them, built-in kinds get a real API server's verdicts
    BuiltIn,
    /// On the corpus, public manifests and edits of both, the warnings agree with a real server-side apply
    Apply,
    /// Public CRDs, and edits of their rules and bounds, get a real API server's verdicts
    Rules,
    /// After a kill at any system call that writes, the next run completes or says the cure
    Kills,
    /// `diff` misses no break in real upgrades and random edits, and a server confirms its examples
    Diff,
    /// With a lock, no name moves or goes in real upgrades
    Upgrades,
    /// In real upgrades, the old types keep every field of the new objects
    Newer,
    /// The corpus has its authors' names, and those of the last release that the changelog does not break
    Names,
    /// `crd2rs names --kopium` has nearly all of kopium's names for the corpus, and compiles
    Kopium,
    /// The corpus builds and round-trips on the earliest and the latest Kubernetes of each target
    Kubernetes,
    /// Plain output compiles with Rust 1.85, on each target
    Rust,
    /// The whole workspace, with its tests, type-checks for macOS and Windows
    Systems,
    /// A generated crate passes `cargo publish --dry-run`, and builds as on docs.rs
    Publish,
    /// On a real API server, extracting a patch from a corpus object and applying it changes nothing
    Extract,
    /// A CRD that kube derives around each corpus kind's spec gives the recorded verdicts
    Schemas,
    /// Both Terraform providers render the corpus alike, and each example applies and is destroyed
    Terraform,
    /// Each accepted corpus example applies through `k8s_manifest`
    Manifests,
    /// Each scenario of managed resources holds under both Terraform and OpenTofu
    Scenarios,
    /// In random sequences of applies, imports, kills and others' changes, Terraform touches only its own
    Sequences,
    /// The plain types of a large catalogue build and round-trip
    Catalogue,
    /// Generating, debug builds, parsing and writing cost no more than with the last release
    Cost,
}

pub fn run(options: &Options) -> Result<Skipped> {
    let projects = || project::find(&[inputs::corpus()?]);
    let releases = || options.releases.clone().map_or_else(inputs::releases, Ok);
    checklist::run(checklist::chosen(&options.checks), |check| {
        match check {
            Check::Api => guard::api::run()?,
            Check::Features => guard::features::run()?,
            Check::Package => package()?,
            Check::Random => guard::random::run(SEEDS)?,
            Check::Verdicts => e2e::validate::with_random_crds(VERDICT_CRDS)?,
            Check::BuiltIn => match &options.manifests {
                Some(dir) => e2e::validate::built_in(dir)?,
                None => return Ok(Skipped::one("built-in", "no --manifests was given")),
            },
            Check::Apply => e2e::validate::applies(&projects()?, options.manifests.as_deref())?,
            Check::Rules => {
                let mut all = projects()?;
                all.extend(
                    history::find(&releases()?)?
                        .into_iter()
                        .flat_map(|history| history.releases),
                );
                all.extend(project::find(options.catalogue.as_slice())?);
                e2e::validate::rules(&all)?
            }
            Check::Kills => e2e::kill_runs()?,
            Check::Diff => e2e::diff::run_in_full(EDITED_CRDS, &releases()?)?,
            Check::Upgrades => names::across_upgrades(&releases()?)?,
            Check::Newer => corpus::with_newer_objects(&releases()?)?,
            Check::Names => names::of_the_corpus(&projects()?)?,
            Check::Kopium => names::beside_kopium(&projects()?)?,
            Check::Kubernetes => guard::kubernetes::in_full(inputs::corpus()?)?,
            Check::Rust => return guard::rust::run(&shapes::releases()?),
            Check::Systems => return guard::systems::in_full(),
            Check::Publish => guard::publish::run()?,
            Check::Extract => e2e::patches::run(&projects()?)?,
            Check::Schemas => e2e::schemas::run(&projects()?)?,
            Check::Terraform => e2e::terraform::run_in_full(&projects()?)?,
            Check::Manifests => {
                e2e::terraform::run_examples(&projects()?, e2e::terraform::Spelling::Manifest)?
            }
            Check::Scenarios => e2e::terraform::run_scenarios()?,
            Check::Sequences => e2e::terraform::run_sequences(SEQUENCES)?,
            Check::Cost => return bench::beside_the_release(),
            Check::Catalogue => match &options.catalogue {
                Some(dir) => catalogue(dir)?,
                None => return Ok(Skipped::one("catalogue", "no --catalogue was given")),
            },
        }
        Ok(Skipped::nothing())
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

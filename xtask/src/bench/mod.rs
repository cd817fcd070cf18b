//! `cargo xtask bench`: measures crd2rs beside kopium. `docs/benchmarks.md` gives the method.
//!
//! A part is a module with one `run`, which prints its tables and judges its targets.

mod builder;
mod builds;
mod debug;
mod faces;
mod generate;
mod kopium;
mod meter;
mod ours;
mod previous;
mod release;
mod scale;
mod table;
mod targets;
mod validate;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::corpus::{self, DEFAULT_CORPUS};
use crate::project::{self, Project};
use crate::skipped::Skipped;
use builder::Builder;
use kopium::Kopium;
pub use meter::Measure;
use meter::Meter;
use targets::Targets;

/// This project is written to break generators, so it says nothing about real CRDs.
const NOT_A_PUBLIC_PROJECT: &str = "pitfalls";

#[derive(clap::Args)]
pub struct Options {
    /// A project or a folder of projects [default: ../shared/corpus without pitfalls]
    #[arg(value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// The parts to run [default: all]
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    parts: Vec<Part>,
    /// Only time crd2rs's side of the debug part
    #[arg(long, conflicts_with = "parts")]
    quick: bool,
    /// Build each crate this often, and keep the cheapest build
    #[arg(long, value_name = "N", default_value = "1")]
    builds: NonZeroUsize,
    /// The projects for the release part, in which kopium's builds are slow [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    release_projects: Vec<String>,
    /// The folder of CRDs for the scale part, which is left out without one
    #[arg(long, value_name = "DIR")]
    catalogue: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The time to generate, and the types generated
    Generate,
    /// One call over the catalogue, and the growth with the input
    Scale,
    /// The cost of a debug build
    Debug,
    /// What each face adds to a debug build
    Faces,
    /// The cost of a release build, and JSON speed
    Release,
    /// Validating, beside server-side dry runs
    Validate,
    /// Generating and a debug build, beside the last release
    Previous,
}

/// What the parts share.
struct Bench<'a> {
    options: &'a Options,
    meter: &'a Meter,
    builder: Builder<'a>,
    kopium: Kopium,
    targets: Targets,
}

/// Only the part `previous`, on the whole corpus.
pub fn beside_the_release() -> Result<Skipped> {
    run(&Options {
        dirs: Vec::new(),
        parts: vec![Part::Previous],
        quick: false,
        builds: NonZeroUsize::MIN,
        release_projects: Vec::new(),
        catalogue: None,
    })
}

pub fn run(options: &Options) -> Result<Skipped> {
    options.check()?;
    let meter = Meter::new()?;
    let mut bench = Bench {
        options,
        meter: &meter,
        builder: Builder::open(&meter, options.builds)?,
        kopium: Kopium::default(),
        targets: Targets::default(),
    };
    if options.quick {
        debug::run_without_kopium(&bench)?;
        return Ok(Skipped::one("every target", "--quick"));
    }
    for part in Part::value_variants() {
        if options.parts.is_empty() || options.parts.contains(part) {
            match part {
                Part::Generate => generate::run(&mut bench)?,
                Part::Scale => scale::run(&mut bench)?,
                Part::Debug => debug::run(&mut bench)?,
                Part::Faces => faces::run(&mut bench)?,
                Part::Validate => validate::run(&mut bench)?,
                Part::Previous => previous::run(&mut bench)?,
                Part::Release => release::run(&mut bench)?,
            }
        }
    }
    bench.targets.conclude()
}

impl Options {
    /// Finds wrong flags now, since the part that needs them may be an hour away.
    fn check(&self) -> Result<()> {
        ensure!(
            self.catalogue.is_some() || !self.parts.contains(&Part::Scale),
            "the scale part needs --catalogue DIR"
        );
        if let Some(catalogue) = &self.catalogue {
            fs_err::read_dir(catalogue)?;
        }
        if !self.release_projects.is_empty() {
            release::chosen_projects(self)?;
        }
        Ok(())
    }

    fn is_whole_corpus(&self) -> bool {
        self.dirs.is_empty()
    }

    fn projects(&self) -> Result<Vec<Project>> {
        if !self.is_whole_corpus() {
            return project::find(&self.dirs);
        }
        let corpus = corpus::default_folder()
            .with_context(|| format!("no DIR was given, and there is no {DEFAULT_CORPUS}"))?;
        let mut projects = project::find(&[corpus])?;
        projects.retain(|project| project.name != NOT_A_PUBLIC_PROJECT);
        Ok(projects)
    }
}

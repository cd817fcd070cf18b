//! `cargo xtask bench`: measures crd2rs beside kopium. `docs/benchmarks.md` gives the method.
//!
//! A part is a module with one `run`, which prints its tables and judges its targets.

mod builder;
mod builds;
mod debug;
mod kopium;
mod meter;
mod ours;
mod table;
mod targets;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::corpus::DEFAULT_CORPUS;
use crate::project::{self, Project};
use crate::workspace;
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
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The cost of a debug build
    Debug,
}

/// What the parts share.
struct Bench<'a> {
    options: &'a Options,
    meter: &'a Meter,
    builder: Builder<'a>,
    kopium: Kopium,
    targets: Targets,
}

pub fn run(options: &Options) -> Result<()> {
    let meter = Meter::new()?;
    let mut bench = Bench {
        options,
        meter: &meter,
        builder: Builder::open(&meter, options.builds)?,
        kopium: Kopium::default(),
        targets: Targets::default(),
    };
    if options.quick {
        return debug::run_without_kopium(&bench);
    }
    for part in Part::value_variants() {
        if options.parts.is_empty() || options.parts.contains(part) {
            match part {
                Part::Debug => debug::run(&mut bench)?,
            }
        }
    }
    bench.targets.conclude()
}

impl Options {
    fn is_whole_corpus(&self) -> bool {
        self.dirs.is_empty()
    }

    fn projects(&self) -> Result<Vec<Project>> {
        if !self.is_whole_corpus() {
            return project::find(&self.dirs);
        }
        let corpus = workspace::root().join(DEFAULT_CORPUS);
        ensure!(
            corpus.exists(),
            "no DIR was given, and there is no {DEFAULT_CORPUS}"
        );
        let mut projects = project::find(&[corpus])?;
        projects.retain(|project| project.name != NOT_A_PUBLIC_PROJECT);
        Ok(projects)
    }
}

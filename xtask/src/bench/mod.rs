//! `cargo xtask bench`: measures crd2rs beside kopium. `docs/benchmarks.md` gives the method.
//!
//! A part is a module with one `run`, which prints its tables and judges its targets.

mod builder;
mod builds;
mod debug;
mod diff;
mod faces;
mod first_build;
mod flux_schema;
mod generate;
mod install;
mod kopium;
mod meter;
mod options;
mod ours;
mod previous;
mod previous_speed;
mod release;
mod render;
mod scale;
mod shared;
mod size;
mod speed;
mod table;
mod targets;
mod terraform;
mod validate;

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::skipped::Skipped;
use builder::Builder;
use kopium::Kopium;
pub use meter::Measure;
use meter::Meter;
pub use options::Options;
use options::Part;
use shared::Bench;
use targets::Targets;

/// Only the parts that compare with the last release, on the whole corpus.
pub fn beside_the_release() -> Result<Skipped> {
    run(&Options {
        dirs: Vec::new(),
        parts: vec![Part::Previous, Part::PreviousSpeed],
        quick: false,
        builds: NonZeroUsize::MIN,
        release_projects: Vec::new(),
        catalogue: None,
        releases: None,
        flux_schema: None,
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
                Part::Patch => faces::run_for_patches(&mut bench)?,
                Part::Validate => validate::run(&mut bench)?,
                Part::FluxSchema => flux_schema::run(&mut bench)?,
                Part::Render => render::run(&mut bench)?,
                Part::Terraform => terraform::run(&mut bench)?,
                Part::Diff => diff::run(&mut bench)?,
                Part::Previous => previous::run(&mut bench)?,
                Part::PreviousSpeed => previous_speed::run(&mut bench)?,
                Part::FirstBuild => first_build::run(&mut bench)?,
                Part::Size => size::run(&mut bench)?,
                Part::Install => install::run(&mut bench)?,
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
        ensure!(
            self.releases.is_some() || !self.parts.contains(&Part::Diff),
            "the diff part needs --releases DIR"
        );
        ensure!(
            self.flux_schema.is_some() || !self.parts.contains(&Part::FluxSchema),
            "the flux-schema part needs --flux-schema PROGRAM"
        );
        for dir in self.catalogue.iter().chain(&self.releases) {
            fs_err::read_dir(dir)?;
        }
        if !self.release_projects.is_empty() {
            release::chosen_projects(self)?;
        }
        Ok(())
    }
}

//! `cargo xtask guard`: checks that what users build still builds, in the ways that no test does.

pub mod api;
pub mod features;
pub mod kubernetes;
pub mod publish;
pub mod random;
pub mod rust;
pub mod systems;

use anyhow::Result;
use clap::ValueEnum;

use crate::checklist;
use crate::skipped::Skipped;

#[derive(clap::Args)]
pub struct Options {
    /// The guards to run [default: all]
    #[arg(value_name = "GUARD")]
    guards: Vec<Guard>,
    /// The first seed of the random CRDs
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Guard {
    /// The output builds and round-trips on a sample of the targets
    Kubernetes,
    /// Plain output compiles with Rust 1.85, on a sample of the targets
    Rust,
    /// Seeded random CRDs build with every face, and their objects round-trip
    Random,
    /// The command and the runtime type-check for macOS and Windows
    Systems,
}

const RANDOM_GROUPS: u64 = 6;

pub fn run(options: &Options) -> Result<Skipped> {
    checklist::run(checklist::chosen(&options.guards), |guard| {
        match guard {
            Guard::Kubernetes => kubernetes::sample(),
            Guard::Rust => return rust::sample(),
            Guard::Systems => return systems::product(),
            Guard::Random => random::run(options.seed..options.seed + RANDOM_GROUPS),
        }
        .map(|()| Skipped::nothing())
    })
}

//! The benchmark's flags, and the projects that they choose.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use crate::inputs;
use crate::project::{self, Project};

/// This project is written to break generators, so it says nothing about real CRDs.
const NOT_A_PUBLIC_PROJECT: &str = "pitfalls";

#[derive(clap::Args)]
pub struct Options {
    /// A project or a folder of projects [default: the public projects of the corpus]
    #[arg(value_name = "DIR")]
    pub dirs: Vec<PathBuf>,
    /// The parts to run [default: all]
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    pub parts: Vec<Part>,
    /// Only time crd2rs's side of the debug part
    #[arg(long, conflicts_with = "parts")]
    pub quick: bool,
    /// Build each crate this often, and keep the cheapest build
    #[arg(long, value_name = "N", default_value = "1")]
    pub builds: NonZeroUsize,
    /// The projects for the parts that make release builds, which are slow [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub release_projects: Vec<String>,
    /// The folder of CRDs for the scale part, which is left out without one
    #[arg(long, value_name = "DIR")]
    pub catalogue: Option<PathBuf>,
    /// The folder of PROJECT/N-TAG/crds for the diff part, which is left out without one
    #[arg(long, value_name = "DIR")]
    pub releases: Option<PathBuf>,
    /// The binary of fluxcd/flux-schema for its part, which is left out without one
    #[arg(long, value_name = "PROGRAM")]
    pub flux_schema: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// The time to generate, and the types generated
    Generate,
    /// One call over the catalogue, and the growth with the input
    Scale,
    /// The cost of a debug build
    Debug,
    /// What each face adds to a debug build
    Faces,
    /// What the patch types add to a debug build
    Patch,
    /// The cost of a release build, and JSON speed
    Release,
    /// Validating, beside server-side dry runs
    Validate,
    /// Validating, beside flux-schema
    FluxSchema,
    /// `validate --render`, beside its builds alone
    Render,
    /// A Terraform plan, with the binary as the provider
    Terraform,
    /// Comparing successive releases of CRDs
    Diff,
    /// Generating and a debug build, beside the last release
    Previous,
    /// JSON speed beside the last release, without unknown fields and with them
    PreviousSpeed,
    /// What `validate` and a build script add to a first build, beside the last release
    FirstBuild,
    /// The bytes of the output, beside the last release
    Size,
    /// `cargo install`, beside the last release
    Install,
}

impl Options {
    pub fn is_whole_corpus(&self) -> bool {
        self.dirs.is_empty()
    }

    pub fn projects(&self) -> Result<Vec<Project>> {
        if !self.is_whole_corpus() {
            return project::find(&self.dirs);
        }
        let mut projects = project::find(&[inputs::corpus()?])?;
        projects.retain(|project| project.name != NOT_A_PUBLIC_PROJECT);
        Ok(projects)
    }
}

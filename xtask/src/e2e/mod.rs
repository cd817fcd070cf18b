//! `cargo xtask e2e`: suites that need real servers.

mod built_in;
mod cargo;
mod cluster;
mod controller;
mod deploy;
pub mod diff;
pub mod patches;
pub mod programs;
mod pulumi;
pub mod schemas;
mod server;
pub mod terraform;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

use crate::skipped::Skipped;
use crate::{checklist, project, workspace};
use cargo::run_ignored_tests;
pub use cluster::Cluster;
use programs::Program;

#[derive(clap::Args)]
pub struct Options {
    /// The suites to run [default: all]
    #[arg(value_name = "SUITE")]
    suites: Vec<Suite>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// The generated types, through `kube::Api` and in a controller, against kube-apiserver
    Types,
    /// Patch types, `extract`, and generated types inside a derived CRD, against kube-apiserver
    Patches,
    /// The validator, beside kube-apiserver on creates, updates and built-in kinds
    Validate,
    /// `crd2rs diff` on random edits, beside the validator and kube-apiserver
    Diff,
    /// The binary as a provider, and compiled ones, under Terraform and OpenTofu
    Terraform,
    /// A Pulumi program, beside the official SDK and, if it is on PATH, under the real engine
    Pulumi,
    /// Built-in kinds from the server's own documents, and the deployer
    Deploy,
    /// `--from-cluster`, with the kubeconfigs and the rights that people have
    Cluster,
    /// `add` and `update`, with git and helm
    Sources,
}

impl Suite {
    fn programs(self) -> &'static [Program] {
        match self {
            Self::Types
            | Self::Patches
            | Self::Validate
            | Self::Diff
            | Self::Deploy
            | Self::Cluster => cluster::PROGRAMS,
            Self::Sources => &[programs::GIT, programs::HELM],
            Self::Terraform => terraform::PROGRAMS,
            Self::Pulumi => pulumi::PROGRAMS,
        }
    }

    fn run(self) -> Result<Skipped> {
        match self {
            Self::Types => test_against_cluster("e2e_types").and_then(|()| controller::run())?,
            Self::Patches => test_against_cluster("e2e_patches")?,
            Self::Validate => test_against_cluster("e2e_validate")
                .and_then(|()| test_against_cluster("e2e_built_in"))?,
            Self::Diff => diff::run()?,
            Self::Deploy => deploy::run()?,
            Self::Cluster => test_against_cluster("e2e_cluster")?,
            Self::Sources => {
                let mut cargo = workspace::cargo(workspace::root());
                workspace::show(cargo.args([
                    "test",
                    "--workspace",
                    "--test=cli",
                    "--",
                    "--ignored",
                    "sources::",
                ]))?;
            }
            Self::Terraform => return terraform::run(),
            Self::Pulumi => return pulumi::run(),
        }
        Ok(Skipped::nothing())
    }
}

pub fn run(options: &Options) -> Result<Skipped> {
    let suites = checklist::chosen(&options.suites);
    let needed = suites.iter().flat_map(|suite| suite.programs()).copied();
    programs::require(needed.collect::<BTreeSet<_>>())?;
    checklist::run(suites, |suite| suite.run())
}

/// The suite `validate`, with this many CRDs of random schemas.
pub fn compare_verdicts(crds: usize) -> Result<()> {
    let mut cargo = workspace::cargo(workspace::root());
    cargo.env("CRD2RS_E2E_RANDOM_CRDS", crds.to_string());
    run_ignored_tests(cargo, "e2e_validate", &Cluster::start()?)
}

/// The comparison of built-in kinds, with the objects in `dir` too. Files that are not YAML are passed over.
pub fn compare_built_in(dir: &Path) -> Result<()> {
    let mut objects = BTreeSet::new();
    for file in project::document_files(dir)? {
        let documents = project::parse(&String::from_utf8_lossy(&fs_err::read(file)?));
        objects.extend(
            documents
                .into_iter()
                .flatten()
                .map(|object| format!("{object}\n")),
        );
    }
    let file = tempfile::NamedTempFile::new()?;
    fs_err::write(&file, String::from_iter(objects))?;
    let mut cargo = workspace::cargo(workspace::root());
    cargo.env("CRD2RS_E2E_OBJECTS", file.path());
    run_ignored_tests(cargo, "e2e_built_in", &Cluster::start()?)
}

fn test_against_cluster(name: &str) -> Result<()> {
    run_ignored_tests(
        workspace::cargo(workspace::root()),
        name,
        &Cluster::start()?,
    )
}

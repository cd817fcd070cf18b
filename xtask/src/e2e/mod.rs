//! `cargo xtask e2e`: suites that need real servers.

mod built_in;
mod cargo;
mod controller;
mod deploy;
pub mod diff;
mod install;
pub mod patches;
mod pulumi;
pub mod schemas;
pub mod terraform;
pub mod validate;

use std::collections::BTreeSet;

use anyhow::Result;
use clap::ValueEnum;

use crate::cluster::{self, Cluster};
use crate::programs::{self, Program};
use crate::skipped::Skipped;
use crate::{checklist, workspace};
pub use cargo::build_command;
use cargo::{run_command_tests, run_ignored_tests, run_task_tests};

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
    /// Patch types, `extract`, webhooks, a newer CRD, and generated types inside a derived CRD, against kube-apiserver
    Patches,
    /// The validator, beside kube-apiserver on creates, updates, applies, built-in kinds and CRDs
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
    /// `add` and `update` with git and helm, and `cargo xtask inputs` on a local repository
    Sources,
    /// `validate --render` and `--base`, with kustomize, kubectl, helm and git
    Render,
    /// The workflows under actionlint, and the step of `action.yml` against a server on loopback
    Install,
}

impl Suite {
    fn programs(self) -> &'static [Program] {
        match self {
            Self::Types | Self::Patches | Self::Validate | Self::Diff | Self::Cluster => {
                cluster::PROGRAMS
            }
            Self::Deploy => &[
                programs::ETCD,
                programs::KUBE_APISERVER,
                programs::KUBE_CONTROLLER_MANAGER,
                programs::KUBECTL,
            ],
            Self::Sources => &[
                programs::GIT,
                programs::HELM,
                programs::ETCD,
                programs::KUBE_APISERVER,
                programs::KUBECTL,
            ],
            Self::Render => &[
                programs::GIT,
                programs::HELM,
                programs::KUBECTL,
                programs::KUSTOMIZE,
            ],
            Self::Install => &[programs::ACTIONLINT],
            Self::Terraform => terraform::PROGRAMS,
            Self::Pulumi => pulumi::PROGRAMS,
        }
    }

    fn run(self) -> Result<Skipped> {
        match self {
            Self::Types => test_against_cluster("types").and_then(|()| controller::run())?,
            Self::Patches => {
                test_against_cluster("patches").and_then(|()| test_against_cluster("caches"))?
            }
            Self::Validate => validate::run()?,
            Self::Diff => diff::run()?,
            Self::Deploy => deploy::run()?,
            Self::Cluster => run_command_tests("cluster", Some(&Cluster::start()?))?,
            Self::Sources => {
                run_command_tests("sources", None).and_then(|()| run_task_tests("inputs"))?
            }
            Self::Render => run_command_tests("render", None)?,
            Self::Install => install::run()?,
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

/// Kills the command at each system call that writes.
pub fn kill_runs() -> Result<()> {
    programs::require([programs::STRACE])?;
    run_command_tests("kills", None)
}

fn test_against_cluster(name: &str) -> Result<()> {
    run_ignored_tests(
        workspace::cargo(workspace::root()),
        name,
        &Cluster::start()?,
    )
}

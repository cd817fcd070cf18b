//! The suite `pulumi`: one Rust program beside the official SDK, and under the real engine.

mod engine;
mod protocol;

use anyhow::Result;

use super::cargo::build_example;
use super::{Cluster, built_in};
use crate::programs::{ETCD, KUBE_APISERVER, KUBECTL, PYTHON, Program};
use crate::skipped::Skipped;

pub const PROGRAMS: &[Program] = &[ETCD, KUBE_APISERVER, KUBECTL, PYTHON];

pub fn run() -> Result<Skipped> {
    let cargo = built_in::cargo_with_kinds_of(&Cluster::start()?)?;
    let program = build_example(cargo, "pulumi-e2e")?;
    protocol::run(&program)?;
    engine::run(&program)
}

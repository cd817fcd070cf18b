//! The suite `pulumi`: one Rust program beside the official SDK, and under the real engine.

mod engine;
mod protocol;

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::Result;

use super::programs::{PYTHON, Program};
use crate::workspace;

pub const PROGRAMS: &[Program] = &[PYTHON];

pub fn run() -> Result<()> {
    let program = build()?;
    protocol::run(&program)?;
    engine::run(&program)
}

fn build() -> Result<PathBuf> {
    // With `--workspace` the features are those of `cargo test --workspace`, so its build is reused.
    let args = ["build", "--workspace", "--example", "pulumi-e2e"];
    workspace::output(workspace::cargo(workspace::root()).args(args))?;
    Ok(std::env::current_exe()?.with_file_name(format!("examples/pulumi-e2e{EXE_SUFFIX}")))
}

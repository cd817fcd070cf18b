//! The Pulumi runtime, through a small kind that is written as the generator would write it.

#![cfg(feature = "pulumi")]

mod components;
mod config;
mod inputs;
mod objects;
mod outputs;
mod programs;
mod resources;
mod state;
mod widget;

use crd2rs_runtime::pulumi::{Context, Output, ProgramResult, testing::MemoryMonitor};

/// The value of an output that must not fail; `None` if it is unknown.
fn value<T: Clone + Send + Sync + 'static>(output: &Output<T>) -> Option<T> {
    output.wait().unwrap().value
}

fn is_secret<T: Clone + Send + Sync + 'static>(output: &Output<T>) -> bool {
    output.wait().unwrap().secret
}

/// The message with which an update fails.
fn failure(program: impl FnOnce(&Context) -> ProgramResult + Send) -> String {
    MemoryMonitor::new()
        .update(program)
        .unwrap_err()
        .to_string()
}

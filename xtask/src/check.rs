//! `cargo xtask check`: what to run before each commit.

use anyhow::Result;

use crate::workspace;

const COMMANDS: [&str; 3] = [
    "fmt --check",
    "clippy --workspace --all-targets --all-features -- -D warnings",
    "test --workspace",
];

pub fn run() -> Result<()> {
    COMMANDS.into_iter().try_for_each(|arguments| {
        println!("--> cargo {arguments}");
        workspace::show(workspace::cargo(workspace::root()).args(arguments.split(' ')))
    })
}

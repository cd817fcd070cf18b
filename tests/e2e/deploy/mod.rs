//! Built-in kinds and the deployer against a real API server. Run with `cargo xtask e2e deploy`.

#[cfg(built_in)]
mod every_kind;
#[cfg(built_in)]
mod objects;
mod setbacks;
mod upgrades;

use crd2rs_runtime::deploy::Report;

/// The report, a line for each object.
fn lines(report: &Report) -> Vec<String> {
    report.to_string().lines().map(str::to_owned).collect()
}

//! The project's own commands, run as `cargo xtask COMMAND`.

mod bench;
mod binary;
mod changelog;
mod check;
mod checklist;
mod cluster;
mod committed;
mod corpus;
mod dist;
mod e2e;
mod fill;
mod guard;
mod history;
mod inputs;
mod kopium;
mod names;
mod programs;
mod project;
mod release;
mod released;
mod scratch;
mod shapes;
mod skipped;
mod tools;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use skipped::Skipped;

/// Development commands for crd2rs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate generated/ as crd2rs.toml describes it
    Gen {
        /// Write nothing, and fail if a file is changed, missing or orphaned
        #[arg(long)]
        check: bool,
        /// Keep the names in this file [default: crd2rs.lock]
        #[arg(long, value_name = "FILE")]
        lock: Option<PathBuf>,
        /// Fail if the lock is missing or out of date
        #[arg(long)]
        locked: bool,
    },
    /// Regenerate the tables of k8s-openapi's types and of the built-in kinds
    Shapes {
        /// Write nothing, and fail if the table is out of date
        #[arg(long)]
        check: bool,
        /// Make this release of k8s-openapi a target too, such as 0.30
        #[arg(long, value_name = "RELEASE")]
        add: Vec<String>,
    },
    /// Check the format, run clippy, and run the tests that need only Rust
    Check,
    /// Fetch the public CRDs that the checks read, and record an API server's verdicts on their examples
    Inputs(inputs::Options),
    /// Record the verdicts on built-in objects of the kube-apiserver on PATH, for `cargo test` to replay
    Record,
    /// Generate, compile and round-trip projects of real CRDs
    Corpus(corpus::Options),
    /// Measure crd2rs beside kopium, and fail if a target is missed
    Bench(bench::Options),
    /// Run one command for `bench`, and record what it used
    #[command(hide = true)]
    Measure(bench::Measure),
    /// Run end-to-end suites against real servers on loopback
    E2e(e2e::Options),
    /// Build a sample of the targets, and random CRDs
    Guard(guard::Options),
    /// Write this platform's archive, its checksum and a wheel into target/dist/
    Dist,
    /// Run the checks that are too slow for .ci/run
    Release(release::Options),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Gen {
            check,
            lock,
            locked,
        } => committed::generated_crate(check, lock, locked),
        Task::Shapes { check, add } => committed::shapes_table(check, &add),
        Task::Check => check::run(),
        Task::Inputs(options) => inputs::run(&options),
        Task::Record => e2e::validate::record_built_in(),
        Task::Corpus(options) => conclude("corpus", corpus::run(&options)),
        Task::Bench(options) => conclude("bench", bench::run(&options)),
        Task::Measure(measure) => measure.run(),
        Task::E2e(options) => conclude("e2e", e2e::run(&options)),
        Task::Guard(options) => conclude("guard", guard::run(&options)),
        Task::Dist => dist::run(),
        Task::Release(options) => conclude("release", release::run(&options)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Prints a check's last line.
fn conclude(name: &str, outcome: Result<Skipped>) -> Result<()> {
    println!("{name}: {}", outcome?);
    Ok(())
}

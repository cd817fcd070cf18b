//! The project's own commands, run as `cargo xtask COMMAND`.

mod bench;
mod committed;
mod corpus;
mod e2e;
mod fill;
mod project;
mod schema;
mod scratch;
mod shapes;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// Development commands for crd2rs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate generated/ as crd2rs.toml describes it
    Gen {
        /// Write nothing, and fail if a file is changed, missing or orphaned
        #[arg(long)]
        check: bool,
    },
    /// Regenerate the table of k8s-openapi's type shapes
    Shapes {
        /// Write nothing, and fail if the table is out of date
        #[arg(long)]
        check: bool,
    },
    /// Generate, compile and round-trip projects of real CRDs
    Corpus(corpus::Options),
    /// Measure crd2rs beside kopium, and fail if a target is missed
    Bench(bench::Options),
    /// Run one command for `bench`, and record what it used
    #[command(hide = true)]
    Measure(bench::Measure),
    /// Run end-to-end suites against real servers on loopback
    E2e(e2e::Options),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Gen { check } => committed::generated_crate(check),
        Task::Shapes { check } => committed::shapes_table(check),
        Task::Corpus(options) => corpus::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Measure(measure) => measure.run(),
        Task::E2e(options) => e2e::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

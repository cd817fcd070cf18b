//! The `crd2rs` command.

mod cluster;
mod generate;
mod progress;
mod validate;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Turns Kubernetes CustomResourceDefinitions into Rust.
#[derive(Parser)]
#[command(
    name = "crd2rs",
    version,
    after_help = "\
Examples:
  crd2rs gen crds/ --crate my-crds --out my-crds
  crd2rs validate --crds crds/ manifests/
  source <(crd2rs completions bash)"
)]
enum Command {
    /// Generate a module, a module tree or a crate from CRDs
    Gen(Box<generate::Options>),
    /// Check manifests against CRDs as the API server would, without a cluster
    Validate(validate::Options),
    /// Print a shell's completion script
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Gen(options) => generate::run(*options),
        Command::Validate(options) => validate::run(options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "crd2rs", &mut script);
            Ok(print(script))
        }
    };
    outcome.unwrap_or_else(|error| {
        for diagnostic in error.diagnostics() {
            note(format_args!("error: {diagnostic}"));
        }
        ExitCode::from(if error.is_usage() { 2 } else { 1 })
    })
}

/// A line on standard error. `eprintln!` would panic if that is closed or full.
fn note(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Writes to standard output. A reader that stops early, as `head` does, is no failure.
fn print(text: impl AsRef<[u8]>) -> ExitCode {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            note(format_args!("error: standard output: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

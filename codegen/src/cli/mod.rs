//! The `crd2rs` command, behind the feature `cli`.

mod add;
mod completions;
mod diff;
mod generate;
mod names;
mod project;
mod provider;
mod remove;
mod spinner;
mod terminal;
mod update;
mod validate;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::terminal::note;

/// Turns Kubernetes CustomResourceDefinitions into Rust.
#[derive(Parser)]
#[command(
    name = "crd2rs",
    version,
    after_help = "\
Examples:
  crd2rs gen crds/ --crate my-crds --out my-crds
  crd2rs add kettles --url https://example.com/{version}/crds.yaml --version v1.2.0
  crd2rs validate --kubernetes 1.34 --render --base origin/main
  crd2rs diff crds/ new-crds/
  crd2rs provider
  source <(crd2rs completions bash)"
)]
enum Command {
    /// Generate a module, a module tree or a crate from CRDs
    Gen(Box<generate::Options>),
    /// List the Rust type of each field, or give the types the names that kopium gives them
    Names(Box<names::Options>),
    /// Copy CRDs from a URL, a git repository, a Helm chart or a cluster into the project
    Add(Box<add::Options>),
    /// Replace a source's copy with another version, and say what changes
    Update(update::Options),
    /// Drop a source and its copy
    Remove(remove::Options),
    /// Check manifests as the API server would, without a cluster
    Validate(Box<validate::Options>),
    /// Say what an upgrade of CRDs does to objects and to Rust code
    Diff(diff::Options),
    /// Install this program here as a Terraform provider for the CRDs of crd2rs.toml
    Provider(provider::Options),
    /// Print a shell's completion script
    #[command(
        after_help = "Examples:\n  source <(crd2rs completions bash)\n  crd2rs completions fish > ~/.config/fish/completions/crd2rs.fish"
    )]
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
}

/// Runs the command with this process's arguments, and gives its exit status.
pub fn main() -> ExitCode {
    if crate::provider::is_started_as_one() {
        return crate::provider::serve();
    }
    let outcome = match Command::parse() {
        // On one of the pool's threads, which has freed memory to use again.
        Command::Gen(options) => rayon::scope(|_| generate::run(*options)),
        Command::Names(options) => names::run(*options),
        Command::Add(options) => add::run(*options),
        Command::Update(options) => update::run(options),
        Command::Remove(options) => remove::run(options),
        Command::Validate(options) => validate::run(*options),
        Command::Diff(options) => diff::run(options),
        Command::Provider(options) => provider::run(options),
        Command::Completions { shell } => Ok(completions::run(shell, Command::command())),
    };
    outcome.unwrap_or_else(|error| {
        for diagnostic in error.diagnostics() {
            note(format_args!("error: {diagnostic}"));
        }
        ExitCode::from(if error.is_usage() { 2 } else { 1 })
    })
}

//! The Cargo commands that generated crates must pass.

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use crate::scratch::{Scratch, ScratchCrate};

/// One fault in an emitter repeats for every type.
const OUTPUT_LINES_SHOWN: usize = 60;

/// A slow check that can be left out.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Skip {
    /// Generate and build nothing, which leaves only the verdicts
    Build,
    /// Leave the faces switched off
    Faces,
    /// Only check that the faces compile
    Clippy,
    /// Do not run `cargo doc`
    Doc,
    /// Do not run the doctests
    Doctests,
}

/// A Cargo command. Every one selects the consumers too, since they pick the Kubernetes version.
pub struct Step {
    args: Vec<&'static str>,
}

impl Step {
    /// Builds the consumers, and the plain types and patches that they use.
    pub fn build() -> Self {
        Self::new("build --workspace --keep-going")
    }

    /// What follows the build.
    pub fn checks(skipped: &[Skip]) -> Vec<Self> {
        let wanted = |check| !skipped.contains(&check);
        let libraries = |command| {
            let mut step = Self::new(command);
            step.args.extend(["--workspace", "--lib", "--keep-going"]);
            step.args
                .extend(wanted(Skip::Faces).then_some("--all-features"));
            step
        };
        let mut steps = Vec::new();
        if wanted(Skip::Clippy) {
            let mut clippy = libraries("clippy");
            clippy.args.extend(["--", "-D", "warnings"]);
            steps.push(clippy);
        } else if wanted(Skip::Faces) {
            steps.push(libraries("check"));
        }
        if wanted(Skip::Doc) {
            steps.push(libraries("doc --no-deps"));
        }
        if wanted(Skip::Doctests) {
            // Doctests link the library. Without the faces, the build has already made it.
            steps.push(Self::new("test --workspace --doc"));
        }
        steps
    }

    fn new(command: &'static str) -> Self {
        Self {
            args: command.split(' ').collect(),
        }
    }

    /// Gives each crate's outcome. They run together, to use every core, and only after a failure
    /// one by one, to see whose it is.
    pub fn run_each(&self, scratch: &Scratch, crates: &[&ScratchCrate]) -> Vec<Result<()>> {
        let all_passed = crates.len() > 1 && self.run(scratch, crates).is_ok();
        let outcome = |one| match all_passed {
            true => Ok(()),
            false => self.run(scratch, &[one]),
        };
        crates.iter().copied().map(outcome).collect()
    }

    fn run(&self, scratch: &Scratch, crates: &[&ScratchCrate]) -> Result<()> {
        let output = scratch
            .cargo(crates)?
            .args(&self.args)
            .env("CARGO_TERM_QUIET", "true")
            .env("RUSTDOCFLAGS", "-D warnings")
            .output()
            .context("cannot run cargo")?;
        if output.status.success() {
            return Ok(());
        }
        let text = [output.stderr, output.stdout].concat();
        let text = String::from_utf8_lossy(&text);
        let mut lines: Vec<_> = text.lines().collect();
        if lines.len() > OUTPUT_LINES_SHOWN {
            // The last lines count the errors.
            lines.splice(OUTPUT_LINES_SHOWN - 4..lines.len() - 3, ["..."]);
        }
        let command = self.args.join(" ");
        bail!("`cargo {command}` failed:\n{}", lines.join("\n"))
    }
}

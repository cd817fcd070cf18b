//! Runs several checks, goes on after a failure, and says what became of each.

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::skipped::Skipped;

/// The checks that were named, or else all.
pub fn chosen<T: ValueEnum>(named: &[T]) -> &[T] {
    match named {
        [] => T::value_variants(),
        named => named,
    }
}

/// The check's name, as the command line spells it.
pub fn name(check: &impl ValueEnum) -> String {
    let value = check.to_possible_value().expect("no check is hidden");
    value.get_name().to_owned()
}

pub fn run<T: ValueEnum>(checks: &[T], run: impl Fn(&T) -> Result<Skipped>) -> Result<Skipped> {
    let (mut lines, mut failed, mut skipped) = (Vec::new(), Vec::new(), Skipped::nothing());
    for check in checks {
        let (name, started) = (name(check), Instant::now());
        println!("\n--> {name}");
        let outcome = run(check);
        let seconds = started.elapsed().as_secs();
        match outcome {
            Ok(left_out) => {
                lines.push(format!("{name}, {seconds} s: {left_out}"));
                skipped.add(left_out);
            }
            Err(error) => {
                eprintln!("{name}: {error:#}");
                lines.push(format!("{name}, {seconds} s: FAILED"));
                failed.push(name);
            }
        }
    }
    println!("\n{}", lines.join("\n"));
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(skipped)
}

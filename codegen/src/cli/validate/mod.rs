//! `crd2rs validate`

mod formats;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::checker::{self, Checker};
use super::progress;
use super::terminal::{note, print};
use crate::Error;
use crate::settings::{Exclusions, Given};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  crd2rs validate --crds crds/ manifests/
  helm template chart/ | crd2rs validate --crds crds/ --format json -")]
pub(super) struct Options {
    /// A file or folder of CRDs, or - for standard input
    #[arg(long, value_name = "INPUT", required = true)]
    crds: Vec<PathBuf>,
    /// Leave out the files and folders whose path ends like this, such as '*-preview.yaml'
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// YAML or JSON files, folders to search for them, or - for standard input
    #[arg(value_name = "MANIFEST", required = true)]
    manifests: Vec<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A line for each problem
    #[default]
    Text,
    /// A line for each document
    Json,
}

pub(super) fn run(options: Options) -> Result<ExitCode, Error> {
    let reads_stdin = |inputs: &[PathBuf]| inputs.iter().any(|input| input == Path::new("-"));
    if reads_stdin(&options.crds) && reads_stdin(&options.manifests) {
        note("error: standard input can hold the CRDs or the manifests, but not both");
        return Ok(ExitCode::from(2));
    }
    let mut out = String::new();
    let (mut valid, mut invalid, mut skipped, mut unreadable) = (0, 0, 0, false);
    let spinner = progress::spinner().with_message("reading");
    let exclusions = Exclusions::new(options.exclude.into_iter().map(Given::new))?;
    let (mut checker, warnings) = Checker::new(&options.crds, &exclusions)?;
    for warning in warnings {
        spinner.suspend(|| note(format_args!("warning: {warning}")));
    }
    checker::each_document(&options.manifests, &exclusions, |document| match document {
        Ok((index, document)) => {
            let verdict = checker.verdict(index, document);
            spinner.set_message(format!(
                "checked {} documents",
                valid + invalid + skipped + 1
            ));
            match (verdict.skipped.is_some(), verdict.errors.is_empty()) {
                (true, _) => skipped += 1,
                (false, true) => valid += 1,
                (false, false) => invalid += 1,
            }
            out.push_str(&match options.format {
                Format::Text => formats::text(&verdict),
                Format::Json => formats::json(&verdict),
            });
        }
        Err(error) => {
            unreadable = true;
            spinner.suspend(|| note(format_args!("error: {error}")));
        }
    });
    drop(spinner);
    if let Format::Text = options.format {
        let _ = writeln!(out, "{valid} valid, {invalid} invalid, {skipped} skipped");
    }
    let printed = print(&out);
    Ok(if invalid > 0 || unreadable {
        ExitCode::FAILURE
    } else {
        printed
    })
}

//! `crd2rs gen`

use std::io::{IsTerminal, stderr};
use std::path::PathBuf;
use std::process::ExitCode;

use super::project::{Each, Project};
use super::spinner::Spinner;
use super::terminal::{note, print};
use crate::progress::Progress;
use crate::{Error, Face, Generator};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  crd2rs gen crds/ > src/crds.rs
  crd2rs gen crds/ --out src/crds
  kubectl get crds -o yaml | crd2rs gen - --crate my-crds --out my-crds
  crd2rs gen --from-cluster Deployment,cert-manager.io --out src/kinds")]
pub(super) struct Options {
    #[command(flatten)]
    project: Project,
    /// Write a module tree here, instead of one module to standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write a whole crate with this name in DIR
    #[arg(long = "crate", value_name = "NAME")]
    crate_name: Option<String>,
    /// Faces to add: patch, validate, pulumi, terraform
    #[arg(long, value_name = "FACES", value_delimiter = ',')]
    with: Vec<Face>,
    /// Where a crate with faces gets crd2rs-runtime: its folder, or its repository's URL
    #[arg(long, value_name = "PATH|GIT_URL")]
    runtime: Option<PathBuf>,
    /// Add these derives to every type whose fields allow them
    #[arg(long = "derive", value_name = "PATH", value_delimiter = ',')]
    derives: Vec<String>,
    /// Add an attribute to every type
    #[arg(long = "attribute", value_name = "ATTRIBUTE")]
    attributes: Vec<String>,
    /// Leave out the CRDs' descriptions
    #[arg(long)]
    no_docs: bool,
    /// Leave out the with_x setters
    #[arg(long)]
    no_setters: bool,
    /// Add structs of only the required fields, to build values by name
    #[arg(long)]
    builders: bool,
    /// Leave out the conversions between k8s-openapi's types and the structs that resemble them
    #[arg(long)]
    no_conversions: bool,
    /// Make the Terraform provider catch misspelt keys, by declaring `spec` as dynamic
    #[arg(long)]
    terraform_strict: bool,
    /// Give the Terraform provider managed resources too
    #[arg(long)]
    terraform_resources: bool,
    /// Fail if the lock is missing or out of date
    #[arg(long)]
    locked: bool,
    /// Write nothing, and fail if DIR is out of date
    #[arg(long)]
    check: bool,
}

pub(super) fn run(options: Options) -> Result<ExitCode, Error> {
    let check = options.check;
    let generator = generator(options)?;
    let spinner = Spinner::default();
    let generated = generator.generate_in_stages(&|stage| spinner.doing(&stage))?;
    drop(spinner);
    for warning in generated.warnings() {
        note(format_args!("warning: {warning}"));
    }
    let summary = generated.summary();
    if check {
        let differences = generated.check()?;
        differences.iter().for_each(note);
        if !differences.is_empty() {
            note("error: the output is out of date; run the same command without `--check`");
        } else if stderr().is_terminal() {
            note(format_args!("up to date: {summary}"));
        }
        return Ok(ExitCode::from(u8::from(!differences.is_empty())));
    }
    let spinner = generated
        .source()
        .is_none()
        .then(|| Spinner::new("writing"));
    let mut status = ExitCode::SUCCESS;
    let warnings = generated.save_if(|source| {
        status = print(source);
        status == ExitCode::SUCCESS
    })?;
    drop(spinner);
    for warning in warnings {
        note(format_args!("warning: {warning}"));
    }
    // A filter in a script stays quiet.
    if generated.source().is_some() && (status != ExitCode::SUCCESS || !stderr().is_terminal()) {
        return Ok(status);
    }
    note(format_args!("generated {summary}"));
    Ok(ExitCode::SUCCESS)
}

fn generator(options: Options) -> Result<Generator, Error> {
    let generator = (options.project.generator(options.out.as_deref())?)
        .each(options.out, Generator::out)
        .each(options.locked.then_some(true), Generator::locked)
        .each(
            options.no_conversions.then_some(false),
            Generator::conversions,
        )
        .each(options.crate_name, Generator::crate_name)
        .each(options.with, Generator::with)
        .each(options.runtime, Generator::runtime)
        .each(options.derives, Generator::derive)
        .each(options.attributes, Generator::attribute)
        .each(options.no_docs.then_some(false), Generator::docs)
        .each(options.no_setters.then_some(false), Generator::setters)
        .each(options.builders.then_some(true), Generator::builders)
        .each(
            options.terraform_strict.then_some(true),
            Generator::terraform_strict,
        )
        .each(
            options.terraform_resources.then_some(true),
            Generator::terraform_resources,
        );
    Ok(generator)
}

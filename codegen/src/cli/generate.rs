//! `crd2rs gen`

use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::terminal::{note, print};
use super::{cluster, progress};
use crate::settings::config::FILE as CONFIG;
use crate::{Error, Face, Generator};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  crd2rs gen crds/ > src/crds.rs
  crd2rs gen crds/ --out src/crds
  kubectl get crds -o yaml | crd2rs gen - --crate my-crds --out my-crds
  crd2rs gen --from-cluster Deployment,cert-manager.io --out src/kinds")]
pub(super) struct Options {
    /// CRDs, XRDs, ConstraintTemplates or OpenAPI documents: files, folders to search for them, or - for standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Leave out the files and folders whose path ends like this, such as '*-preview.yaml'
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Read these kinds, CRDs or groups, or else all, from the current kubeconfig's cluster
    #[arg(long, value_name = "NAME", num_args = 0..=1, value_delimiter = ',')]
    from_cluster: Option<Vec<String>>,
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
    /// Take only these API groups
    #[arg(long = "group", value_name = "GROUP", value_delimiter = ',')]
    groups: Vec<String>,
    /// Take only these kinds
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',')]
    kinds: Vec<String>,
    /// Take only these versions, such as v1
    #[arg(long = "api-version", value_name = "VERSION", value_delimiter = ',')]
    versions: Vec<String>,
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
    /// Generate Kubernetes' own types too, instead of taking them from k8s-openapi
    #[arg(long)]
    no_reuse: bool,
    /// Leave out the conversions between k8s-openapi's types and the structs that resemble them
    #[arg(long)]
    no_conversions: bool,
    /// Make `format: int32` an i32, although a server may hold larger numbers there
    #[arg(long)]
    int32: bool,
    /// The release of k8s-openapi that the project uses, from 0.25 on [default: 0.29]
    #[arg(long, value_name = "RELEASE")]
    k8s_openapi: Option<String>,
    /// The one Kubernetes that the program builds for, such as 1.34; every type that fits it is reused
    #[arg(long, value_name = "VERSION")]
    kubernetes: Option<String>,
    /// The oldest Kubernetes to support, such as 1.35; a later one lets more types be reused
    #[arg(long, value_name = "VERSION")]
    oldest_kubernetes: Option<String>,
    /// Make the Terraform provider catch misspelt keys, by declaring `spec` as dynamic
    #[arg(long)]
    terraform_strict: bool,
    /// Give the Terraform provider managed resources too
    #[arg(long)]
    terraform_resources: bool,
    /// Read settings from this file; flags add to it or win over it [default: crd2rs.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Keep names in this file when CRDs change [default: crd2rs.lock beside the settings]
    #[arg(long, value_name = "FILE")]
    lock: Option<PathBuf>,
    /// Fail if the lock is missing or out of date
    #[arg(long)]
    locked: bool,
    /// Write nothing, and fail if DIR is out of date
    #[arg(long)]
    check: bool,
}

impl Options {
    fn has_inputs(&self) -> bool {
        !self.inputs.is_empty() || self.from_cluster.is_some()
    }
}

pub(super) fn run(options: Options) -> Result<ExitCode, Error> {
    let check = options.check;
    let names = options.from_cluster.clone();
    let mut generator = generator(options)?;
    if let Some(names) = names {
        let spinner = progress::spinner().with_message("asking the cluster");
        let warn = |warning| spinner.suspend(|| note(format_args!("warning: {warning}")));
        let fetched = cluster::fetch(&names, &warn);
        drop(spinner);
        match fetched {
            Ok(fetched) => {
                generator = generator.each(fetched, |all, (path, text)| all.input_text(path, text))
            }
            Err(error) => {
                note(format_args!("error: {error}"));
                return Ok(ExitCode::FAILURE);
            }
        }
    }
    let spinner = progress::spinner();
    let generated = generator.generate_in_stages(&|stage| spinner.set_message(stage))?;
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
        .then(|| progress::spinner().with_message("writing"));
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
    let mut generator = configured(&options)?;
    if options.has_inputs() {
        generator.settings.inputs = options.inputs;
        generator.settings.sources.clear();
    }
    let generator = generator
        .each(options.exclude, Generator::exclude)
        .each(options.out, Generator::out)
        .each(options.lock, Generator::lock)
        .each(options.locked.then_some(true), Generator::locked)
        .each(
            options.no_conversions.then_some(false),
            Generator::conversions,
        )
        .each(options.crate_name, Generator::crate_name)
        .each(options.with, Generator::with)
        .each(options.runtime, Generator::runtime)
        .each(options.groups, Generator::group)
        .each(options.kinds, Generator::kind)
        .each(options.versions, Generator::version)
        .each(options.derives, Generator::derive)
        .each(options.attributes, Generator::attribute)
        .each(options.k8s_openapi, Generator::k8s_openapi)
        .each(options.kubernetes, Generator::kubernetes)
        .each(options.oldest_kubernetes, Generator::oldest_kubernetes)
        .each(options.no_docs.then_some(false), Generator::docs)
        .each(options.no_setters.then_some(false), Generator::setters)
        .each(options.no_reuse.then_some(false), Generator::reuse)
        .each(options.builders.then_some(true), Generator::builders)
        .each(options.int32.then_some(true), Generator::int32)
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

trait Each: Sized {
    /// Calls `set` for each value of a flag, so a flag that is not given leaves the file's setting.
    fn each<T>(self, values: impl IntoIterator<Item = T>, set: fn(Self, T) -> Self) -> Self {
        values.into_iter().fold(self, set)
    }
}

impl Each for Generator {}

fn configured(options: &Options) -> Result<Generator, Error> {
    if let Some(file) = &options.config {
        return Generator::from_config(file);
    }
    if !Path::new(CONFIG).exists() {
        return Ok(Generator::new());
    }
    // With other inputs this is another job, which must not overwrite the file's output.
    let found = Generator::from_config(CONFIG)?;
    if found.settings.has_inputs() && options.has_inputs() {
        note(format_args!(
            "note: {CONFIG} has inputs of its own and is not used; `--config {CONFIG}` uses it"
        ));
        return Ok(Generator::new());
    }
    Ok(found)
}

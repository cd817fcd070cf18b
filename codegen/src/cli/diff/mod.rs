//! `crd2rs diff`

mod formats;
mod manifests;

use std::path::PathBuf;
use std::process::ExitCode;

use super::progress;
use super::terminal::{note, print};
use crate::diff::{self, Finding, Level};
use crate::report::Report;
use crate::settings::{Exclusions, Given, Selection, Settings, config};
use crate::{Error, source, text};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  crd2rs diff crds/ new-crds/
  crd2rs diff crds/ new-crds/ --manifests deploy/ --format markdown
  kubectl get crd certificates.cert-manager.io -o yaml | crd2rs diff - new-crds/")]
pub(super) struct Options {
    /// The CRDs that you have: a file, a folder, or - for standard input
    old: PathBuf,
    /// The CRDs that are to replace them
    new: PathBuf,
    /// Say which of the objects in this file or folder the new CRDs would refuse
    #[arg(long, value_name = "MANIFEST")]
    manifests: Vec<PathBuf>,
    /// Leave out the files and folders whose path ends like this, such as '*-preview.yaml'
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Take the lock and the target from these settings [default: crd2rs.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(super) enum Format {
    /// Each change once, with its places
    #[default]
    Text,
    /// A line for each place
    Json,
    /// For a pull request
    Markdown,
}

impl Format {
    pub fn text(self, findings: &[Finding]) -> String {
        match self {
            Self::Text => formats::text(findings),
            Self::Json => formats::json(findings),
            Self::Markdown => formats::markdown(findings),
        }
    }
}

pub(super) fn run(options: Options) -> Result<ExitCode, Error> {
    let inputs = [&options.old, &options.new]
        .into_iter()
        .chain(&options.manifests);
    if inputs.filter(|input| text::is_stdin(input)).count() > 1 {
        return Err(Error::usage(
            "standard input can hold only one of the inputs; put the others in files",
        ));
    }
    let spinner = progress::spinner().with_message("reading");
    let settings = deciding_types(config::named_or_default(options.config.as_deref())?);
    let flags = options.exclude.iter().cloned().map(Given::new);
    let exclusions = Exclusions::new(settings.exclude.iter().cloned().chain(flags))?;
    let read = |input: &PathBuf| {
        let mut report = Report::default();
        let crds = source::crds(
            std::slice::from_ref(input),
            &[],
            &Selection::default(),
            &exclusions,
            &mut report,
        );
        crds.map(|crds| (crds, report.warnings))
    };
    let (old, new) = rayon::join(|| read(&options.old), || read(&options.new));
    let ((old, _), (new, mut warnings)) = (old?, new?);
    warnings.sort();
    warnings.dedup();
    let lock = settings
        .lock
        .as_ref()
        .map(|file| file.read())
        .transpose()?
        .flatten();

    spinner.set_message("comparing");
    let changes = diff::findings(&old, &new, &settings, lock.as_ref());
    let mut findings = manifests::refused(&options.manifests, &exclusions, old, new)?;
    findings.extend(changes);
    drop(spinner);
    for warning in warnings {
        note(format_args!("warning: {warning}"));
    }
    let printed = print(options.format.text(&findings));
    let breaks = findings
        .iter()
        .any(|finding| finding.level == Level::Breaking);
    Ok(if breaks { ExitCode::FAILURE } else { printed })
}

/// Those of a project's settings that decide the types, whatever the inputs are.
pub(super) fn deciding_types(project: Settings) -> Settings {
    Settings {
        exclude: project.exclude,
        lock: project.lock,
        reuse: project.reuse,
        int32: project.int32,
        k8s_openapi: project.k8s_openapi,
        kubernetes: project.kubernetes,
        oldest_kubernetes: project.oldest_kubernetes,
        ..Settings::default()
    }
}

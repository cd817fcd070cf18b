//! `crd2rs diff`

mod formats;

use std::path::PathBuf;
use std::process::ExitCode;

use super::spinner::Spinner;
use super::terminal::print;
use crate::diff::{self, Finding, Level};
use crate::settings::{Given, config};
use crate::{Error, text};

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
    /// Take a value of a manifest that holds ${VAR} or the like as unknown
    #[arg(long, requires = "manifests")]
    placeholders: bool,
    /// Leave out the files and folders whose path ends like this, such as '*-preview.yaml'
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Leave out the changes to Rust code
    #[arg(long)]
    no_rust: bool,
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
    let mut settings = config::named_or_default(options.config.as_deref())?;
    settings
        .exclude
        .extend(options.exclude.into_iter().map(Given::new));
    settings.validate.placeholders |= options.placeholders;
    settings.rust = options.no_rust.then_some(false).or(settings.rust);
    let sides = [&*options.old, &*options.new];
    let findings = diff::between_inputs(sides, &options.manifests, &settings, &Spinner::default())?;
    let printed = print(options.format.text(&findings));
    let breaks = findings
        .iter()
        .any(|finding| finding.level == Level::Breaking);
    Ok(if breaks { ExitCode::FAILURE } else { printed })
}

//! `crd2rs add`

use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::ExitCode;

use super::spinner::Spinner;
use super::terminal::{kinds, note};
use crate::paths::normalized;
use crate::settings::{Source, config};
use crate::{Error, vendoring};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("origin").required(true), after_help = "\
Examples:
  crd2rs add kettles --url https://example.com/kettles/{version}/crds.yaml --version v1.2.0
  crd2rs add kettles --git https://example.com/kettles.git --path config/crd/bases --version v1.2.0
  crd2rs add kettles --helm kettles --repo https://example.com/charts --set crds.enabled=true --version 1.2.0
  crd2rs add cluster --from-cluster")]
pub(super) struct Options {
    /// What to call the source; its copy goes into crds/NAME/
    name: String,
    /// A YAML or JSON file on the web, with {version} where the version goes
    #[arg(long, group = "origin")]
    url: Option<String>,
    /// A git repository
    #[arg(long, value_name = "URL", group = "origin", requires = "paths")]
    git: Option<String>,
    /// The files or folders to take from the git repository
    #[arg(long = "path", value_name = "GLOB", num_args = 1..)]
    paths: Vec<String>,
    /// Leave out those of them whose path ends like this, such as '*-preview.yaml'
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// A Helm chart: its name in a repository, an oci:// reference or a folder
    #[arg(long, value_name = "CHART", group = "origin")]
    helm: Option<String>,
    /// The chart's repository
    #[arg(long, value_name = "URL")]
    repo: Option<String>,
    /// A value that the chart needs in order to render its CRDs
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// A file with such values
    #[arg(long, value_name = "FILE")]
    values: Vec<PathBuf>,
    /// These kinds, CRDs or groups, or else every CRD, of the current kubeconfig's cluster
    #[arg(long, value_name = "NAME", num_args = 0..=1, value_delimiter = ',', group = "origin")]
    from_cluster: Option<Vec<String>>,
    /// Keep only these API groups
    #[arg(long = "group", value_name = "GROUP", value_delimiter = ',')]
    groups: Vec<String>,
    /// Keep only these kinds
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',')]
    kinds: Vec<String>,
    /// The variable that holds USER:PASSWORD for this source; its name starts with CRD2RS_
    #[arg(long, value_name = "VARIABLE")]
    credentials: Option<String>,
    /// The version to copy; for git, a tag, a branch or a commit
    #[arg(long, required_unless_present = "from_cluster")]
    version: Option<String>,
    /// The settings to add it to
    #[arg(long, value_name = "FILE", default_value = config::FILE)]
    config: PathBuf,
}

pub(super) fn run(options: Options) -> Result<ExitCode, Error> {
    let from_settings = |file: &PathBuf| {
        let relative = || {
            pathdiff::diff_paths(
                normalized(file).ok()?,
                normalized(&options.config).ok()?.parent()?,
            )
        };
        let file = file
            .exists()
            .then(relative)
            .flatten()
            .unwrap_or(file.clone());
        file.to_string_lossy().replace(MAIN_SEPARATOR, "/")
    };
    let typed = Source {
        name: options.name,
        url: options.url,
        git: options.git,
        paths: options.paths,
        exclude: options.exclude,
        helm: options.helm,
        repo: options.repo,
        set: options.set,
        credentials: options.credentials,
        values: options.values.iter().map(from_settings).collect(),
        from_cluster: options.from_cluster,
        groups: options.groups,
        kinds: options.kinds,
        version: options.version.unwrap_or_default(),
    };
    let added = vendoring::add(&typed, &options.config, &Spinner::default())?;
    for hint in added.hints {
        note(format_args!("note: {hint}"));
    }
    note(format_args!(
        "added {} to {}, with {}; for Rust types, run `crd2rs gen`",
        typed.title(),
        added.folder.display(),
        kinds(added.kinds)
    ));
    Ok(ExitCode::SUCCESS)
}

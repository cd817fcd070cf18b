//! `crd2rs add`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::fetch::{self, Fetched};
use super::terminal::note;
use crate::output::SourceCopy;
use crate::settings::{Settings, Source, config, edit};
use crate::source::copies;
use crate::text::Text;
use crate::{Diagnostic, Error};

/// A key below a `[[source]]` would belong to that source.
const FIRST_LINES: &str =
    "# Other settings go here, above the sources. For example: out = \"src/kinds\"\n";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("origin").required(true), after_help = "\
Examples:
  crd2rs add kettles --url https://example.com/kettles/{version}/crds.yaml --version v1.2.0
  crd2rs add kettles --git https://example.com/kettles.git --path config/crd/bases --version v1.2.0
  crd2rs add kettles --helm kettles --repo https://example.com/charts --set crds.enabled=true --version 1.2.0")]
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
    /// The version to copy; for git, a tag, a branch or a commit
    #[arg(long)]
    version: String,
    /// The settings to add it to
    #[arg(long, value_name = "FILE", default_value = config::FILE)]
    config: PathBuf,
}

pub(super) fn run(options: Options) -> Result<ExitCode, Error> {
    let typed = Source {
        name: options.name,
        url: options.url,
        git: options.git,
        paths: options.paths,
        exclude: options.exclude,
        helm: options.helm,
        repo: options.repo,
        set: options.set,
        version: options.version,
    };
    typed.check().map_err(Error::usage)?;
    let (source, file) = (fetch::without_passwords(&typed)?, &options.config);
    let (_, settings) = with_source(file, &source)?;
    let lock = settings
        .lock
        .as_ref()
        .expect("a file of settings has a lock");
    lock.read()?;
    let folder = source.folder(settings.base());
    SourceCopy::check_folder(&folder)?;
    if !copies::checksums(&folder)?.is_empty() {
        let cause = "has files already; remove them, or give the source another name";
        return Err(Diagnostic::in_file(&folder, cause).into());
    }

    let Fetched {
        files,
        commit,
        crds,
    } = fetch::fetch(&typed, settings.base())?;
    let done = format!(
        "added {} {} to {}, with {}; for Rust types, run `crd2rs gen`",
        source.name,
        source.version,
        folder.display(),
        fetch::count(&crds)
    );
    let copy = SourceCopy {
        source: &source,
        folder,
        commit,
        files,
    };
    copy.save(lock, file, || Ok(with_source(file, &source)?.0))?;
    if source != typed {
        note(format_args!(
            "note: the URL's credentials are not stored; {}",
            fetch::credentials_hint(&source)
        ));
    }
    note(done);
    Ok(ExitCode::SUCCESS)
}

/// The file's text with the source added, and what that says.
fn with_source(file: &Path, source: &Source) -> Result<(String, Settings), Error> {
    let mut text = match file.exists() {
        true => Text::read(file)?,
        false => Text {
            name: file.to_owned(),
            text: FIRST_LINES.to_owned(),
        },
    };
    let known = config::parse(file, &text)?.sources;
    if let Some(other) = known
        .iter()
        .find(|other| other.value.name.eq_ignore_ascii_case(&source.name))
    {
        let name = &other.value.name;
        return Err(other.refusal(format!(
            "there is a source {name} already; `crd2rs update {name} --to {}` changes its version",
            source.version
        )));
    }
    text.text = edit::with_source(&text.text, source);
    let settings = config::parse(file, &text).map_err(|_| {
        Diagnostic::in_file(
            file,
            "has its sources in an inline list; write each as a `[[source]]` table",
        )
    })?;
    Ok((text.text, settings))
}

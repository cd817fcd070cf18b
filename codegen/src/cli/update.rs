//! `crd2rs update`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::diff::{self, Format};
use super::fetch::{self, Fetched};
use super::terminal::{note, print};
use crate::output::SourceCopy;
use crate::report::Report;
use crate::settings::{Exclusions, Selection, Settings, Source, config, edit};
use crate::source::{self, Crd, copies};
use crate::text::Text;
use crate::{Diagnostic, Error};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  crd2rs update kettles --to v1.3.0
  crd2rs update kettles --to v1.3.0 --format markdown > changes.md")]
pub(super) struct Options {
    /// The source, as `crd2rs add` named it
    name: String,
    /// The version to copy; the current one restores the copy
    #[arg(long, value_name = "VERSION")]
    to: String,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The settings that have the source
    #[arg(long, value_name = "FILE", default_value = config::FILE)]
    config: PathBuf,
}

pub(super) fn run(options: Options) -> Result<ExitCode, Error> {
    let file = &options.config;
    let settings = config::read(file)?;
    let current = find(&settings, &options.name, file)?;
    let source = Source {
        version: options.to,
        ..current.clone()
    };
    source.check().map_err(Error::usage)?;
    let lock_file = settings
        .lock
        .as_ref()
        .expect("a file of settings has a lock");
    let lock = lock_file.read()?;
    let folder = source.folder(settings.base());
    SourceCopy::check_folder(&folder)?;

    let Fetched {
        files,
        commit,
        crds,
    } = fetch::fetch(&source, settings.base())?;
    let mut warnings = Vec::new();
    if source.version != current.version
        && source
            .url
            .as_ref()
            .is_some_and(|url| !url.contains(fetch::VERSION))
    {
        let message = format!(
            "the URL of {} has no {}, so it is the same for each version",
            source.name,
            fetch::VERSION
        );
        warnings.push(Diagnostic::in_file(file, message));
    }
    let found = copies::checksums(&folder)?;
    let entry = lock
        .as_ref()
        .and_then(|lock| lock.sources.get(&source.name));
    let edits = entry
        .iter()
        .flat_map(|entry| copies::edits(&entry.sha256, &found));
    warnings.extend(
        edits
            .filter(|(name, _)| found.contains_key(*name))
            .map(|(name, edit)| {
                Diagnostic::in_file(
                    &folder.join(name),
                    format!("{edit} by hand, and the new copy undoes that"),
                )
            }),
    );
    let old = old_crds(&folder).unwrap_or_else(|| {
        warnings.push(Diagnostic::in_file(
            &folder,
            "had no CRDs that could be read, so every kind is shown as new",
        ));
        Vec::new()
    });
    let for_types = diff::deciding_types(settings.clone());
    let mut findings = crate::diff::findings(&old, &crds, &for_types, lock.as_ref());
    findings.retain(|finding| finding.concerns(&settings.selection));

    let copy = SourceCopy {
        source: &source,
        folder,
        commit,
        files,
    };
    copy.save(lock_file, file, || {
        let changed = edit::with_version(&Text::read(file)?.text, &source);
        changed
            .ok_or_else(|| Diagnostic::in_file(file, "lost the source during the download").into())
    })?;
    for warning in warnings {
        note(format_args!("warning: {warning}"));
    }
    let printed = print(options.format.text(&findings));
    note(format_args!(
        "updated {} from {} to {}, with {}; for Rust types, run `crd2rs gen`",
        source.name,
        current.version,
        source.version,
        fetch::count(&crds)
    ));
    Ok(printed)
}

fn find<'a>(settings: &'a Settings, name: &str, file: &Path) -> Result<&'a Source, Diagnostic> {
    let sources = || settings.sources.iter().map(|source| &source.value);
    sources().find(|source| source.name == name).ok_or_else(|| {
        let names = Vec::from_iter(sources().map(|source| &*source.name));
        let known = if names.is_empty() {
            "`crd2rs add` makes one".to_owned()
        } else {
            format!("it has {}", names.join(", "))
        };
        Diagnostic::in_file(file, format!("has no source of that name; {known}"))
    })
}

fn old_crds(folder: &Path) -> Option<Vec<Crd>> {
    let (everything, nothing) = (Selection::default(), Exclusions::default());
    source::crds(
        &[folder.to_owned()],
        &[],
        &everything,
        &nothing,
        &mut Report::default(),
    )
    .ok()
}

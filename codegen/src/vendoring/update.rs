//! Replaces a source's copy with another version.

use std::collections::BTreeMap;
use std::path::Path;

use super::{opening, ownership};
use crate::diff::{self, Finding};
use crate::fetch::{self, Fetched};
use crate::output::SourceCopy;
use crate::paths::git_root;
use crate::progress::Progress;
use crate::report::Report;
use crate::settings::lock::{AttributesEntry, Lock, SourceEntry, kind_key};
use crate::settings::{Settings, Source, config, edit};
use crate::source::copies::{self, Checksums};
use crate::source::{self, Crd};
use crate::text::Text;
use crate::{Diagnostic, Error, lower};

pub(crate) struct Updated {
    pub source: Source,
    /// The version that the copy had, if the lock says.
    pub earlier_version: Option<String>,
    pub kinds: usize,
    pub findings: Vec<Finding>,
    pub warnings: Vec<Diagnostic>,
}

pub(crate) struct Wanted<'a> {
    /// With none, it is each source whose copy is not as the settings and the lock say.
    pub name: Option<&'a str>,
    /// With none, it is that of the settings.
    pub version: Option<&'a str>,
    pub leaves_out_rust: bool,
}

/// `file` holds the settings. Nothing changes until every source is fetched.
pub(crate) fn update(
    wanted: Wanted,
    file: &Path,
    progress: &dyn Progress,
) -> Result<Vec<Updated>, Error> {
    let read = || config::parse(file, &Text::read(file)?);
    read()?
        .sources
        .iter()
        .try_for_each(|source| opening::recover(file, &source.value.name))?;
    let mut settings = read()?;
    let lock = opening::project(file, &settings).lock.read()?;
    settings.rust = Some(
        !wanted.leaves_out_rust
            && settings
                .rust
                .unwrap_or_else(|| has_rust(&settings, lock.as_ref())),
    );
    let mut sources = Vec::new();
    match wanted.name {
        Some(name) => sources.push(opening::find(&settings, name, file)?),
        None if settings.sources.is_empty() => {
            return Err(Diagnostic::in_file(file, "has no source; `crd2rs add` makes one").into());
        }
        None => {
            for source in settings.sources.iter().map(|source| &source.value) {
                let (found, entry) = (
                    copies::checksums(&source.folder(settings.base()))?,
                    lock.as_ref()
                        .and_then(|lock| lock.sources.get(&source.name)),
                );
                sources.extend(
                    entry
                        .is_none_or(|entry| {
                            entry.version != source.version || entry.sha256 != found
                        })
                        .then_some(source),
                );
            }
        }
    }
    let prepared = sources.into_iter().map(|current| {
        prepare(
            current,
            wanted.version,
            file,
            &settings,
            lock.as_ref(),
            progress,
        )
    });
    let save = |(updated, copy): (Updated, SourceCopy)| {
        let lost = || Diagnostic::in_file(file, "lost the source during the download").into();
        copy.save(opening::project(file, &settings), || {
            edit::with_version(&Text::read(file)?.text, &updated.source).ok_or_else(lost)
        })?;
        Ok(updated)
    };
    prepared
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .map(save)
        .collect()
}

/// Whether anything shows that the project generates types.
fn has_rust(settings: &Settings, lock: Option<&Lock>) -> bool {
    let folder = Path::new(".")
        .join(settings.base())
        .canonicalize()
        .unwrap_or_default();
    let top = git_root(&folder);
    settings.out.is_some()
        || lock.is_some_and(|lock| !lock.kinds.is_empty())
        || folder
            .ancestors()
            .take_while(|folder| top.is_none_or(|top| folder.starts_with(top)))
            .any(|folder| folder.join("Cargo.toml").is_file())
}

fn prepare(
    current: &Source,
    version: Option<&str>,
    file: &Path,
    settings: &Settings,
    lock: Option<&Lock>,
    progress: &dyn Progress,
) -> Result<(Updated, SourceCopy), Error> {
    let (name, version) = (&*current.name, version.unwrap_or(&current.version));
    let source = Source {
        version: version.to_owned(),
        ..current.clone()
    };
    source.check().map_err(Error::usage)?;
    let project = opening::project(file, settings);
    let folder = source.folder(settings.base());
    SourceCopy::check_folder(&folder)?;
    let (found, entry) = (
        copies::checksums(&folder)?,
        lock.and_then(|lock| lock.sources.get(name)),
    );
    ownership::check(&folder, name, &found, entry)?;

    let same_version = entry.filter(|entry| entry.version == source.version);
    let restored = same_version.filter(|entry| entry.sha256 != found);
    let locked_commit = restored
        .and_then(|entry| entry.commit.as_deref())
        .filter(|commit| commit.chars().all(|c| c.is_ascii_hexdigit()));
    let Fetched {
        files,
        commit,
        crds,
    } = fetch::fetch(&source, locked_commit, settings, progress)?;
    let mut warnings = Vec::new();
    let sums = Checksums::from_iter(
        files
            .iter()
            .map(|(name, text)| (name.clone(), copies::checksum(text))),
    );
    // A cluster has no version that could move.
    if same_version.is_some_and(|entry| entry.sha256 != sums) && source.from_cluster.is_none() {
        let moved = format!("{version} of {name} no longer has the files that the lock records");
        if restored.is_some() {
            let cure = "restore the copy from version control, or take the new files by removing the source's entry from the lock";
            return Err(Diagnostic::in_file(&project.lock.path, format!("{moved}; {cure}")).into());
        }
        warnings.push(Diagnostic::in_file(
            &project.lock.path,
            format!("{moved}, and the copy now has the new ones"),
        ));
    }
    if entry.is_some_and(|entry| entry.version != source.version)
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
    warnings.extend(undone_edits(&folder, &found, entry));
    let old = source::all_crds(std::slice::from_ref(&folder), &[], &mut Report::default());
    let old = old.unwrap_or_else(|_| {
        let message = "had no CRDs that could be read, so every kind is shown as new";
        warnings.push(Diagnostic::in_file(&folder, message));
        Vec::new()
    });
    let mut findings = diff::findings(&old, &crds, settings, lock);
    findings.retain(|finding| finding.concerns(&settings.selection));

    let copy = SourceCopy {
        source: source.clone(),
        folder,
        commit,
        files,
        earlier: found.into_keys().collect(),
        attributes: attributes(&old, &crds, settings, lock),
    };
    let earlier_version = entry.map(|entry| entry.version.clone());
    Ok((
        Updated {
            source,
            earlier_version,
            kinds: crds.len(),
            findings,
            warnings,
        },
        copy,
    ))
}

/// The entries of the kinds whose Terraform attributes the lock has, or whose names would otherwise move.
fn attributes(
    old: &[Crd],
    new: &[Crd],
    settings: &Settings,
    lock: Option<&Lock>,
) -> BTreeMap<String, AttributesEntry> {
    let [old, new] = [old, new].map(|crds| {
        let versions = crds.iter().flat_map(|crd| {
            crd.versions_in(&settings.selection)
                .map(move |version| (crd, version))
        });
        BTreeMap::from_iter(versions.map(|(crd, version)| {
            (
                kind_key(crd.group(), version.name(), crd.kind()),
                version.schema(),
            )
        }))
    });
    let entry = |(key, schema): (String, _)| {
        let locked = lock.and_then(|lock| lock.terraform.get(&key));
        let before = old
            .get(&key)
            .map(|schema| lower::attributes(*schema, locked).entry);
        let after = lower::attributes(schema, before.as_ref().or(locked));
        (locked.is_some() || !after.kept.is_empty()).then_some((key, after.entry))
    };
    new.into_iter().filter_map(entry).collect()
}

/// A warning for each file of the copy that is not as it was fetched.
fn undone_edits(folder: &Path, found: &Checksums, entry: Option<&SourceEntry>) -> Vec<Diagnostic> {
    let edits = entry
        .iter()
        .flat_map(|entry| copies::edits(&entry.sha256, found));
    let warnings = edits
        .filter(|(name, _)| found.contains_key(*name))
        .map(|(name, edit)| {
            Diagnostic::in_file(
                &folder.join(name),
                format!("{edit} by hand, and the new copy undoes that"),
            )
        });
    warnings.collect()
}

//! Holds the committed copy of each source to its checksums in the lock.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::discover;
use crate::report::Report;
use crate::settings::lock::{Lock, SourceEntry};
use crate::settings::{Exclusions, Settings};
use crate::sorting;
use crate::text::Text;
use crate::{Diagnostic, Error};

/// By each file's path in its copy.
pub(crate) type Checksums = BTreeMap<String, String>;

/// The lock's entry for each source. A copy that the lock does not know is taken as it is.
pub(crate) fn verify(
    settings: &Settings,
    lock: Option<&Lock>,
) -> Result<BTreeMap<String, SourceEntry>, Error> {
    let (mut entries, mut errors) = (BTreeMap::new(), Vec::new());
    for given in &settings.sources {
        let (source, folder) = (&given.value, given.value.folder(settings.base()));
        let (name, command) = (&source.name, source.update_command());
        let found = checksums(&folder)?;
        let entry = lock.and_then(|lock| lock.sources.get(name));
        match entry {
            _ if found.is_empty() => errors.push(given.diagnostic(format!(
                "the source {name} has no copy in {}; run `{command}`",
                folder.display()
            ))),
            Some(entry) if entry.version != source.version => {
                errors.push(given.diagnostic(format!(
                    "the source {name} has the version {}, but its copy is of {}; run `{command}`",
                    source.version, entry.version
                )))
            }
            Some(entry) => errors.extend(edits(&entry.sha256, &found).map(|(file, edit)| {
                let cure = match entry.sha256.contains_key(file) {
                    true => format!("restore the copy with `{command}`"),
                    false => "move it to another folder".to_owned(),
                };
                let message = format!(
                    "{edit} since the source {name} was copied; {cure}, \
                     or keep the change by removing the source's entry from the lock"
                );
                Diagnostic::in_file(&folder.join(file), message)
            })),
            None => {}
        }
        let entry = entry.cloned().unwrap_or(SourceEntry {
            version: source.version.clone(),
            commit: None,
            sha256: found,
        });
        entries.insert(name.clone(), entry);
    }
    Error::unless_empty(errors).map(|()| entries)
}

/// For a command that reads the copies, and has no other use for the lock.
#[cfg(feature = "cli")]
pub(crate) fn refuse_edits(settings: &Settings) -> Result<(), Error> {
    let file = settings
        .lock
        .as_ref()
        .filter(|_| !settings.sources.is_empty());
    let lock = file.map(|file| file.read()).transpose()?;
    verify(settings, lock.flatten().as_ref()).map(drop)
}

/// Each file that is not as the lock has it, with what happened to it.
pub(crate) fn edits<'a>(
    locked: &'a Checksums,
    found: &'a Checksums,
) -> impl Iterator<Item = (&'a String, &'static str)> {
    let files: BTreeSet<_> = sorting::ordered(locked.keys().chain(found.keys()));
    files
        .into_iter()
        .filter_map(|file| match (locked.get(file), found.get(file)) {
            (None, _) => Some((file, "was added")),
            (_, None) => Some((file, "was removed")),
            (before, now) => (before != now).then_some((file, "was edited")),
        })
}

/// Of the files in `folder` that count as input. It is empty if there is no such folder.
pub(crate) fn checksums(folder: &Path) -> Result<Checksums, Error> {
    let (mut sums, mut report) = (Checksums::new(), Report::default());
    let inputs = Vec::from_iter(folder.is_dir().then(|| folder.to_owned()));
    for file in discover::files(&inputs, &Exclusions::default(), &mut report) {
        let name = file
            .path
            .strip_prefix(folder)
            .unwrap_or(&file.path)
            .to_string_lossy();
        // A file that is no text has been edited.
        let sum = Text::read(&file.path).map(|text| checksum(&text.text));
        sums.insert(
            name.replace(std::path::MAIN_SEPARATOR, "/"),
            sum.unwrap_or_default(),
        );
    }
    report.stop_on_errors().map(|()| sums)
}

/// Git may check a file out with CRLF, which is no edit.
pub(crate) fn checksum(text: &str) -> String {
    let digest = hmac_sha256::Hash::hash(text.replace("\r\n", "\n").as_bytes());
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

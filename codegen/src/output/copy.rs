//! Replaces a source's copy, together with its entries in the settings and in the lock.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::journal::{Project, Target};
use super::lock::turn_for;
use crate::Error;
use crate::settings::Source;
use crate::settings::lock::{AttributesEntry, SourceEntry};
use crate::source::copies;

pub(crate) struct SourceCopy {
    pub source: Source,
    pub folder: PathBuf,
    pub commit: Option<String>,
    /// Each text, by its file's name.
    pub files: BTreeMap<String, String>,
    /// The files of the earlier copy, which go unless `files` has them.
    pub earlier: Vec<String>,
    /// The lock's new entries for Terraform.
    pub attributes: BTreeMap<String, AttributesEntry>,
}

impl SourceCopy {
    /// Makes every change or none. `settings` gives the new text of that file once it is this run's
    /// turn, since another may have changed it during the download.
    pub fn save(
        self,
        project: Project,
        settings: impl FnOnce() -> Result<String, Error>,
    ) -> Result<(), Error> {
        project.recover(&self.folder)?;
        let _turn = turn_for(project.lock)?;
        let mut changes = vec![(Target::Settings, Some(settings()?))];
        let old = copies::checksums(&self.folder)?;
        let gone = self
            .earlier
            .into_iter()
            .filter(|name| old.contains_key(name) && !self.files.contains_key(name));
        changes.extend(gone.map(|name| (Target::Copied(name), None)));
        let mut sha256 = BTreeMap::new();
        for (name, text) in self.files {
            let sum = copies::checksum(&text);
            if old.get(&name) != Some(&sum) {
                changes.push((Target::Copied(name.clone()), Some(text)));
            }
            sha256.insert(name, sum);
        }
        let mut entries = project.lock.read()?.unwrap_or_default();
        let entry = SourceEntry {
            version: self.source.version.clone(),
            commit: self.commit,
            sha256,
        };
        entries.sources.insert(self.source.name.clone(), entry);
        entries.terraform.extend(self.attributes);
        changes.push((Target::Lock, Some(entries.text())));
        Ok(project.change(&self.source.name, changes)?)
    }

    /// Fails if a copy cannot go into `folder`, which is worth knowing before the download.
    pub fn check_folder(folder: &Path) -> Result<(), Error> {
        match folder.is_symlink() {
            true => Err(leads_away(folder)),
            false => Ok(()),
        }
    }
}

impl Project<'_> {
    /// Drops the source and these files of its copy, or else changes nothing. `settings` is as for a copy.
    pub fn remove(
        self,
        source: &str,
        files: Vec<String>,
        settings: impl FnOnce() -> Result<String, Error>,
    ) -> Result<(), Error> {
        let _turn = turn_for(self.lock)?;
        let mut changes = vec![(Target::Settings, Some(settings()?))];
        changes.extend(files.into_iter().map(|name| (Target::Copied(name), None)));
        if let Some(mut entries) = self.lock.read()? {
            entries.sources.remove(source);
            changes.push((Target::Lock, Some(entries.text())));
        }
        Ok(self.change(source, changes)?)
    }
}

fn leads_away(link: &Path) -> Error {
    let cause = "is a link, and a copy changes nothing outside its own folder; remove the link";
    crate::Diagnostic::in_file(link, cause).into()
}

//! Replaces a source's copy, together with its entries in the settings and in the lock.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::lock::{behind_links, turn_for};
use super::transaction::Transaction;
use crate::Error;
use crate::settings::Source;
use crate::settings::lock::{LockFile, SourceEntry};
use crate::source::copies;

pub(crate) struct SourceCopy<'a> {
    pub source: &'a Source,
    pub folder: PathBuf,
    pub commit: Option<String>,
    /// Each text, by its file's name.
    pub files: BTreeMap<String, String>,
}

impl SourceCopy<'_> {
    /// Makes every change or none. `settings` gives the new text of `config` once it is this run's
    /// turn, since another may have changed the file during the download.
    pub fn save(
        self,
        lock: &LockFile,
        config: &Path,
        settings: impl FnOnce() -> Result<String, Error>,
    ) -> Result<(), Error> {
        let _turn = turn_for(lock)?;
        let mut transaction = Transaction::default();
        transaction.write(&behind_links(config), &settings()?)?;
        let old = copies::checksums(&self.folder)?;
        for name in old.keys().filter(|name| !self.files.contains_key(*name)) {
            let path = self.folder.join(name);
            let inside = path.ancestors().take_while(|path| *path != self.folder);
            if let Some(link) = inside.skip(1).find(|path| path.is_symlink()) {
                return Err(leads_away(link));
            }
            transaction.remove(&path);
        }
        let mut sha256 = BTreeMap::new();
        for (name, text) in self.files {
            let sum = copies::checksum(&text);
            if old.get(&name) != Some(&sum) {
                transaction.write(&self.folder.join(&name), &text)?;
            }
            sha256.insert(name, sum);
        }
        let mut entries = lock.read()?.unwrap_or_default();
        let entry = SourceEntry {
            version: self.source.version.clone(),
            commit: self.commit,
            sha256,
        };
        entries.sources.insert(self.source.name.clone(), entry);
        transaction.write(&behind_links(&lock.path), &entries.text())?;
        Ok(transaction.commit()?)
    }

    /// For use before the download.
    pub fn check_folder(folder: &Path) -> Result<(), Error> {
        match folder.is_symlink() {
            true => Err(leads_away(folder)),
            false => Ok(()),
        }
    }
}

fn leads_away(link: &Path) -> Error {
    let cause = "is a link, and a copy changes nothing outside its own folder; remove the link";
    crate::Diagnostic::in_file(link, cause).into()
}

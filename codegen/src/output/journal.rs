//! Lets a later run undo the half of an `add` or an `update` that was killed.
//!
//! The journal is there from before the first change until after the last. Its paths are not
//! trusted: it can name only the settings, the lock and the files of one copy.

use std::fs;
use std::path::{Path, PathBuf};

use serde_derive::{Deserialize, Serialize};

use super::lock::{behind_links, turn_for, was_left};
use super::transaction::{self, Transaction, backup_of, unwritable};
use crate::settings::lock::LockFile;
use crate::settings::{Source, config};
use crate::source::copies::checksum;
use crate::text::Text;
use crate::{Diagnostic, Error};

/// The files that a source is recorded in.
#[derive(Clone, Copy)]
pub(crate) struct Project<'a> {
    pub config: &'a Path,
    pub lock: &'a LockFile,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Target {
    Settings,
    Lock,
    /// A file of the source's copy.
    Copied(String),
}

#[derive(Serialize, Deserialize)]
struct Journal {
    source: String,
    entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    target: Target,
    existed: bool,
    /// Of the new text. With none, the file is to go.
    sha256: Option<String>,
}

impl Project<'_> {
    /// Makes every change or none, also if the process dies. A change with no text removes its file.
    /// The caller has the lock's turn.
    pub(super) fn change(
        self,
        source: &str,
        changes: Vec<(Target, Option<String>)>,
    ) -> Result<(), Diagnostic> {
        let (mut transaction, mut entries) = (Transaction::default(), Vec::new());
        for (target, text) in changes {
            let path = self.path(source, &target);
            entries.push(Entry {
                target,
                existed: path.symlink_metadata().is_ok(),
                sha256: text.as_deref().map(checksum),
            });
            match text {
                Some(text) => transaction.write(&path, &text)?,
                None => transaction.remove(&path),
            }
        }
        let (file, journal) = (
            config::journal_of(self.config),
            Journal {
                source: source.to_owned(),
                entries,
            },
        );
        let mut beginning = Transaction::default();
        beginning.write(
            &file,
            &serde_json::to_string(&journal).expect("a journal has only text"),
        )?;
        beginning.commit()?;
        let outcome = transaction.apply();
        outcome.and(fs::remove_file(&file).map_err(|error| unwritable(&file, error)))
    }

    /// Brings the project back to where it was before a killed run, and clears what that left in `copy`.
    pub fn recover(self, copy: &Path) -> Result<(), Error> {
        let file = config::journal_of(self.config);
        let own = [
            file.clone(),
            behind_links(self.config),
            behind_links(&self.lock.path),
        ];
        let leftovers = |copy| {
            own.iter()
                .flat_map(|path| transaction::leftovers_of(path))
                .chain(transaction::leftovers(copy))
        };
        if !file.exists() && !was_left(self.lock) && leftovers(copy).next().is_none() {
            return Ok(());
        }
        let _turn = turn_for(self.lock)?;
        if file.exists() {
            let journal = read(&file)?;
            for entry in &journal.entries {
                let path = self.path(&journal.source, &entry.target);
                entry
                    .undo(&path)
                    .map_err(|error| unwritable(&path, error))?;
                transaction::leftovers_of(&path)
                    .for_each(|leftover| transaction::discard(&leftover));
            }
            fs::remove_file(&file).map_err(|error| unwritable(&file, error))?;
        }
        leftovers(copy).for_each(|leftover| transaction::discard(&leftover));
        Ok(())
    }

    fn path(self, source: &str, target: &Target) -> PathBuf {
        match target {
            Target::Settings => behind_links(self.config),
            Target::Lock => behind_links(&self.lock.path),
            Target::Copied(name) => {
                Source::folder_of(source, self.config.parent().unwrap_or(Path::new(""))).join(name)
            }
        }
    }
}

impl Entry {
    /// A file that someone has changed since is theirs, and stays.
    fn undo(&self, path: &Path) -> std::io::Result<()> {
        let (backup, now) = (
            backup_of(path),
            Text::read(path).ok().map(|text| checksum(&text.text)),
        );
        match self.existed {
            _ if now != self.sha256 => Ok(()),
            true if backup.symlink_metadata().is_ok() => fs::rename(backup, path),
            false if now.is_some() => fs::remove_file(path),
            _ => Ok(()),
        }
    }
}

fn read(file: &Path) -> Result<Journal, Diagnostic> {
    let is_one_name = |name: &str| Path::new(name).file_name().is_some_and(|own| own == name);
    let is_harmless = |journal: &Journal| {
        is_one_name(&journal.source)
            && journal
                .entries
                .iter()
                .all(|entry| !matches!(&entry.target, Target::Copied(name) if !is_one_name(name)))
    };
    let journal = serde_json::from_str(&Text::read(file)?.text)
        .ok()
        .filter(is_harmless);
    journal.ok_or_else(|| {
        Diagnostic::in_file(
            file,
            "is damaged; restore the project from version control, and remove this file",
        )
    })
}

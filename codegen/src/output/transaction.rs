//! Changes to files that all happen, or none.
//!
//! A new text is first written beside its place, which shows that the folder takes it and makes the
//! rename one within a file system. What a rename replaces is kept until the last one has succeeded.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Diagnostic;
use crate::source::copies::checksum;

const STAGING_PREFIX: &str = ".crd2rs-staging-";

/// If it is dropped without a commit, it leaves nothing behind.
#[derive(Default)]
pub(crate) struct Transaction {
    changes: Vec<Change>,
    new_folders: NewFolders,
}

struct Change {
    path: PathBuf,
    /// `None` if the file is to go.
    staged: Option<PathBuf>,
    backup: PathBuf,
}

impl Transaction {
    pub fn write(&mut self, path: &Path, text: &str) -> Result<(), Diagnostic> {
        let staged = beside(path, "new");
        self.add(path, Some(staged.clone()));
        let folder = path.parent().unwrap_or(path);
        (self.new_folders.create(folder))
            .and_then(|()| stage(&staged, path, text))
            .map_err(|error| unwritable(path, error))
    }

    pub fn remove(&mut self, path: &Path) {
        self.add(path, None);
    }

    pub fn commit(self) -> Result<(), Diagnostic> {
        self.apply()
    }

    /// Makes the changes, and keeps what they replace until it is dropped.
    pub(super) fn apply(&self) -> Result<(), Diagnostic> {
        for (done, change) in self.changes.iter().enumerate() {
            if let Err(error) = change.apply() {
                self.changes[..done].iter().rev().for_each(Change::undo);
                return Err(error);
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, staged: Option<PathBuf>) {
        // A killed run's backup is a second name of the file itself, so nothing may be written through it.
        leftovers_of(path).for_each(|leftover| discard(&leftover));
        self.changes.push(Change {
            path: path.to_owned(),
            staged,
            backup: backup_of(path),
        });
    }
}

/// The new file gets the mode of the one that it replaces, before it gets its text.
fn stage(staged: &Path, replaced: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(staged)?;
    if let Ok(old) = replaced.metadata()
        && old.permissions() != file.metadata()?.permissions()
    {
        file.set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())
}

/// Each file has names of its own, so a leftover is never taken for another file's.
fn beside(path: &Path, role: &str) -> PathBuf {
    let name = checksum(&path.file_name().unwrap_or_default().to_string_lossy());
    path.with_file_name(format!("{STAGING_PREFIX}{role}-{name:.16}"))
}

/// Where a file is kept while a commit replaces or removes it.
pub(super) fn backup_of(path: &Path) -> PathBuf {
    beside(path, "old")
}

/// What a killed run may have left of a change to this file.
pub(super) fn leftovers_of(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    [beside(path, "new"), backup_of(path)]
        .into_iter()
        .filter(|path| path.symlink_metadata().is_ok())
}

impl Drop for Transaction {
    fn drop(&mut self) {
        for Change { staged, backup, .. } in &self.changes {
            staged.iter().chain([backup]).for_each(|path| discard(path));
        }
    }
}

impl Change {
    fn apply(&self) -> Result<(), Diagnostic> {
        let Self { path, backup, .. } = self;
        let Some(staged) = &self.staged else {
            return fs::rename(path, backup).map_err(|error| {
                Diagnostic::in_file(
                    path,
                    format!("is out of date, and cannot be removed: {error}"),
                )
            });
        };
        // A link leaves the file in place, so a compiler that runs meanwhile never misses it.
        let kept = match fs::hard_link(path, backup) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                fs::copy(path, backup).map(drop)
            }
            _ => Ok(()),
        };
        kept.and_then(|()| fs::rename(staged, path))
            .map_err(|error| unwritable(path, error))
    }

    fn undo(&self) {
        let _ = match self.backup.symlink_metadata() {
            Ok(_) => fs::rename(&self.backup, &self.path),
            Err(_) => fs::remove_file(&self.path),
        };
    }
}

/// Folders that are removed again if they stay empty.
#[derive(Default)]
pub(super) struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub fn create(&mut self, folder: &Path) -> io::Result<()> {
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        let missing: Vec<_> = missing.map(Path::to_owned).collect();
        self.0.extend(missing.into_iter().rev());
        fs::create_dir_all(folder)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in self.0.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

pub(super) fn unwritable(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::in_file(path, format!("cannot be written: {error}"))
}

/// What a run that was killed could not remove from `folder`.
pub(super) fn leftovers(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| (entry.file_name().to_string_lossy()).starts_with(STAGING_PREFIX))
        .map(|entry| entry.path())
}

/// Removes a staged file, or the staging folder of an earlier release.
pub(super) fn discard(path: &Path) {
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_at_the_end_undoes_all_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["changed", "orphan"] {
            fs::write(path(name), name).unwrap();
        }
        let mut transaction = Transaction::default();
        transaction.write(&path("changed"), "new").unwrap();
        transaction.write(&path("a/b/added"), "new").unwrap();
        transaction.remove(&path("orphan"));
        transaction.remove(&path("gone meanwhile"));
        let error = transaction.commit().unwrap_err();

        assert!(error.to_string().contains("gone meanwhile"), "{error}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        for name in ["changed", "orphan"] {
            assert_eq!(fs::read_to_string(path(name)).unwrap(), name);
        }
    }
}

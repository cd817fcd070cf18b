//! Brings the lock up to date, together with the output.

use std::path::{Path, PathBuf};

use super::transaction::{Transaction, leftovers_of};
use super::turn::Turn;
use crate::settings::lock::{Lock, LockFile};
use crate::{Diagnostic, Error};

/// The file beside the lock by which runs take turns.
const TURN: &str = ".crd2rs-locking";

/// What a run has to say to its lock.
pub(crate) struct LockUpdate {
    pub file: LockFile,
    /// `None` if there was no such file.
    pub before: Option<Lock>,
    /// The lock's entries for the kinds of this run.
    pub entries: Lock,
}

impl LockUpdate {
    pub fn is_stale(&self) -> bool {
        self.before.as_ref().is_some_and(|before| {
            let mut after = before.clone();
            after.update(&self.entries, before);
            // A lock that has no attributes for a kind gives the same ones as this run's.
            after
                .terraform
                .retain(|kind, _| before.terraform.contains_key(kind));
            after != *before
        })
    }

    pub fn would_change(&self) -> bool {
        let lacks_attributes = |before: &Lock| {
            self.entries
                .terraform
                .keys()
                .any(|kind| !before.terraform.contains_key(kind))
        };
        self.before.as_ref().is_none_or(lacks_attributes) || self.is_stale()
    }

    /// Writes the lock alone. It gives the warning about one that could not be written.
    #[cfg(feature = "cli")]
    pub fn save(&self) -> Result<Vec<Diagnostic>, Error> {
        let (mut transaction, mut warnings) = (Transaction::default(), Vec::new());
        let _turn = self.stage(&mut transaction, &mut warnings)?;
        transaction.commit()?;
        Ok(warnings)
    }

    /// Fails if the lock is missing or would change, as `--locked` asks.
    pub fn refuse_change(&self) -> Result<(), Diagnostic> {
        let state = match &self.before {
            None => "is missing".to_owned(),
            Some(before) if self.is_stale() => {
                let mut kinds = self.entries.kinds.iter();
                let kind = kinds.find(|(key, entry)| before.kinds.get(*key) != Some(entry));
                format!(
                    "is out of date{}",
                    kind.map(|(key, _)| format!(" for {key}"))
                        .unwrap_or_default()
                )
            }
            Some(_) => return Ok(()),
        };
        let message = format!("{state}; run `crd2rs gen` without `--locked`, and commit it");
        Err(Diagnostic::in_file(&self.file.path, message))
    }

    /// Puts the new lock into `transaction`. The turn has to last until that is committed. If the
    /// file cannot be written and nobody demanded it, that is a warning.
    pub fn stage(
        &self,
        transaction: &mut Transaction,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Option<Turn>, Error> {
        if !self.would_change() && !was_left(&self.file) {
            return Ok(None);
        }
        let turn = match turn_for(&self.file) {
            Ok(turn) => turn,
            Err(error) => {
                let error = Diagnostic::in_file(&self.file.path, error.message());
                if self.file.is_demanded {
                    return Err(error.into());
                }
                let message = format!(
                    "{}, so an upgrade of the CRDs may move names",
                    error.message()
                );
                warnings.push(Diagnostic { message, ..error });
                return Ok(None);
            }
        };
        // A run for other kinds may have changed it meanwhile.
        let mut lock = self.file.read()?.unwrap_or_default();
        lock.update(&self.entries, &self.before.clone().unwrap_or_default());
        transaction.write(&behind_links(&self.file.path), &lock.text())?;
        Ok(Some(turn))
    }
}

/// Whether a killed run may have left files beside the lock. Taking the turn clears its own.
pub(super) fn was_left(file: &LockFile) -> bool {
    let path = behind_links(&file.path);
    path.with_file_name(TURN).exists() || leftovers_of(&path).next().is_some()
}

/// Whoever changes the lock holds this meanwhile.
pub(super) fn turn_for(file: &LockFile) -> Result<Turn, Diagnostic> {
    let path = behind_links(&file.path);
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    Turn::wait_for(folder.unwrap_or(Path::new(".")), TURN)
}

/// Where to write, so that a link stays a link.
pub(super) fn behind_links(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.to_owned())
}

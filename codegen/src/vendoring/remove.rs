//! Drops a source: its copy, and its entries in the settings and the lock.

use std::path::{Path, PathBuf};

use super::{opening, ownership};
use crate::output::SourceCopy;
use crate::settings::{config, edit};
use crate::source::copies;
use crate::text::Text;
use crate::{Diagnostic, Error};

/// Gives the copy's folder if it stays, because it has files of the user's.
pub(crate) fn remove(name: &str, file: &Path) -> Result<Option<PathBuf>, Error> {
    opening::recover(file, name)?;
    let settings = config::parse(file, &Text::read(file)?)?;
    let (source, project) = (
        opening::find(&settings, name, file)?,
        opening::project(file, &settings),
    );
    let folder = source.folder(settings.base());
    SourceCopy::check_folder(&folder)?;
    let (lock, found) = (
        project.lock.read()?.unwrap_or_default(),
        copies::checksums(&folder)?,
    );
    let copied = found
        .iter()
        .filter(|(file, sum)| ownership::is_copied(&folder, file, sum, lock.sources.get(name)));
    project.remove(name, copied.map(|(file, _)| file.clone()).collect(), || {
        let cause = "has its sources in an inline list; write each as a `[[source]]` table";
        edit::without_source(&Text::read(file)?.text, name)
            .ok_or_else(|| Diagnostic::in_file(file, cause).into())
    })?;
    // Each goes only if it is empty.
    folder.ancestors().take(2).all(|folder| {
        !settings.inputs.iter().any(|input| input == folder) && std::fs::remove_dir(folder).is_ok()
    });
    Ok(folder.exists().then_some(folder))
}

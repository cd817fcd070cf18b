//! Tells the files of a copy from those that a user has put beside them.

use std::path::Path;

use crate::settings::lock::SourceEntry;
use crate::source::copies::Checksums;
use crate::source::extract;
use crate::text::Text;
use crate::{Diagnostic, Error};

/// Fails if replacing the copy would lose a file that was never fetched.
pub(super) fn check(
    folder: &Path,
    source: &str,
    found: &Checksums,
    entry: Option<&SourceEntry>,
) -> Result<(), Error> {
    let cause = format!(
        "is no file of the source {source}, and a new copy would delete it; move it to another folder"
    );
    let others = found
        .iter()
        .filter(|(name, sum)| !is_copied(folder, name, sum, entry));
    Error::unless_empty(
        others
            .map(|(name, _)| Diagnostic::in_file(&folder.join(name), &cause))
            .collect(),
    )
}

pub(super) fn is_copied(
    folder: &Path,
    name: &str,
    sum: &String,
    entry: Option<&SourceEntry>,
) -> bool {
    match entry.map(|entry| entry.sha256.get(name)) {
        Some(None) => false,
        Some(Some(locked)) if locked != sum => !name.contains('/'),
        // `gen` gives the lock a copy that it does not know as it is, with whatever is in it.
        _ => has_its_fetched_name(folder, name),
    }
}

fn has_its_fetched_name(folder: &Path, name: &str) -> bool {
    // A second definition with one name has `_2` after it.
    let stem = |name: &str| Some(name.rsplit_once('.')?.0.split('_').next()?.to_owned());
    let files = Text::read(&folder.join(name)).and_then(|text| extract::files(&[text]));
    files.is_ok_and(|files| files.keys().any(|own| stem(own) == stem(name)))
}

//! Reads the settings for a change to a source, after undoing what a killed one left.

use std::path::Path;

use crate::output::Project;
use crate::settings::{Settings, Source, config};
use crate::text::Text;
use crate::{Diagnostic, Error};

/// A key below a `[[source]]` would belong to that source.
const FIRST_LINES: &str =
    "# Other settings go here, above the sources. For example: out = \"src/kinds\"\n";

/// The text of the settings, or that of a new project.
pub(super) fn text(file: &Path) -> Result<Text, Error> {
    Ok(match file.exists() {
        true => Text::read(file)?,
        false => Text {
            name: file.to_owned(),
            text: FIRST_LINES.to_owned(),
        },
    })
}

pub(super) fn project<'a>(file: &'a Path, settings: &'a Settings) -> Project<'a> {
    Project {
        config: file,
        lock: settings
            .lock
            .as_ref()
            .expect("a file of settings has a lock"),
    }
}

/// `source` is the name of the one that is to change.
pub(super) fn recover(file: &Path, source: &str) -> Result<(), Error> {
    let settings = config::parse(file, &text(file)?)?;
    // What is no plain name leads to no copy.
    let name = Path::new(source)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    project(file, &settings).recover(&Source::folder_of(&name, settings.base()))
}

pub(super) fn find<'a>(
    settings: &'a Settings,
    name: &str,
    file: &Path,
) -> Result<&'a Source, Diagnostic> {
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

//! Adds a source to a project.

use std::path::{Path, PathBuf};

use super::{conflicts, opening};
use crate::fetch::{self, Fetched};
use crate::output::SourceCopy;
use crate::progress::Progress;
use crate::settings::{Settings, Source, config, edit};
use crate::source::copies;
use crate::{Diagnostic, Error};

pub(crate) struct Added {
    pub folder: PathBuf,
    pub kinds: usize,
    /// How later runs get the secrets that were typed. They are not stored.
    pub hints: Vec<String>,
}

/// `file` holds the settings, and need not exist.
pub(crate) fn add(typed: &Source, file: &Path, progress: &dyn Progress) -> Result<Added, Error> {
    typed.check().map_err(Error::usage)?;
    let (source, hints) = fetch::without_secrets(typed)?;
    opening::recover(file, &source.name)?;
    let (_, settings) = with_source(file, &source)?;
    let project = opening::project(file, &settings);
    project.lock.read()?;
    let folder = source.folder(settings.base());
    SourceCopy::check_folder(&folder)?;
    if !copies::checksums(&folder)?.is_empty() {
        let cause = "has files already; remove them, or give the source another name";
        return Err(Diagnostic::in_file(&folder, cause).into());
    }

    let Fetched {
        files,
        commit,
        crds,
    } = fetch::fetch(typed, None, &settings, progress)?;
    conflicts::check(&folder, &files, &settings)?;
    let copy = SourceCopy {
        source: source.clone(),
        folder: folder.clone(),
        commit,
        files,
        earlier: Vec::new(),
        attributes: Default::default(),
    };
    copy.save(project, || Ok(with_source(file, &source)?.0))?;
    Ok(Added {
        folder,
        kinds: crds.len(),
        hints,
    })
}

/// The file's text with the source added, and what that says.
fn with_source(file: &Path, source: &Source) -> Result<(String, Settings), Error> {
    let mut text = opening::text(file)?;
    let known = config::parse(file, &text)?.sources;
    if let Some(other) = known
        .iter()
        .find(|other| other.value.name.eq_ignore_ascii_case(&source.name))
    {
        let name = &other.value.name;
        return Err(other.refusal(format!(
            "there is a source {name} already; `crd2rs update {name}` copies it again, and `--to` changes its version"
        )));
    }
    text.text = edit::with_source(&text.text, source);
    let settings = config::parse(file, &text).map_err(|_| {
        Diagnostic::in_file(
            file,
            "has its sources in an inline list; write each as a `[[source]]` table",
        )
    })?;
    Ok((text.text, settings))
}

//! Gets a source's CRDs from where they are published, with one file for each kind of origin.
//!
//! Everything arrives in memory, so no name from outside is ever used as a path.

mod download;
mod git;
mod helm;
mod location;
mod program;
mod web;

use std::collections::BTreeMap;
use std::path::Path;

use self::download::Download;
use self::location::Location;
use super::progress;
use super::terminal::note;
use crate::Error;
use crate::report::Report;
use crate::settings::{Exclusions, Selection, Source};
use crate::source::{self, Crd, extract};

/// In a URL, it stands for the version.
pub(super) const VERSION: &str = "{version}";

pub(super) struct Fetched {
    /// The copy's texts, by their files' names.
    pub files: BTreeMap<String, String>,
    pub commit: Option<String>,
    pub crds: Vec<Crd>,
}

/// `base` is the folder from which a local repository's or chart's path starts.
pub(super) fn fetch(source: &Source, base: &Path) -> Result<Fetched, Error> {
    let located = |text: &String| Location::new(&text.replace(VERSION, &source.version));
    let base = Path::new(".").join(base);
    note(format_args!("fetching {} {}", source.name, source.version));
    let Download {
        mut texts,
        commit,
        if_empty,
    } = match (&source.url, &source.git, &source.helm) {
        (Some(url), ..) => web::download(&located(url)?)?,
        (_, Some(repository), _) => git::download(&located(repository)?, source, &base)?,
        (.., Some(chart)) => {
            let repository = source.repo.as_ref().map(located).transpose()?;
            helm::download(&located(chart)?, repository.as_ref(), source, &base)?
        }
        (None, None, None) => unreachable!("a checked source has an origin"),
    };
    let spinner = progress::spinner().with_message("reading");
    texts.retain(|text| extract::may_define_kinds(&text.text));
    let files = extract::files(&texts)?;
    if files.is_empty() {
        return Err(if_empty.into());
    }
    // From the texts as they came, so that an error names a place that the user can look up.
    let mut report = Report::default();
    let crds = source::crds(
        &[],
        &texts,
        &Selection::default(),
        &Exclusions::default(),
        &mut report,
    )?;
    drop(spinner);
    report.warnings.sort();
    report.warnings.dedup();
    for warning in report.warnings {
        note(format_args!("warning: {warning}"));
    }
    Ok(Fetched {
        files,
        commit,
        crds,
    })
}

/// The source as it may be stored.
pub(super) fn without_passwords(source: &Source) -> Result<Source, Error> {
    let mut source = source.clone();
    let locations = [
        &mut source.url,
        &mut source.git,
        &mut source.helm,
        &mut source.repo,
    ];
    for text in locations.into_iter().flatten() {
        *text = Location::new(text)?.shown;
    }
    Ok(source)
}

/// How `update` gets the credentials that `add` did not store.
pub(super) fn credentials_hint(source: &Source) -> &'static str {
    match (&source.url, &source.git) {
        (Some(_), _) => web::CREDENTIALS_HINT,
        (_, Some(_)) => "give them to a credential helper of git",
        _ => "give them to `helm repo add` or `helm registry login`",
    }
}

pub(super) fn count(crds: &[Crd]) -> String {
    format!(
        "{} kind{}",
        crds.len(),
        if crds.len() == 1 { "" } else { "s" }
    )
}

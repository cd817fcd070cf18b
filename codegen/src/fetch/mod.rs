//! Gets a source's CRDs from where they are published, with one file for each kind of origin.
//!
//! Everything arrives in memory, so no name from outside is ever used as a path.

mod chart;
mod cluster;
mod download;
mod git;
mod helm;
mod location;
mod proxy;
mod request;
mod storing;
mod web;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::download::Download;
use self::location::Location;
pub(crate) use self::storing::without_secrets;
use crate::Error;
use crate::progress::Progress;
use crate::report::Report;
use crate::settings::{Exclusions, Given, Selection, Settings, Source};
use crate::source::{self, Crd, document, extract};
use crate::text::Text;

/// In a URL, it stands for the version.
pub(crate) const VERSION: &str = "{version}";

pub(crate) struct Fetched {
    /// The copy's texts, by their files' names.
    pub files: BTreeMap<String, String>,
    pub commit: Option<String>,
    pub crds: Vec<Crd>,
}

/// A repository is read at `commit`, if there is one, whatever its version stands for now.
pub(crate) fn fetch(
    source: &Source,
    commit: Option<&str>,
    project: &Settings,
    progress: &dyn Progress,
) -> Result<Fetched, Error> {
    let with =
        |variable, text: &String| Location::new(&text.replace(VERSION, &source.version), variable);
    let located = |text| with(source.credentials.as_deref(), text);
    let base = Path::new(".").join(project.base());
    progress.note(&format_args!("fetching {}", source.title()));
    let Download {
        mut texts,
        commit,
        if_empty,
    } = match (&source.url, &source.git, &source.helm) {
        (Some(url), ..) => web::download(&located(url)?, progress)?,
        (_, Some(repository), _) => git::download(
            &located(repository)?,
            source,
            commit.unwrap_or(&source.version),
            &base,
            progress,
        )?,
        (.., Some(chart)) => {
            let repository = source.repo.as_ref().map(located).transpose()?;
            helm::download(
                &with(
                    source
                        .credentials
                        .as_deref()
                        .filter(|_| repository.is_none()),
                    chart,
                )?,
                repository.as_ref(),
                source,
                &base,
                project
                    .validate
                    .kubernetes
                    .as_ref()
                    .or(project.kubernetes.as_ref())
                    .map(|version| &*version.value),
                progress,
            )?
        }
        (None, None, None) => {
            cluster::download(source.from_cluster.as_deref().unwrap_or_default(), progress)?
        }
    };
    progress.doing("reading");
    texts.retain(|text| extract::may_define_kinds(&text.text));
    let mut files = extract::files(&texts)?;
    if files.is_empty() {
        return Err(if_empty.into());
    }
    // From the texts as they came, so that an error names a place that the user can look up.
    let mut report = Report::default();
    let [groups, kinds] = [&source.groups, &source.kinds]
        .map(|names| names.iter().cloned().map(Given::new).collect());
    let selection = Selection {
        groups,
        kinds,
        versions: Vec::new(),
    };
    let crds = source::crds(&[], &texts, &selection, &Exclusions::default(), &mut report)?;
    if !source.groups.is_empty() || !source.kinds.is_empty() {
        files.retain(|_, text| defines_one_of(&selection, text));
    }
    report
        .into_warnings()
        .iter()
        .for_each(|warning| progress.warn(warning));
    Ok(Fetched {
        files,
        commit,
        crds,
    })
}

fn defines_one_of(selection: &Selection, text: &str) -> bool {
    let documents = document::split(Text {
        name: PathBuf::new(),
        text: text.to_owned(),
    })
    .unwrap_or_default();
    let mut crds = documents
        .into_iter()
        .flat_map(|document| source::defined_by(document, &mut Report::default()));
    crds.any(|crd| selection.takes_kind(crd.group(), crd.kind()))
}

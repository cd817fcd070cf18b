//! Gathers a chart's files, with the charts of this repository that it depends on.

use std::path::Path;

use serde_json::Value;
use walkdir::WalkDir;

use super::kustomization::documents;
use super::repository::{Repository, real};
use super::stage::{Part, Role, Stage};

pub(super) const DESCRIPTION: &str = "Chart.yaml";
pub(super) const VALUES: &str = "values.yaml";
/// How deep charts may depend on each other.
const DEPTH: usize = 8;

/// `None` for a library, which renders nothing.
pub(super) fn stage(folder: &Path, repository: &Repository) -> Option<Stage> {
    let mut stage = Stage::new(folder);
    let description = add(&mut stage, folder, folder, repository, DEPTH);
    (description["type"] != "library").then_some(stage)
}

/// Puts the chart in `folder` at `place`, and gives its description.
fn add(
    stage: &mut Stage,
    folder: &Path,
    place: &Path,
    repository: &Repository,
    depth: usize,
) -> Value {
    let is_inside = |path: &Path| {
        repository
            .boundary
            .as_ref()
            .is_none_or(|top| real(path).starts_with(top))
    };
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    let entries = entries.filter_entry(|entry| {
        entry.file_name() != ".git" && (!entry.path_is_symlink() || is_inside(entry.path()))
    });
    for entry in entries
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let inside = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        // The chart's other files may be manifests of their own, such as examples.
        let is_rendered = [
            DESCRIPTION,
            VALUES,
            "values.schema.json",
            "charts",
            "crds",
            "templates",
        ]
        .iter()
        .any(|name| inside.starts_with(name));
        stage.add(
            &place.join(inside),
            Part {
                file: real(entry.path()),
                role: if is_rendered {
                    Role::Resource
                } else {
                    Role::Other
                },
            },
        );
    }

    let read = documents(&folder.join(DESCRIPTION), repository)
        .ok()
        .and_then(|all| all.into_iter().next());
    let mut description = read.map(|document| document.value).unwrap_or_default();
    let Some(Value::Array(dependencies)) = description.get_mut("dependencies") else {
        return description;
    };
    let count = dependencies.len();
    dependencies.retain(|dependency| {
        let [name, source] =
            ["name", "repository"].map(|key| dependency[key].as_str().unwrap_or_default());
        let mut present = folder
            .join("charts")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        if source.is_empty()
            || name.contains(['/', '\\', '.'])
            || present.any(|entry| is_called(&entry.file_name().to_string_lossy(), name))
        {
            return true;
        }
        let Some(local) = source
            .strip_prefix("file://")
            .map(|path| real(&folder.join(path)))
        else {
            stage.missing_charts.push(name.to_owned());
            return false;
        };
        if depth > 0 && is_inside(&local) {
            add(
                stage,
                &local,
                &place.join("charts").join(name),
                repository,
                depth - 1,
            );
        }
        true
    });
    if dependencies.len() < count {
        stage.write(&place.join(DESCRIPTION), &description);
    }
    description
}

/// Whether an entry of `charts` is the folder or an archive of this chart.
fn is_called(entry: &str, chart: &str) -> bool {
    let version = entry
        .strip_prefix(chart)
        .and_then(|rest| rest.strip_prefix('-'));
    entry == chart
        || version.is_some_and(|version| {
            version
                .trim_start_matches('v')
                .starts_with(|c: char| c.is_ascii_digit())
        })
}

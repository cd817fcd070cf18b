//! Copies a project's CRDs and examples out of its repository.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::checkout::Checkout;
use super::list::{CorpusProject, ReleasedProject};
use crate::project::{self, KindId};
use crate::workspace::write_if_changed;

/// More examples of one project would only make the checks slower.
const EXAMPLE_FILES: usize = 40;

/// Writes `crds/`, `examples/` and a credit into `folder`.
pub fn of_corpus_project(source: &CorpusProject, folder: &Path) -> Result<()> {
    let checkout = Checkout::new(&source.repository, &source.commit)?;
    copy_crds(&checkout, &source.crds, folder)?;
    credit(&source.repository, &source.commit, &source.licence, folder)?;
    let kinds = project::find(&[folder.to_owned()])?[0].schemas()?;
    let mut examples = checkout.yaml_files(&source.examples)?;
    examples.retain(|(_, text)| holds(text, |object| kinds.contains_key(&KindId::of(object))));
    let count = examples.len().min(EXAMPLE_FILES);
    // Spread evenly, since neighbours tend to be alike.
    for (path, text) in (0..count).map(|index| &examples[index * examples.len() / count]) {
        let name = Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("--");
        write_if_changed(&folder.join("examples").join(name), text)?;
    }
    Ok(())
}

/// Writes `N-TAG/crds/` and a credit into `folder` for each release.
pub fn of_releases(source: &ReleasedProject, folder: &Path) -> Result<()> {
    for (release, number) in source.releases.iter().zip(1..) {
        let folder = folder.join(format!("{number}-{}", release.tag));
        copy_crds(
            &Checkout::new(&source.repository, &release.commit)?,
            &source.crds,
            &folder,
        )?;
        credit(
            &source.repository,
            &release.commit,
            &source.licence,
            &folder,
        )?;
    }
    Ok(())
}

fn copy_crds(checkout: &Checkout, patterns: &[String], folder: &Path) -> Result<()> {
    let mut files = checkout.yaml_files(patterns)?;
    files.retain(|(_, text)| holds(text, |object| object["kind"] == "CustomResourceDefinition"));
    ensure!(!files.is_empty(), "there is no CRD at {patterns:?}");
    for (path, text) in files {
        let file: PathBuf = folder
            .join("crds")
            .join(path.file_name().unwrap_or_default());
        ensure!(
            !file.exists(),
            "two files of CRDs are called {}",
            path.display()
        );
        write_if_changed(&file, &text)?;
    }
    Ok(())
}

/// A template that is not YAML holds nothing.
fn holds(text: &str, is_wanted: impl Fn(&Value) -> bool) -> bool {
    project::parse(text).is_ok_and(|objects| objects.iter().any(is_wanted))
}

fn credit(repository: &str, commit: &str, licence: &str, folder: &Path) -> Result<()> {
    let text = format!("These files are from {repository}, commit {commit}, under {licence}.\n");
    write_if_changed(&folder.join("SOURCE.txt"), &text)
}

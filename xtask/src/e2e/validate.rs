//! Runs the tests that hold the validator to a real API server, with their further inputs.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::cargo::run_ignored_tests;
use crate::cluster::Cluster;
use crate::project::{self, KindId, Project};
use crate::workspace;

const OBJECTS_VARIABLE: &str = "CRD2RS_E2E_OBJECTS";

fn cargo() -> Command {
    workspace::cargo(workspace::root())
}

pub fn run() -> Result<()> {
    let cluster = Cluster::start()?;
    // The first stores no object, and the last leaves CRDs that would slow the others down.
    let modules = ["admission", "applying", "built_in", "validate"];
    modules
        .into_iter()
        .try_for_each(|module| run_ignored_tests(cargo(), module, &cluster))
}

/// Compares verdicts under this many CRDs of random schemas.
pub fn with_random_crds(crds: usize) -> Result<()> {
    let mut cargo = cargo();
    cargo.env("CRD2RS_E2E_RANDOM_CRDS", crds.to_string());
    run_ignored_tests(cargo, "validate", &Cluster::start()?)
}

/// Compares creates of the built-in objects in `dir`.
pub fn built_in(dir: &Path) -> Result<()> {
    run_with("built_in", [(OBJECTS_VARIABLE, objects_in(dir)?)])
}

/// Compares applies of the projects' examples, and of the built-in objects in `dir`.
pub fn applies(projects: &[Project], dir: Option<&Path>) -> Result<()> {
    let mut kinds = Vec::new();
    for project in projects {
        let verdicts = project.verdicts()?;
        for (crd, served) in project.definitions()? {
            let examples = verdicts.iter().filter(|verdict| {
                !verdict.is_edited && served.contains(&KindId::of(&verdict.object))
            });
            let objects = Vec::from_iter(examples.map(|verdict| &verdict.object));
            kinds.extend((!objects.is_empty()).then(|| json!([crd, objects])));
        }
    }
    let objects = dir.map(objects_in).transpose()?.unwrap_or_default();
    run_with(
        "applying",
        [("CRD2RS_E2E_KINDS", kinds), (OBJECTS_VARIABLE, objects)],
    )
}

/// Compares the verdicts on the projects' CRDs, and on edits of their rules and bounds.
pub fn rules(projects: &[Project]) -> Result<()> {
    let mut crds = Vec::new();
    for project in projects {
        crds.extend(project.definitions()?.into_iter().map(|(crd, _)| crd));
    }
    run_with("admission", [("CRD2RS_E2E_CRDS", crds)])
}

/// Writes the verdicts of the server on `PATH` where `cargo test` replays them.
pub fn record_built_in() -> Result<()> {
    let mut cargo = cargo();
    cargo.env(
        "CRD2RS_E2E_RECORD",
        workspace::root().join("tests/answers/built-in"),
    );
    run_ignored_tests(cargo, "built_in", &Cluster::start()?)
}

/// Files that are not YAML are passed over.
fn objects_in(dir: &Path) -> Result<Vec<Value>> {
    let mut objects = Vec::new();
    for file in project::document_files(dir)? {
        objects.extend(
            project::parse(&String::from_utf8_lossy(&fs_err::read(file)?))
                .into_iter()
                .flatten(),
        );
    }
    Ok(objects)
}

/// Each variable names a file with its values, once each.
fn run_with<const N: usize>(module: &str, inputs: [(&str, Vec<Value>); N]) -> Result<()> {
    let (mut cargo, mut files) = (cargo(), Vec::new());
    for (variable, values) in inputs {
        let (file, lines) = (
            NamedTempFile::new()?,
            BTreeSet::from_iter(values.into_iter().map(|value| format!("{value}\n"))),
        );
        fs_err::write(&file, String::from_iter(lines))?;
        cargo.env(variable, file.path());
        files.push(file);
    }
    run_ignored_tests(cargo, module, &Cluster::start()?)
}

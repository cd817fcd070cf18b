//! What an upgrade of CRDs does to objects and to Rust code.

mod change;
mod finding;
mod installing;
mod keywords;
mod kinds;
mod manifests;
mod proof;
mod rust;
mod schemas;
mod splits;
mod versions;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crd2rs_runtime::validate::Kubernetes;
use rayon::prelude::*;

pub(crate) use self::finding::{Finding, Level};
use crate::Error;
use crate::progress::Progress;
use crate::report::Report;
use crate::settings::lock::{Lock, LockFile};
use crate::settings::{Exclusions, Selection, Settings};
use crate::source::{self, Crd};

/// Reads the old and the new input, and gives every change. Those that refuse one of `manifests` come first.
pub(crate) fn between_inputs(
    [old, new]: [&Path; 2],
    manifests: &[PathBuf],
    project: &Settings,
    progress: &dyn Progress,
) -> Result<Vec<Finding>, Error> {
    progress.doing("reading");
    let exclusions = Exclusions::new(project.exclude.clone())?;
    let read = |input: &Path| {
        let (everything, mut report) = (Selection::default(), Report::default());
        let crds = source::crds(
            &[input.to_owned()],
            &[],
            &everything,
            &exclusions,
            &mut report,
        );
        crds.map(|crds| (crds, report.into_warnings()))
    };
    let (old, new) = rayon::join(|| read(old), || read(new));
    let ((old, _), (new, warnings)) = (old?, new?);
    let lock = project
        .lock
        .as_ref()
        .map(LockFile::read)
        .transpose()?
        .flatten();

    progress.doing("comparing");
    let changes = findings(&old, &new, project, lock.as_ref());
    let mut findings = manifests::refused(manifests, project, kubernetes_of(project), [old, new])?;
    findings.extend(changes);
    warnings.iter().for_each(|warning| progress.warn(warning));
    Ok(findings)
}

/// Every change, with what breaks first. `lock` is the project's, if it has one.
pub(crate) fn findings(
    old: &[Crd],
    new: &[Crd],
    project: &Settings,
    lock: Option<&Lock>,
) -> Vec<Finding> {
    let settings = &deciding_types(project.clone());
    let (mut findings, of_rust) = rayon::join(
        || for_objects(old, new, kubernetes_of(project)),
        || {
            (project.rust != Some(false))
                .then(|| rust::compare(old, new, settings, &project.selection, lock))
        },
    );
    findings.extend(of_rust.into_iter().flatten());
    findings.sort_by(|a, b| a.rank().cmp(&b.rank()));
    findings
}

/// The version of the project's clusters, if it names one that the validator knows.
fn kubernetes_of(project: &Settings) -> Option<Kubernetes> {
    project.validate.kubernetes.as_ref()?.value.parse().ok()
}

/// The changes that concern objects, and not Rust code. With no `kubernetes`, a rule may use any function.
pub(crate) fn for_objects(
    old: &[Crd],
    new: &[Crd],
    kubernetes: Option<Kubernetes>,
) -> Vec<Finding> {
    let kubernetes = kubernetes.unwrap_or(Kubernetes::NEWEST);
    let mut pairs: BTreeMap<_, [Option<&Crd>; 2]> = BTreeMap::new();
    for (side, crds) in [old, new].into_iter().enumerate() {
        for crd in crds {
            pairs.entry((crd.group(), crd.kind())).or_default()[side] = Some(crd);
        }
    }
    pairs
        .par_iter()
        .flat_map_iter(|(_, [old, new])| {
            let refusals = new
                .iter()
                .flat_map(|new| installing::compare(*old, new, kubernetes));
            Vec::from_iter(refusals.chain(kinds::compare(*old, *new)))
        })
        .collect()
}

/// Only the settings of a project that decide the types, whatever the inputs are.
fn deciding_types(project: Settings) -> Settings {
    Settings {
        lock: project.lock,
        reuse: project.reuse,
        int32: project.int32,
        k8s_openapi: project.k8s_openapi,
        kubernetes: project.kubernetes,
        oldest_kubernetes: project.oldest_kubernetes,
        ..Settings::default()
    }
}

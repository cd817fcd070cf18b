//! `--manifests`: which of the user's objects the new CRDs would refuse.

use std::collections::HashSet;
use std::path::PathBuf;

use crd2rs_runtime::validate::Kubernetes;

use super::finding::{Finding, Level};
use crate::checker::{Checker, Ignored, Schemas};
use crate::manifests::{Contents, Manifests};
use crate::settings::{Exclusions, Settings};
use crate::source::Crd;
use crate::source::document::Document;
use crate::{Diagnostic, Error};

/// A finding for each error that only the new CRDs give.
pub(super) fn refused(
    manifests: &[PathBuf],
    project: &Settings,
    kubernetes: Option<Kubernetes>,
    sides: [Vec<Crd>; 2],
) -> Result<Vec<Finding>, Error> {
    let (mut findings, mut unreadable) = (Vec::new(), Vec::new());
    if manifests.is_empty() {
        return Ok(findings);
    }
    let ignored = Ignored::new(&project.validate.ignore)?;
    let [old, new] = sides.map(|crds| Checker {
        ignored: ignored.clone(),
        schemas: Schemas::new(crds, kubernetes),
        skipped_kinds: project.validate.skip.clone(),
        has_placeholders: project.validate.placeholders,
        ..Checker::default()
    });
    let exclusions = Exclusions::new(
        project
            .exclude
            .iter()
            .chain(&project.validate.exclude)
            .cloned(),
    )?;
    Manifests::find(manifests, &exclusions).each_of_some(
        |document| old.has_schema(document),
        |index, document| new_errors([&old, &new], index, document),
        |contents| match contents {
            Contents::Documents(found) => findings.extend(found.into_iter().flatten()),
            Contents::Other(..) => {}
            Contents::Unreadable(error) => unreadable.push(error),
        },
    );
    Error::unless_empty(unreadable).map(|()| findings)
}

fn new_errors([old, new]: [&Checker; 2], index: usize, document: Document) -> Vec<Finding> {
    let [api_version, kind] = ["apiVersion", "kind"]
        .map(|key| document.value[key].as_str().unwrap_or_default().to_owned());
    let (group, version) = crd2rs_schema::version::split(&api_version);
    let gone = document.origin.keys(&["kind"]);
    let (before, after) = (
        old.verdict(index, document.clone()),
        new.verdict(index, document),
    );
    let known = before.errors.iter().map(|error| &error.diagnostic);
    let known: HashSet<_> = known.map(|error| (error.path(), error.message())).collect();
    let gone = (before.skipped.is_none() && after.skipped.is_some())
        .then(|| gone.diagnostic("the kind is gone"));
    let errors = after
        .errors
        .iter()
        .map(|error| &error.diagnostic)
        .chain(&gone);
    let finding = |error: &Diagnostic| {
        let message = format!("{} would be refused: {}", after.title, error.message());
        Finding {
            path: error.path().unwrap_or_default().to_owned(),
            file: error.file().map(str::to_owned),
            line: error.line(),
            is_plain_text: true,
            ..Finding::new(
                [group, &kind, version],
                Level::Breaking,
                "manifest-refused",
                message,
            )
        }
    };
    errors
        .filter(|error| !known.contains(&(error.path(), error.message())))
        .map(finding)
        .collect()
}

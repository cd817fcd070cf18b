//! `--manifests`: which of the user's objects the new CRDs would refuse.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::Error;
use crate::cli::checker::{self, Checker};
use crate::diff::{Finding, Level};
use crate::settings::Exclusions;
use crate::source::Crd;

/// A finding for each error that only the new CRDs give.
pub(super) fn refused(
    manifests: &[PathBuf],
    exclusions: &Exclusions,
    old: Vec<Crd>,
    new: Vec<Crd>,
) -> Result<Vec<Finding>, Error> {
    let (mut findings, mut unreadable) = (Vec::new(), Vec::new());
    if manifests.is_empty() {
        return Ok(findings);
    }
    let [mut old, mut new] = [old, new].map(Checker::of);
    checker::each_document(manifests, exclusions, |document| {
        let (index, document) = match document {
            Ok(document) => document,
            Err(error) => return unreadable.push(error),
        };
        let [api_version, kind] = ["apiVersion", "kind"]
            .map(|key| document.value[key].as_str().unwrap_or_default().to_owned());
        let (group, version) = api_version.rsplit_once('/').unwrap_or(("", &api_version));
        let gone = document.origin.keys(&["kind"]);
        let (before, after) = (
            old.verdict(index, document.clone()),
            new.verdict(index, document),
        );
        let known: HashSet<_> = before
            .errors
            .iter()
            .map(|error| (error.path(), error.message()))
            .collect();
        let gone = (before.skipped.is_none() && after.skipped.is_some())
            .then(|| gone.diagnostic("the kind is gone"));
        for error in after
            .errors
            .iter()
            .chain(&gone)
            .filter(|error| !known.contains(&(error.path(), error.message())))
        {
            let message = format!("{} would be refused: {}", after.title, error.message());
            findings.push(Finding {
                path: error.path().unwrap_or_default().to_owned(),
                file: error.file().map(str::to_owned),
                line: error.line(),
                ..Finding::new(
                    [group, &kind, version],
                    Level::Breaking,
                    "manifest-refused",
                    message,
                )
            });
        }
    });
    Error::unless_empty(unreadable).map(|()| findings)
}

//! Reads every input, and gathers its CRDs.

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::Value;

use super::crd::Crd;
use super::document::{self, Document};
use super::{discover, merge, openapi};
use crate::report::Report;
use crate::settings::Selection;
use crate::text::{self, Text};
use crate::{Diagnostic, Error};

/// Every CRD in the inputs, one for each kind, ordered by group and kind.
pub(crate) fn crds(
    inputs: &[PathBuf],
    texts: &[Text],
    selection: &Selection,
    report: &mut Report,
) -> Result<Vec<Crd>, Error> {
    let files = discover::files(inputs, report);
    let sources = files.par_iter().map(|file| Text::read(file));
    let sources = sources.chain(
        texts
            .par_iter()
            .map(|Text { name, text }| Text::decode(name, text.as_bytes())),
    );
    let by_file: Vec<_> = sources.map(|source| crds_in(source, selection)).collect();
    let mut found = Vec::new();
    for (crds, problems) in by_file {
        found.extend(crds);
        report.absorb(problems);
    }
    let crds = merge::by_kind(found, report);
    report.stop_on_errors()?;
    let mut taken = Vec::new();
    for crd in &crds {
        let versions = crd.versions_in(selection);
        taken.extend(versions.map(|version| [crd.group(), crd.kind(), version.name()]));
    }
    Error::unless_empty(selection.unmatched(&taken))?;
    if crds.is_empty() {
        let missing = |input: &PathBuf| {
            Diagnostic::in_file(text::label(input), "holds no CustomResourceDefinition")
        };
        let names = inputs.iter().chain(texts.iter().map(|text| &text.name));
        report.errors.extend(names.map(missing));
    }
    report.stop_on_errors()?;
    Ok(crds)
}

fn crds_in(source: Result<Text, Diagnostic>, selection: &Selection) -> (Vec<Crd>, Report) {
    let mut report = Report::default();
    let documents = source.and_then(document::split).unwrap_or_else(|error| {
        report.errors.push(error);
        Vec::new()
    });
    // Before any check, so that one bad CRD in a cluster's dump need not stop the others.
    let is_taken = |document: &Document| {
        let text = |pointer| {
            document
                .value
                .pointer(pointer)
                .and_then(Value::as_str)
                .unwrap_or_default()
        };
        selection.takes_kind(text("/spec/group"), text("/spec/names/kind"))
    };
    let mut crds = Vec::new();
    for document in documents {
        if openapi::is_document(&document.value) {
            crds.extend(openapi::kinds(&document, selection, &mut report));
        } else if is_taken(&document) {
            crds.extend(Crd::read(document, &mut report));
        }
    }
    (crds, report)
}

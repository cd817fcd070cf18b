//! The first stage: bytes to checked CRDs that know where they came from.

mod crd;
pub(crate) mod document;
mod json;
mod legacy;
mod limits;
mod merge;
pub(crate) mod names;
mod openapi;
mod position;
mod scalar;
pub(crate) mod source;
mod typed;
mod yaml;

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::Value;

pub(crate) use crd::{Crd, Provenance, Version};
pub(crate) use position::Origin;
pub(crate) use source::Source;

use self::document::Document;
use crate::selection::Selection;
use crate::{Diagnostic, Error};

/// The problems found so far. A stage goes on after an error, so that one run reports them all.
#[derive(Default)]
pub(crate) struct Report {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Report {
    pub fn absorb(&mut self, other: Self) {
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
    }

    /// Ends a stage.
    pub fn stop_on_errors(&mut self) -> Result<(), Error> {
        Error::unless_empty(std::mem::take(&mut self.errors))
    }
}

/// An input that is already in memory.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub name: PathBuf,
    pub text: String,
}

/// Every CRD in the inputs, one for each kind, ordered by group and kind.
pub(crate) fn crds(
    inputs: &[PathBuf],
    texts: &[Text],
    selection: &Selection,
    report: &mut Report,
) -> Result<Vec<Crd>, Error> {
    let files = source::files(inputs, report);
    let sources = files.par_iter().map(|file| Source::read(file));
    let sources = sources.chain(
        texts
            .par_iter()
            .map(|Text { name, text }| Source::new(name, text.as_bytes())),
    );
    let by_file: Vec<_> = sources.map(|source| crds_in(source, selection)).collect();
    let mut found = Vec::new();
    for (crds, problems) in by_file {
        found.extend(crds);
        report.absorb(problems);
    }
    let crds = merge::by_kind(found, report);
    report.stop_on_errors()?;
    Error::unless_empty(selection.unmatched(&crds))?;
    if crds.is_empty() {
        let missing = |input: &PathBuf| {
            Diagnostic::in_file(source::label(input), "holds no CustomResourceDefinition")
        };
        let names = inputs.iter().chain(texts.iter().map(|text| &text.name));
        report.errors.extend(names.map(missing));
    }
    report.stop_on_errors()?;
    Ok(crds)
}

fn crds_in(source: Result<Source, Diagnostic>, selection: &Selection) -> (Vec<Crd>, Report) {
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

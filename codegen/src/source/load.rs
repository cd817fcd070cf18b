//! Reads every input, and gathers its CRDs.

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::Value;

use super::crd::Crd;
use super::discover::{self, File};
use super::document::{self, Document};
use super::skipping::{self, Fragment};
use super::syntax::Dialect;
use super::{merge, openapi};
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
    let in_files = (files.par_iter()).map(|file| (Text::read(&file.path), Some(file)));
    let in_memory =
        (texts.par_iter()).map(|Text { name, text }| (Text::decode(name, text.as_bytes()), None));
    let by_file: Vec<_> = (in_files.chain(in_memory))
        .map(|(text, file)| Contents::read(text, file, selection))
        .collect();
    let (mut found, mut fragments) = (Vec::new(), Vec::new());
    for contents in by_file {
        found.extend(contents.crds);
        fragments.extend(contents.fragments);
        report.absorb(contents.report);
    }
    skipping::settle(fragments, &found, report);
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

/// What one file gives.
#[derive(Default)]
struct Contents {
    crds: Vec<Crd>,
    fragments: Vec<Fragment>,
    report: Report,
}

impl Contents {
    fn read(text: Result<Text, Diagnostic>, file: Option<&File>, selection: &Selection) -> Self {
        let mut contents = Self::default();
        let may_skip = file.is_some_and(|file| !file.is_named())
            && (text.as_ref()).is_ok_and(|text| skipping::is_template_without_crd(&text.text));
        match text.and_then(|text| document::split(text, Dialect::Any)) {
            Ok(documents) => {
                for document in documents {
                    contents.add(document, file, selection);
                }
            }
            Err(_) if may_skip => {}
            Err(error) => contents.report.errors.push(error),
        }
        contents
    }

    fn add(&mut self, document: Document, file: Option<&File>, selection: &Selection) {
        let text = |pointer| document.value.pointer(pointer).and_then(Value::as_str);
        let [group, kind] = ["/spec/group", "/spec/names/kind"].map(text);
        if !document.oddities.errors.is_empty() {
            // Whatever the document is now, it may have replaced a CRD.
            self.report.absorb(document.oddities);
        } else if openapi::is_document(&document.value) {
            (self.crds).extend(openapi::kinds(&document, selection, &mut self.report));
            self.report.absorb(document.oddities);
        } else if !selection.takes_kind(group.unwrap_or_default(), kind.unwrap_or_default()) {
            // Not checked, so that one bad CRD in a cluster's dump need not stop the others.
        } else if Fragment::is_one(&document.value) {
            self.fragments.push(Fragment::new(document, file));
        } else {
            self.crds.extend(Crd::read(document, &mut self.report));
        }
    }
}

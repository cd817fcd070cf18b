//! Reads every input, and gathers its CRDs.

use std::collections::HashSet;
use std::path::PathBuf;

use crd2rs_schema::CrdView;

use super::crd::Crd;
use super::discover::{self, File};
use super::document::{self, Document};
use super::skipping::{self, Fragment};
use super::{derived, merge, openapi};
use crate::report::Report;
use crate::settings::{Exclusions, Selection};
use crate::text::{self, Text};
use crate::{Diagnostic, Error};
use crate::{parallel, sorting};

/// Every CRD in the inputs, one for each kind, ordered by group and kind.
pub(crate) fn crds(
    inputs: &[PathBuf],
    texts: &[Text],
    selection: &Selection,
    exclusions: &Exclusions,
    report: &mut Report,
) -> Result<Vec<Crd>, Error> {
    let files = discover::files(inputs, exclusions, report);
    let mut by_file = parallel::map(&files, |file| {
        Contents::read(Text::read(&file.path), Some(file), selection)
    });
    by_file.extend(parallel::map(texts, |Text { name, text }| {
        Contents::read(Text::decode(name, text.as_bytes()), None, selection)
    }));
    let (mut found, mut fragments) = (Vec::new(), Vec::new());
    let mut indirect = Indirect::default();
    for contents in by_file {
        found.extend(contents.crds);
        fragments.extend(contents.fragments);
        report.absorb(contents.report);
        indirect.crds.extend(contents.indirect.crds);
        indirect.report.absorb(contents.indirect.report);
    }
    skipping::settle(fragments, &found, report);
    let mut crds = merge::by_kind(found, report);
    indirect.join(&mut crds, report);
    report.stop_on_errors()?;
    let mut taken = Vec::new();
    for crd in &crds {
        let versions = crd.versions_in(selection);
        taken.extend(versions.map(|version| [crd.group(), crd.kind(), version.name()]));
    }
    Error::unless_empty(selection.unmatched(&taken))?;
    if crds.is_empty() {
        let missing = |input: &PathBuf| {
            Diagnostic::in_file(
                text::label(input),
                "holds no CustomResourceDefinition; name a file or folder that does",
            )
        };
        let names = inputs.iter().chain(texts.iter().map(|text| &text.name));
        report.errors.extend(names.map(missing));
    }
    report.stop_on_errors()?;
    Ok(crds)
}

/// The CRDs in the inputs, with no filter and no file left out.
#[cfg(feature = "cli")]
pub(crate) fn all_crds(
    inputs: &[PathBuf],
    texts: &[Text],
    report: &mut Report,
) -> Result<Vec<Crd>, Error> {
    crds(
        inputs,
        texts,
        &Selection::default(),
        &Exclusions::default(),
        report,
    )
}

/// The kinds that one manifest defines.
#[cfg(feature = "cli")]
pub(crate) fn defined_by(document: Document, report: &mut Report) -> Vec<Crd> {
    let mut contents = Contents::default();
    contents.add(document, None, &Selection::default());
    report.absorb(contents.report);
    report.absorb(contents.indirect.report);
    contents
        .crds
        .into_iter()
        .chain(contents.indirect.crds)
        .collect()
}

/// What one file gives.
#[derive(Default)]
struct Contents {
    crds: Vec<Crd>,
    fragments: Vec<Fragment>,
    indirect: Indirect,
    report: Report,
}

/// Kinds that are worked out from another document: an XRD, a ConstraintTemplate, or a schema with
/// no paths. Such documents often lie beside the CRDs that a user came for, and give way to them.
#[derive(Default)]
struct Indirect {
    crds: Vec<Crd>,
    report: Report,
}

impl Indirect {
    fn join(mut self, direct: &mut Vec<Crd>, report: &mut Report) {
        let known: HashSet<_> = direct.iter().map(|crd| (crd.group(), crd.kind())).collect();
        (self.crds).retain(|crd| !known.contains(&(crd.group(), crd.kind())));
        let guessed = self.crds.iter().filter(|crd| crd.is_built_in());
        report.warnings.extend(guessed.map(openapi::guess_warning));
        for error in &mut self.report.errors {
            if !direct.is_empty() {
                error.message.push_str("; this document is skipped");
            }
        }
        let crds = merge::by_kind(self.crds, &mut self.report);
        if !direct.is_empty() {
            self.report.warnings.append(&mut self.report.errors);
        }
        report.absorb(self.report);
        direct.extend(crds);
        sorting::by(direct, |a, b| {
            (a.group(), a.kind()).cmp(&(b.group(), b.kind()))
        });
    }
}

impl Contents {
    fn read(text: Result<Text, Diagnostic>, file: Option<&File>, selection: &Selection) -> Self {
        let mut contents = Self::default();
        let is_template = |text: &&Text| skipping::is_template_without_crd(&text.text);
        let template = text.as_ref().ok().filter(is_template);
        let may_skip = file.is_some_and(|file| !file.is_named()) && template.is_some();
        let hides_kinds = template.is_some_and(|text| derived::is_named_in(&text.text));
        match text.and_then(document::split) {
            Ok(documents) => {
                for document in documents {
                    contents.add(document, file, selection);
                }
            }
            Err(error) if may_skip && hides_kinds => contents.indirect.report.errors.push(error),
            Err(_) if may_skip => {}
            Err(error) => contents.report.errors.push(error),
        }
        contents
    }

    fn add(&mut self, mut document: Document, file: Option<&File>, selection: &Selection) {
        // Whatever this document is, the text after it may have been meant as a CRD.
        self.report
            .warnings
            .extend(document.oddities.take_ignored());
        let view = CrdView::new(&document.value);
        if !document.oddities.errors.is_empty() {
            // Whatever the document is now, it may have replaced a CRD.
            self.report.absorb(document.oddities.into());
        } else if openapi::is_document(&document.value) {
            (self.crds).extend(openapi::kinds(&document, selection, &mut self.report));
            let guessed = openapi::guessed_kinds(&document, selection, &mut self.indirect.report);
            self.indirect.crds.extend(guessed);
            self.report.absorb(document.oddities.into());
        } else if derived::is_definition(&document.value) {
            let crds = derived::crds(document, selection, &mut self.indirect.report);
            self.indirect.crds.extend(crds);
        } else if !selection.takes_kind(view.group(), view.kind()) {
            // Not checked, so that one bad CRD in a cluster's dump need not stop the others.
        } else if Fragment::is_one(&document.value) {
            self.fragments.push(Fragment::new(document, file));
        } else {
            self.crds.extend(Crd::read(document, &mut self.report));
        }
    }
}

//! Validates manifests against CRDs, with no cluster and no compiling.

mod kinds;

use std::path::PathBuf;

use crd2rs_runtime::validate::{self, Violation};

use self::kinds::Kinds;
use crate::report::Report;
use crate::settings::{Exclusions, Selection};
use crate::source::document::{self, Document};
use crate::source::{self, Crd, Dialect, Origin, discover};
use crate::text::Text;
use crate::{Diagnostic, Error};

/// How much of a name is repeated beside each problem. No valid name is longer.
const TITLE_PART: usize = 253;

/// What the API server would say to one document.
pub(super) struct Verdict {
    pub file: String,
    /// Its place among the file's objects, from 0.
    pub index: usize,
    /// Its kind and name.
    pub title: String,
    /// Why it was not checked.
    pub skipped: Option<Diagnostic>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

pub(super) struct Checker {
    kinds: Kinds,
}

impl Checker {
    /// It comes with the CRDs' own warnings.
    pub fn new(
        crds: &[PathBuf],
        exclusions: &Exclusions,
    ) -> Result<(Self, Vec<Diagnostic>), Error> {
        let mut report = Report::default();
        let crds = source::crds(crds, &[], &Selection::default(), exclusions, &mut report)?;
        report.warnings.sort();
        report.warnings.dedup();
        Ok((Self::of(crds), report.warnings))
    }

    pub fn of(crds: Vec<Crd>) -> Self {
        Self {
            kinds: Kinds::new(crds),
        }
    }

    pub fn verdict(&mut self, index: usize, document: Document) -> Verdict {
        let Document {
            value,
            origin,
            oddities: Report { errors, warnings },
        } = document;
        let title = [&value["kind"], &value["metadata"]["name"]].into_iter();
        let title = title.filter_map(|part| Some(format!("{:.TITLE_PART$}", part.as_str()?)));
        let mut verdict = Verdict {
            file: origin.file(),
            index,
            title: title.collect::<Vec<_>>().join(" "),
            skipped: None,
            errors,
            warnings,
        };
        if !verdict.errors.is_empty() {
            return verdict;
        }
        match self.kinds.find(&value, &origin) {
            Ok(Some(served)) => {
                let deprecation = served.deprecation.iter();
                let at = |text| origin.keys(&["apiVersion"]).diagnostic(text);
                verdict.warnings.extend(deprecation.map(at));
                let outcome = served.validator.validate(&value);
                let (errors, warnings) = match &outcome {
                    Ok(warnings) => (&[][..], &warnings[..]),
                    Err(invalid) => (invalid.errors(), invalid.warnings()),
                };
                let diagnostic = |violation| diagnostic(&origin, violation);
                verdict.errors.extend(errors.iter().map(diagnostic));
                verdict.warnings.extend(warnings.iter().map(diagnostic));
            }
            Ok(None) => {
                let [kind, api_version] =
                    ["kind", "apiVersion"].map(|key| value[key].as_str().unwrap_or_default());
                verdict.skipped = Some(origin.diagnostic(format!(
                    "skipped: there is no CRD for {kind} of {api_version}"
                )));
            }
            Err(error) => verdict.errors.push(error),
        }
        verdict
    }
}

/// Each document with its index in its file, in input order, and an error for each file that has none.
pub(super) fn each_document(
    manifests: &[PathBuf],
    exclusions: &Exclusions,
    mut each: impl FnMut(Result<(usize, Document), Diagnostic>),
) {
    let mut report = Report::default();
    let files = discover::files(manifests, exclusions, &mut report);
    let mut is_empty = report.errors.is_empty();
    report.errors.into_iter().map(Err).for_each(&mut each);
    for file in files {
        let documents =
            Text::read(&file.path).and_then(|text| document::split(text, Dialect::Kubectl));
        is_empty &= documents.as_ref().is_ok_and(Vec::is_empty);
        match documents {
            Ok(documents) => {
                (documents.into_iter().enumerate()).for_each(|document| each(Ok(document)))
            }
            Err(error) => each(Err(error)),
        }
    }
    // A failed export or pipe must not look like a pass.
    if is_empty {
        each(Err(Diagnostic::new("the manifests hold no document")));
    }
}

fn diagnostic(origin: &Origin, violation: &Violation) -> Diagnostic {
    let steps = violation.path().steps().iter();
    let origin = steps.fold(origin.clone(), |origin, step| match step {
        validate::Step::Key(key) => origin.keys(&[key]),
        validate::Step::Index(index) => origin.index(*index),
    });
    let path = Some(violation.path().to_string()).filter(|path| !path.is_empty());
    Diagnostic {
        file: Some(origin.file()),
        line: origin.line(),
        path,
        message: violation.message().to_owned(),
    }
}

//! Validates manifests against CRDs, with no cluster and no compiling.

use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;

use crd2rs_runtime::validate::{self, Validator, Violation};

use crate::report::Report;
use crate::settings::Selection;
use crate::source::document::{self, Document};
use crate::source::{self, Crd, discover, names};
use crate::text::Text;
use crate::{Diagnostic, Error};

/// What the API server would say to one document.
pub(super) struct Verdict {
    pub file: String,
    /// Its place among the file's objects, from 0.
    pub index: usize,
    /// Its kind and name.
    pub title: String,
    /// Whether its kind has no CRD. A warning then says so.
    pub skipped: bool,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

pub(super) struct Checker {
    crds: Vec<Crd>,
    /// By `apiVersion` and `kind`, prepared on first use.
    validators: HashMap<(String, String), Validator>,
}

impl Checker {
    pub fn new(crds: &[PathBuf]) -> Result<Self, Error> {
        let crds = source::crds(crds, &[], &Selection::default(), &mut Report::default())?;
        Ok(Self {
            crds,
            validators: HashMap::new(),
        })
    }

    /// A verdict for each document, in input order, and an error for each file that has none.
    pub fn check(
        &mut self,
        manifests: &[PathBuf],
        mut each: impl FnMut(Result<Verdict, Diagnostic>),
    ) {
        let mut report = Report::default();
        let files = discover::files(manifests, &mut report);
        let mut is_empty = report.errors.is_empty();
        report.errors.into_iter().map(Err).for_each(&mut each);
        for file in files {
            let documents = Text::read(&file).and_then(document::split);
            is_empty &= documents.as_ref().is_ok_and(Vec::is_empty);
            match documents {
                Ok(documents) => (documents.iter().enumerate())
                    .for_each(|(index, document)| each(Ok(self.verdict(index, document)))),
                Err(error) => each(Err(error)),
            }
        }
        // A failed export or pipe must not look like a pass.
        if is_empty {
            each(Err(Diagnostic::new("the manifests hold no document")));
        }
    }

    fn verdict(&mut self, index: usize, document: &Document) -> Verdict {
        let Document { value, origin } = document;
        let title = [&value["kind"], &value["metadata"]["name"]]
            .map(|part| part.as_str())
            .into_iter()
            .flatten();
        let mut verdict = Verdict {
            file: origin.file(),
            index,
            title: title.collect::<Vec<_>>().join(" "),
            skipped: false,
            errors: Vec::new(),
            warnings: Vec::new(),
        };
        let diagnostics = |violations: &[Violation]| {
            violations
                .iter()
                .map(|violation| diagnostic(document, violation))
                .collect()
        };
        match self
            .validator(document)
            .map(|found| found.map(|validator| validator.validate(value)))
        {
            Ok(Some(Ok(warnings))) => verdict.warnings = diagnostics(&warnings),
            Ok(Some(Err(invalid))) => {
                (verdict.errors, verdict.warnings) = (
                    diagnostics(invalid.errors()),
                    diagnostics(invalid.warnings()),
                );
            }
            Ok(None) => {
                verdict.skipped = true;
                let [kind, api_version] =
                    ["kind", "apiVersion"].map(|key| value[key].as_str().unwrap_or_default());
                verdict.warnings.push(origin.diagnostic(format!(
                    "skipped: there is no CRD for {kind} of {api_version}"
                )));
            }
            Err(error) => verdict.errors.push(error),
        }
        verdict
    }

    /// `None` if the kind has no CRD.
    fn validator(
        &mut self,
        Document { value, origin }: &Document,
    ) -> Result<Option<&Validator>, Diagnostic> {
        let text = |key: &str| {
            let text = value[key].as_str().filter(|text| !text.is_empty());
            text.ok_or_else(|| {
                origin
                    .keys(&[key])
                    .diagnostic("is required: every Kubernetes object has one")
            })
        };
        let (api_version, kind) = (text("apiVersion")?, text("kind")?);
        let slot = match self
            .validators
            .entry((api_version.to_owned(), kind.to_owned()))
        {
            Entry::Occupied(slot) => return Ok(Some(slot.into_mut())),
            Entry::Vacant(slot) => slot,
        };
        let (group, version) = match api_version.split_once('/') {
            Some(parts) => parts,
            None if api_version.contains('.') => (api_version, ""),
            None => ("", api_version),
        };
        let Some(crd) = self
            .crds
            .iter()
            .find(|crd| crd.wire_group() == group && crd.kind() == kind)
        else {
            let bare = kind.trim_matches(|c: char| !c.is_alphanumeric());
            let same_but_for_spelling =
                |crd: &&Crd| crd.wire_group() == group && crd.kind().eq_ignore_ascii_case(bare);
            let cause = match self.crds.iter().find(same_but_for_spelling) {
                Some(crd) => Err(format!(
                    "{kind:?} is not a kind of {group}; did you mean {:?}?",
                    crd.kind()
                )),
                None => names::check_kind(kind),
            };
            return cause
                .map(|()| None)
                .map_err(|cause| origin.keys(&["kind"]).diagnostic(cause));
        };
        let at = origin.keys(&["apiVersion"]);
        let served: Vec<_> = crd
            .versions
            .iter()
            .filter(|own| own.is_served())
            .map(|own| own.name())
            .collect();
        if !served.contains(&version) {
            return Err(at.diagnostic(format!(
                "{kind} is not served in version {version:?}, only in {served:?}"
            )));
        }
        let validator =
            Validator::new(&crd.definition(), version).map_err(|error| at.diagnostic(error))?;
        Ok(Some(slot.insert(validator)))
    }
}

fn diagnostic(document: &Document, violation: &Violation) -> Diagnostic {
    let steps = violation.path().steps().iter();
    let origin = steps.fold(document.origin.clone(), |origin, step| match step {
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

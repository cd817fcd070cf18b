//! Counts a run's documents and files, and says what was left unchecked.

use std::collections::BTreeMap;
use std::fmt;

use crate::cli::checker::{Reason, Verdict};
use crate::cli::manifests::{Contents, Other};

#[derive(Default)]
pub(super) struct Tally {
    valid: usize,
    invalid: usize,
    skipped: usize,
    built_in: usize,
    updates: usize,
    unreadable: usize,
    pub has_unknown_kind: bool,
    others: BTreeMap<Other, usize>,
}

impl Tally {
    pub fn count(&mut self, contents: &Contents<Verdict>) {
        let verdicts = match contents {
            Contents::Documents(verdicts) => verdicts,
            Contents::Other(other) => return *self.others.entry(*other).or_default() += 1,
            Contents::Unreadable(_) => return self.unreadable += 1,
        };
        for verdict in verdicts {
            let mut problems = verdict.errors.iter().chain(&verdict.skipped);
            self.has_unknown_kind |= problems.any(|problem| problem.reason == Reason::UnknownKind);
            self.updates += usize::from(verdict.is_update);
            match &verdict.skipped {
                Some(why) => {
                    self.skipped += 1;
                    self.built_in += usize::from(why.reason == Reason::BuiltInKind);
                }
                None if verdict.is_valid() => self.valid += 1,
                None => self.invalid += 1,
            }
        }
    }

    pub fn documents(&self) -> usize {
        self.valid + self.invalid + self.skipped
    }

    pub fn has_failed(&self) -> bool {
        self.invalid + self.unreadable > 0
    }

    pub fn notes(&self, has_old: bool) -> impl Iterator<Item = String> {
        let files = self.others.iter().map(|(other, count)| {
            let what = match other {
                Other::Kustomize => "kustomizations and their patches",
                Other::Helm => "templates and charts' values",
                Other::Unrelated => "other YAML and JSON",
            };
            let renderer = match other {
                Other::Kustomize => Some("kubectl kustomize DIR"),
                Other::Helm => Some("helm template --include-crds CHART"),
                Other::Unrelated => None,
            };
            let advice = renderer.map(|command| format!("; to check what they render, run `{command} | crd2rs validate -` with the same flags"));
            let files = if *count == 1 { "file is" } else { "files are" };
            format!("{count} {files} not checked: {what}{}", advice.unwrap_or_default())
        });
        let hint = format!(
            "built-in kinds are skipped ({} of the documents); to check them, name your version, as in `--kubernetes 1.34`",
            self.built_in
        );
        let no_crd = "for a kind with no CRD, add one with `crd2rs add` or `--crds`, or name the kind in `--skip`";
        let (updates, checked) = (self.updates, self.valid + self.invalid);
        let as_new = format!(
            "{updates} of {checked} objects were checked as updates, which needs one in `--old` with the same kind, namespace and name"
        );
        files
            .chain((self.built_in > 0).then_some(hint))
            .chain(self.has_unknown_kind.then(|| no_crd.to_owned()))
            .chain((has_old && updates < checked).then_some(as_new))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} valid, {} invalid, {} skipped",
            self.valid, self.invalid, self.skipped
        )
    }
}

//! Counts a run's documents and files, and says what was left unchecked.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crd2rs_schema::Visible;

use super::options::Options;
use crate::Diagnostic;
use crate::checker::{Reason, Verdict};
use crate::manifests::{Contents, Other};

/// How many things of each sort a note names by itself.
const NAMED: usize = 3;

#[derive(Default)]
pub(super) struct Tally {
    has_old: bool,
    is_rendered: bool,
    lists_unchecked: bool,
    valid: usize,
    invalid: usize,
    skipped: usize,
    updates: usize,
    unreadable: usize,
    /// The skipped documents of each of Kubernetes' own kinds.
    built_in: BTreeMap<String, usize>,
    /// For each API version and kind with no CRD, the first document that was skipped, and how many were.
    unknown: BTreeMap<(String, String), (Diagnostic, usize)>,
    refuses_unknown_kind: bool,
    others: BTreeMap<Other, Vec<String>>,
    /// What lies in another repository or chart.
    pub elsewhere: BTreeSet<String>,
}

impl Tally {
    pub fn new(options: &Options) -> Self {
        Self {
            has_old: !options.old.is_empty() || options.base.is_some(),
            is_rendered: options.render,
            lists_unchecked: options.list_unchecked,
            ..Self::default()
        }
    }

    pub fn count(&mut self, contents: &Contents<Verdict>) {
        let verdicts = match contents {
            Contents::Documents(verdicts) => verdicts,
            Contents::Other(other, file) => {
                return self
                    .others
                    .entry(*other)
                    .or_default()
                    .push(file.display().to_string());
            }
            Contents::Unreadable(_) => return self.unreadable += 1,
        };
        for verdict in verdicts {
            self.refuses_unknown_kind |= verdict
                .errors
                .iter()
                .any(|error| error.reason == Reason::UnknownKind);
            self.updates += usize::from(verdict.is_update);
            match &verdict.skipped {
                Some(why) => {
                    self.skipped += 1;
                    match why.reason {
                        Reason::BuiltInKind => {
                            *self.built_in.entry(verdict.kind.1.clone()).or_default() += 1
                        }
                        Reason::UnknownKind => {
                            self.unknown
                                .entry(verdict.kind.clone())
                                .or_insert_with(|| (why.diagnostic.clone(), 0))
                                .1 += 1
                        }
                        _ => {}
                    }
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

    pub fn has_unknown_kind(&self) -> bool {
        self.refuses_unknown_kind || !self.unknown.is_empty()
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let files = self.others.iter().flat_map(|(other, files)| {
            let what = match other {
                Other::Kustomize => "kustomizations and their patches",
                Other::Helm => "templates and charts' values",
                Other::Unrelated => "other YAML and JSON",
            };
            let advice = if *other == Other::Unrelated || self.is_rendered {
                ""
            } else {
                "; `--render` checks what they make"
            };
            self.unchecked(["file is", "files are"], what, files.iter(), advice)
        });
        let elsewhere = self.unchecked(
            ["thing is", "things are"],
            "other repositories and charts",
            self.elsewhere.iter(),
            "",
        );
        let kinds = Vec::from_iter(
            self.built_in
                .iter()
                .map(|(kind, count)| format!("{count} {}", Visible(kind))),
        );
        let built_in = format!(
            "built-in kinds are skipped ({}); to check them, name your version, as in `--kubernetes 1.34`",
            kinds.join(", ")
        );
        let unknown = self
            .unknown
            .iter()
            .map(|((api_version, kind), (first, count))| {
                let name = Visible(format!(
                    "{}/{kind}",
                    api_version.split('/').next().unwrap_or_default()
                ));
                let all = if *count == 1 {
                    String::new()
                } else {
                    format!(" ({count} documents)")
                };
                format!("{first}{all}; pass `--crds` or `--skip {name}`")
            });
        let no_crd = "for a kind with no CRD, add one with `crd2rs add` or `--crds`, or name the kind in `--skip`";
        let (updates, checked) = (self.updates, self.valid + self.invalid);
        let as_new = format!(
            "{updates} of {checked} objects were checked as updates, which needs an old one with the same kind, namespace and name"
        );
        files
            .chain(elsewhere)
            .chain((!kinds.is_empty()).then_some(built_in))
            .chain(unknown)
            .chain(self.has_unknown_kind().then(|| no_crd.to_owned()))
            .chain((self.has_old && updates < checked).then_some(as_new))
    }

    /// A note with their number, and one for each if the user asked for that.
    fn unchecked<'a>(
        &self,
        [one, many]: [&str; 2],
        what: &str,
        names: impl Iterator<Item = &'a String>,
        advice: &str,
    ) -> Vec<String> {
        let names = Vec::from_iter(names.map(|name| Visible(name).to_string()));
        let few = match names.len() {
            0 => return Vec::new(),
            _ if self.lists_unchecked => String::new(),
            1..=NAMED => format!(" ({})", names.join(", ")),
            _ => " (`--list-unchecked` names them)".to_owned(),
        };
        let summary = format!(
            "{} {} not checked: {what}{few}{advice}",
            names.len(),
            if names.len() == 1 { one } else { many }
        );
        let all = names
            .iter()
            .filter(|_| self.lists_unchecked)
            .map(|name| format!("not checked: {name}"));
        [summary].into_iter().chain(all).collect()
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

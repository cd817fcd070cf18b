//! `[[validate.ignore]]`: the findings that a project has silenced.

use super::identity::KindName;
use super::problem::{Problem, Reason};
use super::verdict::Verdict;
use crate::Error;
use crate::settings::{Given, IgnoredFinding};

#[derive(Clone, Default)]
pub(crate) struct Ignored(Vec<(IgnoredFinding, Reason)>);

impl Ignored {
    pub fn new(entries: &[Given<IgnoredFinding>]) -> Result<Self, Error> {
        let with_reason = |entry: &Given<IgnoredFinding>| {
            let found = Reason::OF_FINDINGS
                .into_iter()
                .find(|reason| reason.to_string() == entry.value.reason);
            let names = || {
                Reason::OF_FINDINGS
                    .map(|reason| reason.to_string())
                    .join(", ")
            };
            let reason = found.ok_or_else(|| {
                entry.refusal(format!(
                    "{:?} is no reason that can be ignored; use one of {}",
                    entry.value.reason,
                    names()
                ))
            })?;
            Ok((entry.value.clone(), reason))
        };
        entries
            .iter()
            .map(with_reason)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub(super) fn silence(&self, verdict: &mut Verdict) {
        let name = KindName::new(&verdict.kind.0, &verdict.kind.1);
        let entries = Vec::from_iter(
            self.0
                .iter()
                .filter(|(entry, _)| name.is_called(&entry.kind)),
        );
        let is_kept = |problem: &Problem| {
            let is_at = |path: &str| {
                problem.diagnostic.path().unwrap_or_default() == path
                    || problem.path_of_any_item() == path
            };
            !entries
                .iter()
                .any(|(entry, reason)| *reason == problem.reason && is_at(&entry.path))
        };
        let count = verdict.errors.len();
        verdict.errors.retain(is_kept);
        // What says that other checks were left out because of an error is no error by itself.
        if verdict.errors.len() < count
            && verdict
                .errors
                .iter()
                .all(|error| error.reason == Reason::NOT_CHECKED)
        {
            verdict.warnings.append(&mut verdict.errors);
        }
        verdict.warnings.retain(is_kept);
    }
}

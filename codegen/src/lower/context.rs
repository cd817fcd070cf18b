//! What lowering a group starts from, and what it hands back.

use std::collections::BTreeSet;

use super::derive_name::Derive;
use super::k8s_matcher::Matcher;
use super::place::Subject;
use super::rules::Rule;
use super::unions::Unions;
use crate::report::Report;
use crate::settings::Settings;
use crate::settings::lock::{KindEntry, Lock};
use crate::target::Target;

/// What stays the same for a whole run.
pub(super) struct Context<'a> {
    pub settings: &'a Settings,
    pub target: Target,
    pub matcher: Matcher,
    pub unions: Unions,
    pub rules: Vec<Rule<'a>>,
    /// `None` if the run keeps none.
    pub lock: Option<&'a Lock>,
}

impl<'a> Context<'a> {
    pub fn entry(&self, subject: Subject) -> Option<&'a KindEntry> {
        self.lock?.kinds.get(&subject.lock_key())
    }

    pub fn wants_json_schema(&self) -> bool {
        (self.rules.iter()).any(|rule| rule.derives.contains(&Derive::JsonSchema))
    }
}

/// What lowering a group finds, beside its types. Rules go by their index.
#[derive(Default)]
pub(super) struct Findings {
    pub report: Report,
    /// The entries of this group's kinds.
    pub lock: Lock,
    pub matched_rules: BTreeSet<usize>,
    pub applied_derives: BTreeSet<(usize, Derive)>,
}

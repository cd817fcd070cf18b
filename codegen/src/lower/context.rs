//! What lowering a group starts from, and what it hands back.

use std::collections::BTreeSet;

use super::derive::Derive;
use super::reuse::Matcher;
use super::rules::Rule;
use crate::report::Report;
use crate::settings::Settings;
use crate::target::Versions;

/// What stays the same for a whole run.
pub(super) struct Context<'a> {
    pub settings: &'a Settings,
    pub kubernetes: Versions,
    pub matcher: Matcher,
    pub rules: Vec<Rule<'a>>,
}

/// What lowering a group finds, beside its types. Rules go by their index.
#[derive(Default)]
pub(super) struct Findings {
    pub report: Report,
    pub matched_rules: BTreeSet<usize>,
    pub applied_derives: BTreeSet<(usize, Derive)>,
}

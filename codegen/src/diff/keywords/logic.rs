//! Changes to `oneOf` and its kin, and to CEL rules.

use std::collections::HashSet;

use crd2rs_schema::{Schema, keyword};
use serde_json::Value;

use super::{COMBINATORS, Pair};
use crate::diff::change::Probe;
use crate::diff::finding::Level::{Notice, Safe};
use crate::diff::finding::{quoted, shown};

impl<'a> Pair<'a> {
    pub(super) fn combinators(&mut self) {
        let names = [
            ["all-of-changed", "all-of-removed"],
            ["any-of-changed", "any-of-removed"],
            ["one-of-changed", "one-of-removed"],
            ["not-changed", "not-removed"],
        ];
        for (keyword, [changed, removed]) in COMBINATORS.into_iter().zip(names) {
            let [from, to] = self.both(|schema| &schema.value()[keyword]);
            let [before, after] = [from, to].map(|value| {
                value
                    .as_array()
                    .map_or(std::slice::from_ref(value), Vec::as_slice)
            });
            let [kept, all_known] = [(before, after), (after, before)].map(|(some, others)| {
                let others = HashSet::<_>::from_iter(others);
                some.iter().all(|branch| others.contains(branch))
            });
            if from == to || (kept && all_known && before.len() == after.len()) {
                continue;
            }
            let message = format!("`{keyword}` is now {}", shown(to));
            if to.is_null() {
                self.add(Safe, removed, format!("`{keyword}` is gone"), &[]);
            } else if (keyword == "anyOf" && kept) || (keyword == "allOf" && all_known) {
                self.add(Safe, changed, message, &[]);
            } else {
                let probe = Probe::Addition {
                    old: self.old,
                    new: self.new,
                    keyword,
                    value: to.clone(),
                };
                self.found.push((Notice, changed, message, probe));
            }
        }
    }

    pub(super) fn rules(&mut self) {
        let text = |rule: &'a Value| rule["rule"].as_str().unwrap_or_default();
        // Its message is no part of what a rule does.
        let essence = |rule: &'a Value| (text(rule).trim(), rule["optionalOldSelf"] == true);
        let [from, to] = self.both(Schema::rules);
        let [before, after] =
            [from, to].map(|rules| HashSet::<_>::from_iter(rules.iter().map(essence)));
        for rule in from.iter().filter(|rule| !after.contains(&essence(rule))) {
            self.add(
                Safe,
                "rule-removed",
                format!("the rule {} is gone", quoted(text(rule))),
                &[],
            );
        }
        for rule in to.iter().filter(|rule| !before.contains(&essence(rule))) {
            let when = if text(rule).contains("oldSelf") {
                " for updates"
            } else {
                ""
            };
            let value = Value::Array(vec![rule.clone()]);
            let probe = Probe::Addition {
                old: self.old,
                new: self.new,
                keyword: keyword::VALIDATIONS,
                value,
            };
            self.found.push((
                Notice,
                "rule-added",
                format!("there is a new rule{when}, {}", quoted(text(rule))),
                probe,
            ));
        }
    }
}

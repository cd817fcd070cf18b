//! Walks a value along its schema, through `allOf`, `anyOf`, `oneOf` and `not` too.

use std::fmt;

use crd2rs_schema::Place;
use serde_json::Value;

use super::Reason;
use super::node::Node;
use super::ratchet::Previous;
use super::report::Report;
use super::{keywords, placeholder};

/// Returns the server's measure of how much of the schema applied. Where no alternative fits, it
/// picks the one whose errors are shown.
pub(super) fn check(
    node: &Node,
    value: &Value,
    previous: Option<Previous>,
    place: &Place,
    report: &mut Report,
) -> usize {
    let errors_before = report.error_count();
    let score = check_as_new(node, value, previous, place, report);
    if report.error_count() > errors_before && previous.is_some_and(|old| old.equals(value)) {
        report.keep_errors(errors_before);
    }
    score
}

fn check_as_new(
    node: &Node,
    value: &Value,
    previous: Option<Previous>,
    place: &Place,
    report: &mut Report,
) -> usize {
    if placeholder::is_one(value) {
        report.has_guessed = true;
        return 1;
    }
    if node.takes_empty && value == "" {
        return 1;
    }
    let has_right_type = keywords::check_type(node, value, place, report);
    if let Some(allowed) = &node.allowed {
        allowed.check(value, place, report);
    }
    let own_score = match value {
        Value::Null => return usize::from(has_right_type),
        Value::Bool(_) => 0,
        Value::String(text) => {
            keywords::check_string(node, text, place, report);
            1 + usize::from(node.format.is_some())
        }
        Value::Number(number) => {
            keywords::check_number(node, number, place, report);
            2
        }
        Value::Array(items) => {
            keywords::check_list(node, items, place, report);
            let mut score = 2;
            if let Some(child) = &node.items {
                let old_items = previous.and_then(Previous::items);
                for (index, item) in items.iter().enumerate() {
                    let previous = old_items.as_ref().and_then(|old| old.matching(item));
                    score += check(child, item, previous, &Place::Index(place, index), report);
                }
            }
            score
        }
        Value::Object(fields) => {
            keywords::check_object(node, fields, place, report);
            let mut score = 1;
            for (key, value) in fields {
                if let Some(child) = node.child(key) {
                    let previous = previous.and_then(|old| old.field(key));
                    score += check(child, value, previous, &Place::Field(place, key), report);
                }
            }
            score
        }
    };
    let type_score = if node.ty.is_some() || node.format.is_some() {
        1 + usize::from(has_right_type)
    } else {
        0
    };
    4 + type_score + own_score + Branches { value, place }.check(node, report)
}

/// A value, as the branches of its node see it. Inside a branch, an update forgives nothing.
struct Branches<'a> {
    value: &'a Value,
    place: &'a Place<'a>,
}

struct Trial {
    fits: bool,
    /// False if the branch met a placeholder, or has a pattern that could not be used.
    is_certain: bool,
    score: usize,
}

impl Branches<'_> {
    fn check(&self, node: &Node, report: &mut Report) -> usize {
        let mut score = self.choose("anyOf", &node.any_of, false, report)
            + self.choose("oneOf", &node.one_of, true, report);
        for branch in &node.all_of {
            score += self.enter(branch, report);
        }
        if let Some(branch) = &node.not {
            let trial = self.attempt(branch, report);
            if trial.fits && trial.is_certain {
                let message = fmt::from_fn(|f| match branch.required.as_slice() {
                    [] => f.write_str("matches the schema under `not`"),
                    names => write!(
                        f,
                        "matches the schema under `not`, which has {}",
                        names.join(" and ")
                    ),
                });
                report.error(self.place, Reason::Invalid, format_args!("{message}"));
            }
        }
        score
    }

    fn choose(
        &self,
        keyword: &str,
        branches: &[Node],
        only_one: bool,
        report: &mut Report,
    ) -> usize {
        let mut fitting_score = None;
        let mut certain_fits = 0;
        let mut closest: Option<(&Node, usize)> = None;
        for branch in branches {
            let trial = self.attempt(branch, report);
            if trial.fits {
                fitting_score.get_or_insert(trial.score);
                certain_fits += usize::from(trial.is_certain);
                if !only_one {
                    break;
                }
            } else if closest.is_none_or(|(_, score)| trial.score > score) {
                closest = Some((branch, trial.score));
            }
        }
        let options = required_by(branches);
        match (fitting_score, closest) {
            (None, None) => 0,
            (None, Some((branch, score))) => {
                let message =
                    format_args!("matches none of the alternatives in {keyword}{options}");
                report.error(self.place, Reason::Invalid, message);
                if !report.is_trial() {
                    let first = report.errors.len();
                    self.enter(branch, report);
                    for error in &mut report.errors[first..] {
                        error.judged_at(self.place);
                    }
                }
                score
            }
            (Some(_), _) if certain_fits > 1 => {
                let message = format_args!(
                    "must match only one of the alternatives in {keyword}{options}, not {certain_fits}"
                );
                report.error(self.place, Reason::Invalid, message);
                0
            }
            (Some(score), _) => score,
        }
    }

    fn attempt(&self, branch: &Node, report: &mut Report) -> Trial {
        let mut trial = Report::trial();
        let score = self.enter(branch, &mut trial);
        let is_certain = trial.warnings.is_empty() && !trial.has_guessed;
        report.has_guessed |= trial.has_guessed;
        report.warnings.append(&mut trial.warnings);
        Trial {
            fits: trial.error_count() == 0,
            is_certain,
            score,
        }
    }

    fn enter(&self, branch: &Node, report: &mut Report) -> usize {
        check_as_new(branch, self.value, None, self.place, report)
    }
}

/// ` (a | b and c)`. Most alternatives are a choice of fields, and then this says what to do.
fn required_by(branches: &[Node]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let choices = || branches.iter().filter(|branch| !branch.required.is_empty());
        if choices().nth(1).is_none() {
            return Ok(());
        }
        for (index, branch) in choices().enumerate() {
            let separator = if index == 0 { " (" } else { " | " };
            write!(f, "{separator}{}", branch.required.join(" and "))?;
        }
        f.write_str(")")
    })
}

//! Visits each value that has rules, together with its old value.

use std::cell::OnceCell;
use std::collections::HashMap;

use crd2rs_schema::{ListType, Place};
use serde_json::Value as Json;

use super::budget::Budget;
use super::rule::{Rule, Subject, Verdict};
use super::shape::Shape;
use crate::validate::message::Message;
use crate::validate::{Path, Reason, Violation};

pub(super) struct Walk<'r> {
    pub(super) rules: &'r [Rule],
    pub(super) errors: &'r mut Vec<Violation>,
    pub(super) warnings: &'r mut Vec<Violation>,
    pub(super) budget: Budget,
}

/// A value that has an old one. Many rules inside it may ask whether it changed.
struct Paired<'a>(Subject<'a>, OnceCell<bool>);

impl Paired<'_> {
    fn is_unchanged(&self) -> bool {
        *self.1.get_or_init(|| is_unchanged(self.0))
    }
}

impl Walk<'_> {
    pub(super) fn root(&mut self, shape: &Shape, value: &Json, old: Option<&Json>) {
        self.visit(Subject { shape, value, old }, None, &Place::Root);
    }

    /// `paired` is the nearest ancestor that has an old value.
    fn visit(&mut self, subject: Subject, paired: Option<&Paired>, place: &Place) {
        let Subject { shape, value, old } = subject;
        if value.is_null() {
            return;
        }
        // The root always counts as changed, because the server's own metadata has no schema.
        let is_paired = old.is_some() && !matches!(place, Place::Root);
        let own = Paired(subject, OnceCell::new());
        let paired = is_paired.then_some(&own).or(paired);
        for number in &shape.rules {
            if self.budget.is_spent() {
                return;
            }
            self.apply(&self.rules[*number], subject, paired, place);
        }
        let has_rules = |shape: &&Shape| shape.has_rules;
        match (value, shape.element.as_deref().filter(has_rules)) {
            (Json::Object(entries), _) => {
                for (key, value) in entries {
                    let Some(child) = shape.member(key).filter(has_rules) else {
                        continue;
                    };
                    let step = if shape.has_fields() {
                        Place::Field(place, key)
                    } else {
                        Place::Key(place, key)
                    };
                    let old = old.and_then(|old| old.get(key));
                    self.visit(
                        Subject {
                            shape: child,
                            value,
                            old,
                        },
                        paired,
                        &step,
                    );
                }
            }
            (Json::Array(items), Some(child)) => {
                let old_items = OldItems::new(shape, old);
                for (index, value) in items.iter().enumerate() {
                    let old = old_items.matching(value);
                    self.visit(
                        Subject {
                            shape: child,
                            value,
                            old,
                        },
                        paired,
                        &Place::Index(place, index),
                    );
                }
            }
            _ => {}
        }
    }

    fn apply(&mut self, rule: &Rule, subject: Subject, paired: Option<&Paired>, place: &Place) {
        let here = |reason, message| Violation::new(Path::at(place), reason, message);
        match rule.judge(subject, &mut self.budget) {
            Verdict::Passes => {}
            Verdict::Breaks(message) => self.errors.push(here(Reason::Invalid, message)),
            Verdict::Unknown(message) => self
                .warnings
                .push(here(Reason::NotChecked, Message::new(message))),
            Verdict::Fails { is_transition } => {
                let computed = rule
                    .computed_message(subject, &mut self.budget)
                    .unwrap_or_else(|warning| {
                        self.warnings
                            .push(here(Reason::NotChecked, Message::new(warning)));
                        None
                    });
                let message = computed.unwrap_or_else(|| Message::new(rule.fixed_message()));
                let mut violation = Violation::new(
                    rule.path(Path::at(place), subject.shape),
                    rule.reason,
                    message,
                );
                violation.judged_at(place);
                if !is_transition
                    && !is_type_field(place)
                    && paired.is_some_and(Paired::is_unchanged)
                {
                    self.warnings.push(violation);
                } else {
                    self.errors.push(violation);
                }
            }
        }
    }
}

/// The server never forgives these two.
fn is_type_field(place: &Place) -> bool {
    matches!(place, Place::Field(Place::Root, "apiVersion" | "kind"))
}

/// The order of a map list does not count. A field without a schema always counts as changed.
fn is_unchanged(Subject { shape, value, old }: Subject) -> bool {
    let is_same = |shape: Option<&Shape>, value, old| {
        shape.is_some_and(|shape| !shape.is_implied && is_unchanged(Subject { shape, value, old }))
    };
    match (value, old) {
        (Json::Object(new), Some(Json::Object(old))) => {
            new.len() == old.len()
                && new
                    .iter()
                    .all(|(key, value)| is_same(shape.member(key), value, old.get(key)))
        }
        (Json::Array(new), Some(Json::Array(items)))
            if matches!(shape.list_type, ListType::Map(_)) =>
        {
            let old_items = OldItems::new(shape, old);
            new.len() == items.len()
                && new
                    .iter()
                    .all(|item| is_same(shape.element.as_deref(), item, old_items.matching(item)))
        }
        _ => old == Some(value),
    }
}

/// The old items of a map list. Those of other lists have no identity.
struct OldItems<'a> {
    list: &'a Shape,
    by_key: HashMap<String, &'a Json>,
}

impl<'a> OldItems<'a> {
    fn new(list: &'a Shape, old: Option<&'a Json>) -> Self {
        // Reversed, so that the first of two items with one key wins.
        let items = old.and_then(Json::as_array).into_iter().flatten().rev();
        let by_key = items
            .filter_map(|item| Some((list.item_key(item)?, item)))
            .collect();
        Self { list, by_key }
    }

    fn matching(&self, item: &Json) -> Option<&'a Json> {
        if self.by_key.is_empty() {
            return None;
        }
        self.by_key.get(&self.list.item_key(item)?).copied()
    }
}

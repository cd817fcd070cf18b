//! A value of a decoded object, which can report on itself.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::hash::Hash;

use crd2rs_schema::names::Fault;
use crd2rs_schema::spelling::suggestion;
use crd2rs_schema::{FieldPath, Segment};
use num_bigint::BigInt;
use serde_json::Value;

use crate::validate::message::{Wording, aside, excerpt};
use crate::validate::report::Report;
use crate::validate::{Kubernetes, Path, Reason, placeholder, quantity};

/// The check of one object.
pub(super) struct Run<'a> {
    object: &'a Value,
    /// The object that it replaces, or null.
    old: &'a Value,
    old_texts: OnceCell<HashSet<&'a str>>,
    kubernetes: Kubernetes,
    pub report: RefCell<Report>,
    /// Each step that was taken, with the one before it. A path is made only for an error.
    steps: RefCell<Vec<(Option<usize>, Step<'a>)>>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Field(&'a str),
    Key(&'a str),
    Index(usize),
}

/// A missing value is null here. Whatever is inside a placeholder is that placeholder.
#[derive(Clone, Copy)]
pub(super) struct At<'a> {
    pub value: &'a Value,
    step: Option<usize>,
    run: &'a Run<'a>,
}

impl<'a> Run<'a> {
    pub fn new(
        object: &'a Value,
        old: Option<&'a Value>,
        kubernetes: Kubernetes,
        report: Report,
    ) -> Self {
        Self {
            object,
            old: old.unwrap_or(&Value::Null),
            old_texts: OnceCell::new(),
            kubernetes,
            report: report.into(),
            steps: RefCell::default(),
        }
    }

    pub fn root(&'a self) -> At<'a> {
        At {
            value: self.object,
            step: None,
            run: self,
        }
    }
}

impl<'a> At<'a> {
    fn then(self, step: Step<'a>, value: &'a Value) -> Self {
        let mut steps = self.run.steps.borrow_mut();
        steps.push((self.step, step));
        Self {
            value,
            step: Some(steps.len() - 1),
            ..self
        }
    }

    pub fn get(self, field: &'a str) -> Self {
        self.then(
            Step::Field(field),
            if self.is_unknown() {
                self.value
            } else {
                &self.value[field]
            },
        )
    }

    /// Follows fields between dots.
    pub fn at(self, path: &'a str) -> Self {
        path.split('.').fold(self, Self::get)
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        let items = self.value.as_array().into_iter().flatten().enumerate();
        items.map(move |(index, item)| self.then(Step::Index(index), item))
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let entries = self.value.as_object().into_iter().flatten();
        entries.map(move |(key, value)| (&**key, self.then(Step::Key(key), value)))
    }

    pub fn root(self) -> Self {
        self.run.root()
    }

    /// The whole object that is being replaced. It is null for a create.
    pub fn old_root(self) -> &'a Value {
        self.run.old
    }

    /// Whether the old object has this text anywhere.
    pub fn is_in_old(self) -> bool {
        let texts = self.run.old_texts.get_or_init(|| texts_in(self.run.old));
        self.text().is_some_and(|text| texts.contains(text))
    }

    /// The `kind` of the whole object.
    pub fn kind(self) -> &'a str {
        self.run.object["kind"].as_str().unwrap_or_default()
    }

    pub fn kubernetes(self) -> Kubernetes {
        self.run.kubernetes
    }

    pub fn is_unknown(self) -> bool {
        placeholder::is_one(self.value)
    }

    pub fn holds_unknown(self) -> bool {
        placeholder::is_within(self.value)
    }

    /// Whether it is missing, or is an empty text or list, or 0 or false. Go takes those as not set.
    pub fn is_empty(self) -> bool {
        match self.value {
            Value::Null | Value::Bool(false) => true,
            Value::String(text) => text.is_empty(),
            Value::Array(items) => items.is_empty(),
            Value::Number(number) => number.as_i64() == Some(0),
            Value::Bool(true) | Value::Object(_) => false,
        }
    }

    /// Whether it is known, and not empty.
    pub fn is_set(self) -> bool {
        !self.is_empty() && !self.is_unknown()
    }

    pub fn is(self, text: &str) -> bool {
        self.value == text
    }

    /// `None` if it is empty or unknown.
    pub fn text(self) -> Option<&'a str> {
        self.value.as_str().filter(|text| !text.is_empty())
    }

    /// `None` only if it is unknown.
    pub fn text_or(self, default: &'a str) -> Option<&'a str> {
        if self.is_empty() {
            Some(default)
        } else {
            self.text()
        }
    }

    pub fn integer(self) -> Option<i64> {
        self.value.as_i64()
    }

    /// The amount in billionths, if the value is a quantity.
    pub fn quantity(self) -> Option<BigInt> {
        quantity::nanos(self.value).filter(|_| !self.is_unknown())
    }

    pub fn path(self) -> FieldPath {
        let steps = self.run.steps.borrow();
        let chain = std::iter::successors(self.step, |step| steps[*step].0);
        let segment = |step: usize| match steps[step].1 {
            Step::Field(name) => Segment::Field(name.to_owned()),
            Step::Key(key) => Segment::Key(key.to_owned()),
            Step::Index(index) => Segment::Index(index),
        };
        Vec::from_iter(chain)
            .into_iter()
            .rev()
            .map(segment)
            .collect()
    }

    pub fn refuse(self, reason: Reason, message: impl Wording) {
        self.run
            .report
            .borrow_mut()
            .error_at(|| self.spelled_path(), reason, message);
    }

    pub fn not_checked(self, message: impl Wording) {
        self.run
            .report
            .borrow_mut()
            .warn(self.spelled_path(), Reason::NotChecked, message);
    }

    fn spelled_path(self) -> Path {
        let path = self.path();
        Path::spelled(path.to_string(), path)
    }

    pub fn invalid(self, message: impl Wording) {
        self.refuse(Reason::Invalid, message);
    }

    /// `when` completes "is required", and may be empty.
    pub fn require(self, when: &str) {
        if self.is_empty() {
            let separator = if when.is_empty() { "" } else { " " };
            self.refuse(
                Reason::Required,
                format_args!("is required{separator}{when}"),
            );
        }
    }

    /// `when` completes "may not be set".
    pub fn forbid(self, when: &str) {
        if self.is_set() {
            self.refuse(Reason::Forbidden, format_args!("may not be set {when}"));
        }
    }

    /// Checks `text`, which is this value or its key.
    pub fn check_text(self, text: &str, grammar: impl Fn(&str) -> Fault) {
        if let Some(fault) = grammar(text) {
            self.invalid((excerpt(text), " ", fault));
        }
    }

    pub fn check(self, grammar: impl Fn(&str) -> Fault) {
        if let Some(text) = self.text() {
            self.check_text(text, grammar);
        }
    }

    pub fn one_of(self, allowed: &[&str]) {
        if let Some(text) = self.text().filter(|text| !allowed.contains(text)) {
            let hint = suggestion(text, allowed.iter().copied());
            let listing = Vec::from_iter(allowed.iter().map(|one| format!("{one:?}"))).join(", ");
            self.refuse(
                Reason::NotSupported,
                (excerpt(text), " is not one of ", listing, aside(hint)),
            );
        }
    }
}

fn texts_in(value: &Value) -> HashSet<&str> {
    let (mut pending, mut texts) = (vec![value], HashSet::new());
    while let Some(value) = pending.pop() {
        texts.extend(value.as_str());
        pending.extend(value.as_array().into_iter().flatten());
        pending.extend(
            value
                .as_object()
                .into_iter()
                .flat_map(|fields| fields.values()),
        );
    }
    texts
}

/// Refuses each value whose key an earlier one has.
pub(super) fn distinct<'a, K: Eq + Hash>(values: impl Iterator<Item = (K, At<'a>)>) {
    let mut seen = HashSet::new();
    for (key, at) in values {
        if !seen.insert(key) && !at.is_unknown() {
            at.refuse(Reason::Duplicate, (excerpt(at.value), " is used twice"));
        }
    }
}

pub(super) fn distinct_texts<'a>(values: impl Iterator<Item = At<'a>>) {
    distinct(values.filter_map(|at| Some((at.text()?, at))));
}

//! What the rules of one object may cost.
//!
//! Two things are counted. The cost is never more than the API server's for the same steps, so past
//! its limits the server refuses the object too. The work is ours: the server charges little for
//! some slow steps, such as comparing nested lists, and there a rule is left unchecked.

use serde_json::Value as Json;

use super::fault::Fault;
use super::value::{List, Val};

const MAX_RULE_COST: u64 = 1_000_000;
const MAX_OBJECT_COST: u64 = 10_000_000;
/// The most values that the rules of one object may visit.
const MAX_WORK: u64 = 50_000_000;
const BYTES_PER_VISIT: usize = 8;
/// Compiling a pattern that a rule computes.
const PATTERN_WORK: usize = 2_000;

#[derive(Default)]
pub(super) struct Budget {
    object_cost: u64,
    rule_cost: u64,
    work: u64,
}

impl Budget {
    pub(super) fn start_rule(&mut self) {
        self.rule_cost = 0;
    }

    /// The server then runs no further rule.
    pub(super) fn is_spent(&self) -> bool {
        self.rule_cost > MAX_RULE_COST || self.object_cost > MAX_OBJECT_COST
    }

    pub(super) fn charge(&mut self, cost: u64) -> Result<(), Fault> {
        self.rule_cost = self.rule_cost.saturating_add(cost);
        self.object_cost = self.object_cost.saturating_add(cost);
        match self.is_spent() {
            true => Err(Fault::TooCostly),
            false => Ok(()),
        }
    }

    pub(super) fn work(&mut self, visits: usize) -> Result<(), Fault> {
        self.work += visits as u64;
        match self.work > MAX_WORK {
            true => Err(Fault::TooSlow),
            false => Ok(()),
        }
    }

    /// Counts a copy of the value, which shares all that is inside a list or a map.
    pub(super) fn copy(&mut self, value: &Val) -> Result<(), Fault> {
        match value {
            Val::Str(text) => self.bytes(text.len()),
            Val::Bytes(bytes) => self.bytes(bytes.len()),
            _ => self.work(1),
        }
    }

    /// Counts a call before it runs. `has_literal` says that its last operand is written out.
    pub(super) fn call(
        &mut self,
        name: &str,
        values: &[Val],
        has_literal: bool,
    ) -> Result<(), Fault> {
        self.charge(server_cost(name, values, has_literal))?;
        match (name, values) {
            ("@in", [key, Val::Map(entries)]) => self.work(entries.len()).and(self.visit(key)),
            ("@in", [key, Val::Object(_)]) => self.visit(key),
            ("find" | "findAll" | "matches", [text, source @ Val::Str(_), ..]) => {
                self.work(PATTERN_WORK)?;
                self.visit(text).and(self.visit(source))
            }
            (
                "dyn" | "first" | "hasValue" | "last" | "optional.of" | "size" | "type" | "value",
                _,
            ) => values.iter().try_for_each(|value| self.copy(value)),
            _ => values.iter().try_for_each(|value| self.visit(value)),
        }
    }

    /// Counts a walk through all of the value.
    pub(super) fn visit(&mut self, value: &Val) -> Result<(), Fault> {
        self.copy(value)?;
        match value {
            Val::List(List::Built(items, _)) => items.iter().try_for_each(|item| self.visit(item)),
            Val::List(List::Stored(items, _)) => self.json(*items),
            Val::Map(entries) => (entries.iter())
                .try_for_each(|(key, value)| self.visit(key).and_then(|()| self.visit(value))),
            Val::Object(object) => self.json(object.entries.values()),
            Val::Untyped(json) => self.json([*json]),
            Val::Optional(Some(inner)) => self.visit(inner),
            _ => Ok(()),
        }
    }

    fn json<'a>(&mut self, values: impl IntoIterator<Item = &'a Json>) -> Result<(), Fault> {
        values.into_iter().try_for_each(|value| {
            self.bytes(value.as_str().map_or(0, str::len))?;
            match value {
                Json::Array(items) => self.json(items.as_slice()),
                Json::Object(entries) => self.json(entries.values()),
                _ => Ok(()),
            }
        })
    }

    fn bytes(&mut self, count: usize) -> Result<(), Fault> {
        self.work(1 + count / BYTES_PER_VISIT)
    }
}

/// For the calls whose cost grows with their operands. The server reads ten characters for one unit.
fn server_cost(name: &str, values: &[Val], has_literal: bool) -> u64 {
    let size = |value: &Val| value.size().unwrap_or(1) as u64;
    let reading = |value: &Val| size(value).div_ceil(10);
    match (name, values) {
        // The server makes a set of a list that is written out.
        ("@in", [_, list @ Val::List(_)]) if !has_literal => size(list),
        ("sets.contains" | "sets.intersects", [a, b]) => size(a) * size(b),
        ("sets.equivalent", [a, b]) => 2 * size(a) * size(b),
        ("distinct" | "sort", [list]) => 2 * size(list) * size(list),
        ("contains", [text @ Val::Str(_), part]) => reading(text) * reading(part),
        ("_+_", [a @ Val::Str(_), b]) => (size(a) + size(b)) / 10,
        (
            "endsWith" | "lowerAscii" | "replace" | "split" | "startsWith" | "substring" | "trim"
            | "upperAscii",
            [text @ Val::Str(_), ..],
        ) => reading(text),
        _ => 0,
    }
}

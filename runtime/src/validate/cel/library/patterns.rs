//! Regular expressions, with Go's syntax.

use super::Val::{Bool, Int, Pattern, Str};
use super::bounds::limit;
use super::{Fault, Outcome, Val};
use crate::validate::message::quoted;
use crate::validate::pattern::{self, Regex};

pub(super) const NAMES: &[&str] = &["find", "findAll", "matches"];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    let [Str(text), pattern, rest @ ..] = arguments else {
        return Err(Fault::NoOverload);
    };
    let pattern = match pattern {
        Pattern(pattern) => *pattern,
        Str(source) => &compile(source)
            .map_err(|cause| Fault::about(quoted(cause).hidden_as("invalid regular expression")))?,
        _ => return Err(Fault::NoOverload),
    };
    let all = |count| Val::list(pattern.find(text, count).into_iter().map(Val::text));
    Ok(match (name, rest) {
        ("matches", []) => Bool(pattern.is_match(text)),
        ("find", []) => Val::text(pattern.find(text, 1).concat()),
        ("findAll", []) => all(usize::MAX),
        ("findAll", [Int(count)]) => all(limit(*count)),
        _ => return Err(Fault::NoOverload),
    })
}

pub(in super::super) fn compile(source: &str) -> Result<Regex, String> {
    pattern::compile(source).map_err(|error| format!("error parsing regexp `{source}`: {error}"))
}

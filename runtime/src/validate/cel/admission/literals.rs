//! What the server asks of the values that are written out in a rule.

use super::term::{Call, Element, Kind, Term};
use super::ty::Ty;
use crate::validate::cel::fault::Fault;
use crate::validate::cel::library;
use crate::validate::cel::syntax::Literal;
use crate::validate::cel::value::Val;
use crate::validate::pattern;

const CONVERSIONS: [&str; 6] = ["bool", "double", "duration", "int", "timestamp", "uint"];

/// The terms must have their types.
pub(super) fn check(whole: &mut Term) -> Result<(), String> {
    whole.walk(&mut |term| match &term.kind {
        Kind::Call(call) => check_call(call).map(|()| true),
        _ => Ok(true),
    })?;
    whole.walk(&mut |term| match &term.kind {
        Kind::List(items) => of_one_type(items.iter().map(present)),
        Kind::Map(entries) => of_one_type(entries.iter().map(|(key, _)| &key.ty))
            .and(of_one_type(entries.iter().map(|(_, value)| present(value)))),
        // Its arguments may be of any types.
        Kind::Call(call) => Ok(call.name != "format"),
        _ => Ok(true),
    })
}

fn present<'t, 'a>(element: &'t Element<'a>) -> &'t Ty<'a> {
    let ty = &element.value.ty;
    ty.present().filter(|_| element.is_optional).unwrap_or(ty)
}

fn of_one_type<'t, 'a: 't>(mut types: impl Iterator<Item = &'t Ty<'a>>) -> Result<bool, String> {
    match types
        .next()
        .and_then(|first| Some((first, types.find(|other| *other != first)?)))
    {
        Some((first, other)) => Err(format!(
            "a list or a map has both {first} and {other}; put `dyn(...)` around each"
        )),
        None => Ok(true),
    }
}

fn check_call(call: &Call) -> Result<(), String> {
    match (&*call.name, &call.operands[..]) {
        ("find" | "findAll" | "matches", [_, source, ..]) => match source.text() {
            Some(source) if pattern::translate(source).is_err() => Err(format!(
                "{source:?} is no regular expression in Go's syntax"
            )),
            _ => Ok(()),
        },
        (
            "format",
            [
                template,
                Term {
                    kind: Kind::List(values),
                    ..
                },
            ],
        ) => template
            .text()
            .map_or(Ok(()), |template| check_format(template, values)),
        (name, [operand]) if CONVERSIONS.contains(&name) => check_conversion(name, operand),
        _ => Ok(()),
    }
}

/// The server converts a constant when it compiles the rule.
fn check_conversion(name: &str, operand: &Term) -> Result<(), String> {
    let value = match &operand.kind {
        Kind::Literal(Literal::Text(text)) => Val::text(text),
        Kind::Literal(Literal::Int(number)) => Val::Int(*number),
        _ => return Ok(()),
    };
    match library::find(name).map(|function| function.call(&[value])) {
        Some(Err(Fault::Error(_) | Fault::NoOverload)) => {
            Err(format!("`{name}` cannot convert its constant"))
        }
        _ => Ok(()),
    }
}

fn check_format(mut rest: &str, values: &[Element]) -> Result<(), String> {
    let mut values = values.iter().map(|element| &element.value);
    while let Some((_, clause)) = rest.split_once('%') {
        if let Some(after) = clause.strip_prefix('%') {
            rest = after;
            continue;
        }
        let after_precision = clause
            .strip_prefix('.')
            .map(|digits| digits.trim_start_matches(|c: char| c.is_ascii_digit()));
        let mut from_verb = after_precision.unwrap_or(clause).chars();
        let verb = from_verb
            .next()
            .ok_or("the text of `format` ends inside a clause")?;
        let value = values
            .next()
            .ok_or("`format` has more clauses than values")?;
        if !formats(verb, value) {
            return Err(format!("`%{verb}` cannot format {}", value.ty));
        }
        rest = from_verb.as_str();
    }
    values.next().map_or(Ok(()), |_| {
        Err("`format` has more values than clauses".to_owned())
    })
}

fn formats(verb: char, value: &Term) -> bool {
    let types: &[&str] = match (verb, &value.kind) {
        ('s', Kind::List(items)) => return items.iter().all(|item| formats(verb, &item.value)),
        ('s', Kind::Map(entries)) => {
            return entries
                .iter()
                .all(|(key, entry)| formats(verb, key) && formats(verb, &entry.value));
        }
        ('s', _) => &[
            "bool",
            "bytes",
            "double",
            "duration",
            "int",
            "list",
            "map",
            "null",
            "string",
            "timestamp",
            "type",
            "uint",
        ],
        ('d' | 'o', _) => &["int", "uint"],
        ('e' | 'f', _) => &["double", "string"],
        ('b', _) => &["bool", "int", "uint"],
        ('x' | 'X', _) => &["bytes", "int", "string", "uint"],
        _ => return false,
    };
    value.ty == Ty::Dyn || types.contains(&value.ty.name())
}

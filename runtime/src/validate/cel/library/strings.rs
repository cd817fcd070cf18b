//! String functions. Positions count characters.

use super::Val::{Bool, Int, List, Str};
use super::bounds::{check_size, limit};
use super::{Fault, Outcome, Val, printf};
use crate::validate::message::{aside, quoted};

pub(super) const NAMES: &[&str] = &[
    "charAt",
    "contains",
    "endsWith",
    "format",
    "indexOf",
    "join",
    "lastIndexOf",
    "lowerAscii",
    "replace",
    "split",
    "startsWith",
    "strings.quote",
    "substring",
    "trim",
    "upperAscii",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    let (text, rest) = match (name, arguments) {
        ("join", [List(list)]) => return join(&list.items()?, ""),
        ("join", [List(list), Str(separator)]) => return join(&list.items()?, separator),
        (_, [Str(text), rest @ ..]) => (&**text, rest),
        _ => return Err(Fault::NoOverload),
    };
    Ok(match (name, rest) {
        ("contains", [Str(part)]) => Bool(text.contains(&**part)),
        ("startsWith", [Str(part)]) => Bool(text.starts_with(&**part)),
        ("endsWith", [Str(part)]) => Bool(text.ends_with(&**part)),
        ("lowerAscii", []) => Val::text(text.to_ascii_lowercase()),
        ("upperAscii", []) => Val::text(text.to_ascii_uppercase()),
        ("trim", []) => Val::text(text.trim()),
        ("strings.quote", []) => Val::text(printf::quote(text)),
        ("format", [List(values)]) => Val::text(printf::format(text, &values.items()?)?),
        ("charAt", [Int(at)]) => {
            Val::text(String::from_iter(text[offset(text, *at)?..].chars().next()))
        }
        ("substring", [Int(start)]) => Val::text(&text[offset(text, *start)?..]),
        ("substring", [Int(start), Int(end)]) if start > end => {
            return Err(Fault::about((
                "invalid substring range",
                aside(format_args!(". start: {start}, end: {end}")),
            )));
        }
        ("substring", [Int(start), Int(end)]) => {
            Val::text(&text[offset(text, *start)?..offset(text, *end)?])
        }
        ("indexOf", [Str(part)]) => position(text, text.find(&**part)),
        ("lastIndexOf", [Str(part)]) => position(text, text.rfind(&**part)),
        ("indexOf" | "lastIndexOf", [Str(part), Int(from)]) => {
            search(text, part, *from, name == "indexOf")?
        }
        ("replace", [Str(from), Str(to)]) => replace(text, from, to, usize::MAX)?,
        ("replace", [Str(from), Str(to), Int(count)]) => replace(text, from, to, limit(*count))?,
        ("split", [Str(separator)]) => split(text, separator, usize::MAX),
        ("split", [Str(separator), Int(count)]) => split(text, separator, limit(*count)),
        _ => return Err(Fault::NoOverload),
    })
}

/// The byte offset of a character, or of the end.
fn offset(text: &str, index: i64) -> Result<usize, Fault> {
    let mut offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let found = offsets.nth(limit(index));
    found.ok_or_else(|| Fault::about(("index out of range: ", quoted(index))))
}

fn position<'a>(text: &str, offset: Option<usize>) -> Val<'a> {
    offset.map_or(Int(-1), |at| Val::count(text[..at].chars().count()))
}

fn search<'a>(text: &str, part: &str, from: i64, is_forward: bool) -> Outcome<'a> {
    if part.is_empty() {
        return Ok(Int(from));
    }
    if from >= text.chars().count() as i64 {
        return Ok(Int(-1));
    }
    let from = offset(text, from)?;
    let found = if is_forward {
        text[from..].find(part).map(|at| from + at)
    } else {
        (0..=from).rfind(|at| text.as_bytes()[*at..].starts_with(part.as_bytes()))
    };
    Ok(position(text, found))
}

fn replace<'a>(text: &str, from: &str, to: &str, count: usize) -> Outcome<'a> {
    check_size::<u8>(
        text.matches(from)
            .take(count)
            .count()
            .saturating_mul(to.len()),
    )?;
    Ok(Val::text(text.replacen(from, to, count)))
}

fn split<'a>(text: &str, separator: &str, count: usize) -> Val<'a> {
    if !separator.is_empty() {
        return Val::list(text.splitn(count, separator).map(Val::text));
    }
    let starts: Vec<_> = text.char_indices().map(|(at, _)| at).take(count).collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    Val::list(
        starts
            .iter()
            .zip(ends)
            .map(|(start, end)| Val::text(&text[*start..end])),
    )
}

fn join<'a>(items: &[Val], separator: &str) -> Outcome<'a> {
    let parts = items.iter().map(|item| match item {
        Str(part) => Ok(&**part),
        _ => Err(Fault::NoOverload),
    });
    let parts = parts.collect::<Result<Vec<_>, _>>()?;
    check_size::<u8>(parts.len().saturating_mul(separator.len()))?;
    Ok(Val::text(parts.join(separator)))
}

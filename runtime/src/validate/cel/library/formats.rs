//! Named formats: `format.dns1123Label().validate(text)`.

use std::borrow::Cow;

use super::Val::{Format, Str};
use super::{Fault, Outcome, Val};
use crate::validate::formats;

const NAMESPACE: &str = "format.";

pub(super) const NAMES: &[&str] = &[
    "format.byte",
    "format.date",
    "format.datetime",
    "format.dns1035Label",
    "format.dns1035LabelPrefix",
    "format.dns1123Label",
    "format.dns1123LabelPrefix",
    "format.dns1123Subdomain",
    "format.dns1123SubdomainPrefix",
    "format.labelValue",
    "format.named",
    "format.qualifiedName",
    "format.uri",
    "format.uuid",
    "validate",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    match (name, arguments) {
        ("format.named", [Str(name)]) => Ok(Val::optional(named(name))),
        ("validate", [Format(format), Str(text)]) => {
            let problems = || Val::list([Val::text(format!("must be a valid {format}"))]);
            Ok(Val::optional((!accepts(format, text)).then(problems)))
        }
        (_, []) => name
            .strip_prefix(NAMESPACE)
            .and_then(named)
            .ok_or(Fault::NoOverload),
        _ => Err(Fault::NoOverload),
    }
}

fn named<'a>(name: &str) -> Option<Val<'a>> {
    let mut formats = NAMES
        .iter()
        .filter_map(|known| known.strip_prefix(NAMESPACE));
    formats
        .find(|known| *known == name && name != "named")
        .map(Format)
}

/// Whether `text` has one of the schema's formats.
pub(super) fn has_format(format: &str, text: &str) -> bool {
    formats::Format::named(format).is_some_and(|format| (format.accepts)(text))
}

fn accepts(format: &str, text: &str) -> bool {
    if let Some(format) = format.strip_suffix("Prefix") {
        return accepts(format, &completed(text));
    }
    match format {
        "dns1123Label" => text.len() <= 63 && is_dns_word(text),
        "dns1035Label" => accepts("dns1123Label", text) && text.as_bytes()[0].is_ascii_lowercase(),
        "dns1123Subdomain" => text.len() <= 253 && text.split('.').all(is_dns_word),
        "labelValue" => text.is_empty() || is_name(text),
        "qualifiedName" => match text.split_once('/') {
            Some((prefix, name)) => accepts("dns1123Subdomain", prefix) && is_name(name),
            None => is_name(text),
        },
        _ => has_format(format, text),
    }
}

/// The server puts one letter in place of a final `-` and the byte before it.
fn completed(prefix: &str) -> Cow<'_, str> {
    let stem = prefix
        .strip_suffix('-')
        .and_then(|rest| rest.get(..rest.len().checked_sub(1)?));
    stem.map_or(prefix.into(), |stem| format!("{stem}a").into())
}

fn is_dns_word(text: &str) -> bool {
    is_word(text, "-") && !text.contains(char::is_uppercase)
}

fn is_name(text: &str) -> bool {
    text.len() <= 63 && is_word(text, "-_.")
}

fn is_word(text: &str, inner: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric();
    text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|c| is_plain(c) || inner.contains(c))
}

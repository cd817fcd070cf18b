//! Named formats: `format.dns1123Label().validate(text)`.

use crd2rs_schema::names;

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
        return accepts(format, &names::completed(text));
    }
    match format {
        "dns1123Label" => names::dns_label(text).is_none(),
        "dns1035Label" => names::dns1035_label(text).is_none(),
        "dns1123Subdomain" => names::subdomain(text).is_none(),
        "labelValue" => names::label_value(text).is_none(),
        "qualifiedName" => names::qualified(text).is_none(),
        _ => has_format(format, text),
    }
}

//! The checks of one value against its own node. None of them looks at a child's schema.

use std::cmp::Ordering;

use crd2rs_schema::{Additional, Place, Size, Type};
use serde_json::{Map, Number, Value};

use super::message::{Wording, aside, excerpt, quoted, short_json};
use super::node::Node;
use super::numbers::{float, is_whole};
use super::report::{Report, type_of};
use super::{Path, Reason};

/// Returns whether the type is right.
pub(super) fn check_type(node: &Node, value: &Value, place: &Place, report: &mut Report) -> bool {
    let fits = match (value, node.ty) {
        (Value::Null, ty) => node.nullable || ty.is_none(),
        // With a format, the server takes any string or list unless the type is numeric.
        (
            Value::String(_) | Value::Array(_),
            None | Some(Type::String | Type::Boolean | Type::Array | Type::Object),
        ) if node.format.is_some() => true,
        (_, None) => node.format.is_none(),
        (Value::Number(number), Some(Type::Integer | Type::IntOrString)) => {
            number.is_i64() || is_whole(float(number))
        }
        (Value::Number(_), Some(Type::Number))
        | (Value::String(_), Some(Type::String | Type::IntOrString))
        | (Value::Bool(_), Some(Type::Boolean))
        | (Value::Array(_), Some(Type::Array))
        | (Value::Object(_), Some(Type::Object)) => true,
        _ => false,
    };
    if !fits {
        let expected = match node.ty {
            Some(Type::Boolean) => "a boolean",
            Some(Type::Integer) => "an integer",
            Some(Type::Number) => "a number",
            Some(Type::String) | None => "a string",
            Some(Type::IntOrString) => "an integer or a string",
            Some(Type::Array) => "a list",
            Some(Type::Object) => "an object",
        };
        report_type(expected, value, place, report);
    }
    fits
}

pub(super) fn report_type(expected: &str, value: &Value, place: &Place, report: &mut Report) {
    report.error(place, Reason::TypeInvalid, wrong_type(expected, value));
}

/// Says what was expected and what was found, as in `must be a list, not a string ("a")`.
pub(super) fn wrong_type(expected: &str, value: &Value) -> impl Wording {
    let is_scalar = !matches!(value, Value::Null | Value::Array(_) | Value::Object(_));
    let shown = std::fmt::from_fn(move |f| write!(f, " ({})", short_json(value)));
    (
        ("must be ", expected),
        ", not ",
        type_of(value),
        is_scalar.then(|| aside(shown)),
    )
}

pub(super) fn check_string(node: &Node, text: &str, place: &Place, report: &mut Report) {
    if node.length.min.is_some() || node.length.max.is_some() {
        let count = text.chars().count();
        check_size(
            node.length,
            count,
            ["character", "characters"],
            Reason::TooLong,
            place,
            report,
        );
    }
    if let Some(pattern) = &node.pattern {
        match pattern.is_match(text) {
            Ok(true) => {}
            Ok(false) => {
                let message = (excerpt(text), format_args!(" does not match '{pattern}'"));
                report.error(place, Reason::Invalid, message);
            }
            Err(cause) => {
                let message = format_args!("the pattern '{pattern}' was not checked: {cause}");
                report.warn(Path::at(place), Reason::NotChecked, message);
            }
        }
    }
    if let Some(format) = node.format
        && !(format.accepts)(text)
    {
        let message = (excerpt(text), " is not ", format.description);
        report.error(place, Reason::TypeInvalid, message);
    }
}

/// For a value that is written as an integer, the server truncates each limit to an integer too.
pub(super) fn check_number(node: &Node, number: &Number, place: &Place, report: &mut Report) {
    if node.width.is_some_and(|width| !width.holds(float(number))) {
        report.error(
            place,
            Reason::Invalid,
            (quoted(number), " does not fit in 32 bits"),
        );
    }
    for (bound, outside, inclusive, exclusive) in [
        (node.minimum, Ordering::Less, "at least", "greater than"),
        (node.maximum, Ordering::Greater, "at most", "less than"),
    ] {
        let Some(bound) = bound else { continue };
        let order = match number.as_i64() {
            Some(integer) => Some(integer.cmp(&(bound.limit as i64))),
            None => float(number).partial_cmp(&bound.limit),
        };
        if order == Some(outside) || (bound.is_exclusive && order == Some(Ordering::Equal)) {
            let relation = if bound.is_exclusive {
                exclusive
            } else {
                inclusive
            };
            let message = (
                format_args!("must be {relation} {}, not ", bound.limit),
                quoted(number),
            );
            report.error(place, Reason::Invalid, message);
        }
    }

    let Some(factor) = node.multiple_of else {
        return;
    };
    let (divisor, divides) = match number.as_i64() {
        Some(integer) => (
            factor.trunc(),
            factor >= 1.0 && integer % factor as i64 == 0,
        ),
        None if factor < 1.0 => (
            factor,
            factor > 0.0 && is_whole(1.0 / factor * float(number)),
        ),
        None => (factor, is_whole(float(number) / factor)),
    };
    if !divides {
        let note = if divisor == factor {
            ""
        } else {
            " (for an integer, the API server drops the factor's fraction)"
        };
        let message = (
            quoted(number),
            format_args!(" is not a multiple of {factor}{note}"),
        );
        report.error(place, Reason::Invalid, message);
    }
}

pub(super) fn check_list(node: &Node, items: &[Value], place: &Place, report: &mut Report) {
    check_size(
        node.item_count,
        items.len(),
        ["item", "items"],
        Reason::TooMany,
        place,
        report,
    );
}

pub(super) fn check_object(
    node: &Node,
    fields: &Map<String, Value>,
    place: &Place,
    report: &mut Report,
) {
    check_size(
        node.property_count,
        fields.len(),
        ["field", "fields"],
        Reason::TooMany,
        place,
        report,
    );
    for name in node
        .required
        .iter()
        .filter(|name| !fields.contains_key(*name))
    {
        report.error(&Place::Field(place, name), Reason::Required, "is required");
    }
    if matches!(node.additional, Additional::Forbidden) {
        for name in fields
            .keys()
            .filter(|name| !node.properties.contains_key(*name))
        {
            report.error(
                place,
                Reason::Invalid,
                ("may not have the field ", excerpt(name).about_key()),
            );
        }
    }
}

fn check_size(
    size: Size,
    count: usize,
    [one, many]: [&str; 2],
    too_large: Reason,
    place: &Place,
    report: &mut Report,
) {
    let count = count as i64;
    let (relation, limit, reason) = match (size.min, size.max) {
        (_, Some(max)) if count > max => ("at most", max, too_large),
        (Some(min), _) if count < min => ("at least", min, Reason::Invalid),
        _ => return,
    };
    let unit = if limit == 1 { one } else { many };
    report.error(
        place,
        reason,
        (
            format_args!("must have {relation} {limit} {unit}"),
            aside(format_args!(", not {count}")),
        ),
    );
}

//! `int()`, `string()` and the other conversions between CEL's own types.

use std::str::FromStr;

use crd2rs_schema::duration::SECOND;

use super::Val::{Bool, Bytes, Double, Duration, Int, Str, Time, Uint};
use super::{Fault, Outcome, Val};

pub(super) const NAMES: &[&str] = &[
    "bool", "bytes", "double", "dyn", "int", "string", "type", "uint",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    let [value] = arguments else {
        return Err(Fault::NoOverload);
    };
    let unsigned_overflow = || Fault::error("unsigned integer overflow");
    Ok(match (name, value) {
        ("type", _) => Val::Type(value.type_name()),
        _ if name == "dyn" || name == value.type_name() => value.clone(),
        ("string", _) => Val::text(to_text(value)?),
        ("bool", Str(text)) => match &**text {
            "1" | "t" | "T" | "true" | "TRUE" | "True" => Bool(true),
            "0" | "f" | "F" | "false" | "FALSE" | "False" => Bool(false),
            _ => return Err(unreadable(name)),
        },
        ("bytes", Str(text)) => Bytes(text.as_bytes().to_vec().into()),
        ("double", Int(value)) => Double(*value as f64),
        ("double", Uint(value)) => Double(*value as f64),
        ("double", Str(text)) => match parse::<f64>(text, name)? {
            // Go refuses digits that round to infinity.
            value if value.is_infinite() && text.contains(|c: char| c.is_ascii_digit()) => {
                return Err(unreadable(name));
            }
            value => Double(value),
        },
        ("int", Uint(value)) => Int((*value).try_into().map_err(|_| Fault::overflow())?),
        ("int", Double(value)) if value.abs() < i64::MAX as f64 => Int(*value as i64),
        ("int", Double(_)) => return Err(Fault::overflow()),
        ("int", Str(text)) => Int(parse(text, name)?),
        ("int", Duration(nanos)) => Int(*nanos),
        ("int", Time(time)) => Int(time.seconds()),
        ("uint", Int(value)) => Uint((*value).try_into().map_err(|_| unsigned_overflow())?),
        ("uint", Double(value)) if (0.0..u64::MAX as f64).contains(value) => Uint(*value as u64),
        ("uint", Double(_)) => return Err(unsigned_overflow()),
        ("uint", Str(text)) if text.starts_with('+') => return Err(unreadable(name)),
        ("uint", Str(text)) => Uint(parse(text, name)?),
        _ => return Err(Fault::NoOverload),
    })
}

pub(in super::super) fn to_text(value: &Val) -> Result<String, Fault> {
    Ok(match value {
        Str(text) => text.to_string(),
        Bool(value) => value.to_string(),
        Int(value) => value.to_string(),
        Uint(value) => value.to_string(),
        Double(value) => double_to_text(*value),
        Bytes(bytes) => String::from_utf8(bytes.to_vec())
            .map_err(|_| Fault::error("invalid UTF-8 in bytes, cannot convert to string"))?,
        Duration(nanos) => format!(
            "{}s",
            (nanos / SECOND) as f64 + (nanos % SECOND) as f64 / 1e9
        ),
        Time(time) => time.to_string(),
        Val::Type(name) => (*name).to_owned(),
        Val::Ip(address) => address.to_string(),
        Val::Cidr(network) => network.to_string(),
        _ => return Err(Fault::NoOverload),
    })
}

/// Go's `%g`.
fn double_to_text(value: f64) -> String {
    if value.is_infinite() {
        return if value > 0.0 { "+Inf" } else { "-Inf" }.to_owned();
    }
    let scientific = format!("{value:e}");
    let parts = scientific.split_once('e');
    match parts.and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if !(-4..6).contains(&exponent) => {
            format!("{digits}e{exponent:+03}")
        }
        _ => value.to_string(),
    }
}

fn parse<T: FromStr>(text: &str, type_name: &str) -> Result<T, Fault> {
    text.parse().map_err(|_| unreadable(type_name))
}

pub(super) fn unreadable(type_name: &str) -> Fault {
    Fault::about(format_args!(
        "type conversion error from 'string' to '{type_name}'"
    ))
}

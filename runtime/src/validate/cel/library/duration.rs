//! Durations, in nanoseconds.

use crd2rs_schema::duration::{HOUR, MINUTE, SECOND, parse_go};

use super::Val::{Duration, Int, Str};
use super::conversions::unreadable;
use super::{Fault, Outcome, Val};

pub(super) const NAMES: &[&str] = &[
    "duration",
    "getHours",
    "getMilliseconds",
    "getMinutes",
    "getSeconds",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    Ok(match (name, arguments) {
        ("duration", [Duration(nanos)]) => Duration(*nanos),
        ("duration", [Str(text)]) => {
            Duration(parse_go(text).ok_or_else(|| unreadable("google.protobuf.Duration"))?)
        }
        ("getHours", [Duration(nanos)]) => Int(nanos / HOUR),
        ("getMinutes", [Duration(nanos)]) => Int(nanos / MINUTE),
        ("getSeconds", [Duration(nanos)]) => Int(nanos / SECOND),
        ("getMilliseconds", [Duration(nanos)]) => Int(nanos / 1_000_000),
        _ => return Err(Fault::NoOverload),
    })
}

//! Semantic versions.

use std::rc::Rc;

use semver::Version;

use super::Val::{Bool, Int, Semver, Str};
use super::operators::comparison;
use super::{Fault, Outcome, Val};
use crate::validate::message::aside;

pub(super) const NAMES: &[&str] = &[
    "compareTo",
    "isGreaterThan",
    "isLessThan",
    "isSemver",
    "major",
    "minor",
    "patch",
    "semver",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    let parsed = match (name, arguments) {
        ("semver" | "isSemver", [Str(text)] | [Str(text), Bool(false)]) => Version::parse(text),
        ("semver" | "isSemver", [Str(text), Bool(true)]) => Version::parse(&normalize(text)),
        ("major", [Semver(version)]) => return Ok(Int(version.major as i64)),
        ("minor", [Semver(version)]) => return Ok(Int(version.minor as i64)),
        ("patch", [Semver(version)]) => return Ok(Int(version.patch as i64)),
        (_, [Semver(a), Semver(b)]) => return comparison(name, a.cmp_precedence(b)),
        _ => return Err(Fault::NoOverload),
    };
    match parsed {
        _ if name == "isSemver" => Ok(Bool(parsed.is_ok())),
        Ok(version) => Ok(Semver(Rc::new(version))),
        Err(error) => Err(Fault::about((
            "invalid semantic version",
            aside(format_args!(": {error}")),
        ))),
    }
}

/// Drops a `v` and leading zeros, and fills in a missing minor or patch number.
fn normalize(text: &str) -> String {
    let parts = text.strip_prefix('v').unwrap_or(text).splitn(3, '.');
    let mut parts: Vec<_> = parts.map(without_leading_zeros).collect();
    parts.resize(3, "0");
    parts.join(".")
}

fn without_leading_zeros(mut part: &str) -> &str {
    while matches!(part.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        part = &part[1..];
    }
    part
}

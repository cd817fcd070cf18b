//! Joins the CRDs of one kind. Every choice is made by content, so input order never matters.

use std::collections::{BTreeMap, HashSet};

use crd2rs_schema::version::rank;
use serde_json::Value;

use super::{Crd, Version};
use crate::report::Report;
use crate::sorting;

pub(super) fn by_kind(crds: Vec<Crd>, report: &mut Report) -> Vec<Crd> {
    let mut kinds: BTreeMap<_, Vec<Crd>> = BTreeMap::new();
    for crd in crds {
        kinds
            .entry((crd.group().to_owned(), crd.kind().to_owned()))
            .or_default()
            .push(crd);
    }
    kinds
        .into_values()
        .filter_map(|parts| join(parts, report))
        .collect()
}

fn join(parts: Vec<Crd>, report: &mut Report) -> Option<Crd> {
    // A CRD says all that the server's published copy of it does.
    let best = parts.iter().map(|part| part.provenance).max()?;
    let (mut parts, outranked): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|part| part.provenance == best);
    let kept = parts.iter().flat_map(|part| &part.versions);
    let kept: HashSet<_> = kept.map(Version::name).collect();
    for (part, version) in outranked
        .iter()
        .flat_map(|part| part.versions.iter().map(move |version| (part, version)))
    {
        if !kept.contains(version.name()) {
            let message = format!(
                "{} {} is left out, because the kind's CRD does not have it",
                part.kind(),
                version.name()
            );
            report.warnings.push(part.origin.diagnostic(message));
        }
    }
    // The labels, short names and the like come from the part with the preferred version.
    sorting::by_key(&mut parts, |part| std::cmp::Reverse(fullness(&part.head)));
    sorting::by(&mut parts, |a, b| best_rank(a).cmp(&best_rank(b)));
    let mut parts = parts.into_iter();
    let mut crd = parts.next()?;
    let mut claims = std::mem::take(&mut crd.versions);
    for part in parts {
        check_same_resource(&crd, &part, report);
        claims.extend(part.versions);
    }

    let mut versions: BTreeMap<String, Vec<Version>> = BTreeMap::new();
    for version in claims {
        versions
            .entry(version.name().to_owned())
            .or_default()
            .push(version);
    }
    let one = |copies| join_version(crd.kind(), copies, report);
    crd.versions = versions.into_values().filter_map(one).collect();

    let claim = |version: &'_ Version| !version.view().is_storage();
    let storage = crd
        .versions
        .iter()
        .min_by_key(|version| (claim(version), rank(version.name())));
    let storage = storage?.name().to_owned();
    for version in &mut crd.versions {
        version.entry["storage"] = (version.name() == storage).into();
    }
    Some(crd)
}

fn best_rank(crd: &Crd) -> Option<impl Ord> {
    crd.versions
        .iter()
        .map(|version| rank(version.name()))
        .min()
}

/// Of two copies, the one that says more is kept.
fn fullness(value: &Value) -> (usize, String) {
    let text = value.to_string();
    (text.len(), text)
}

fn check_same_resource(first: &Crd, second: &Crd, report: &mut Report) {
    for keys in [&["spec", "scope"][..], &["spec", "names", "plural"]] {
        let value = |crd: &Crd| {
            keys.iter()
                .fold(&crd.head, |value, key| &value[key])
                .to_string()
        };
        let (theirs, ours) = (value(first), value(second));
        if ours != theirs {
            let (kind, other) = (first.kind(), first.origin.keys(keys));
            let message = format!(
                "is {ours} for {kind} here, but {theirs} at {other}; leave one of the files out with `--exclude`"
            );
            report
                .errors
                .push(second.origin.keys(keys).diagnostic(message));
        }
    }
}

fn join_version(kind: &str, mut copies: Vec<Version>, report: &mut Report) -> Option<Version> {
    if copies.len() > 1 {
        sorting::by_key(&mut copies, |copy| fullness(&copy.entry));
    }
    let mut kept = copies.pop()?;
    for copy in copies {
        if let Some(keys) = difference(kept.schema().value(), copy.schema().value()) {
            let (name, other) = (kept.name(), kept.origin.keys(&keys));
            let message = format!(
                "{kind} {name} has a different schema at {other}; keep only one, or leave files out with `--exclude`"
            );
            report
                .errors
                .push(copy.origin.keys(&keys).diagnostic(message));
        }
        for flag in ["served", "storage"] {
            kept.entry[flag] = (kept.entry[flag] == true || copy.entry[flag] == true).into();
        }
        // A subresource or a printer column that only one copy has is still the version's.
        for pointer in ["", "/subresources"] {
            if let (Some(Value::Object(ours)), Some(Value::Object(theirs))) =
                (kept.entry.pointer_mut(pointer), copy.entry.pointer(pointer))
            {
                for (key, value) in theirs {
                    ours.entry(key).or_insert_with(|| value.clone());
                }
            }
        }
    }
    Some(kept)
}

/// The keys that lead to the first difference between two schemas, descriptions aside.
fn difference<'a>(a: &'a Value, b: &'a Value) -> Option<Vec<&'a str>> {
    first_difference(a, b, |keyword, a, b| match (keyword, a, b) {
        ("description", ..) => None,
        ("properties", ..) => first_difference(a, b, |_, a, b| difference(a, b)),
        ("items" | "additionalProperties" | "not", ..) => difference(a, b),
        ("allOf" | "anyOf" | "oneOf", Value::Array(a), Value::Array(b)) if a.len() == b.len() => a
            .iter()
            .zip(b)
            .any(|(a, b)| difference(a, b).is_some())
            .then(Vec::new),
        ("required", Value::Array(a), Value::Array(b)) => {
            (HashSet::<&Value>::from_iter(a) != HashSet::from_iter(b)).then(Vec::new)
        }
        _ => (a != b).then(Vec::new),
    })
}

fn first_difference<'a>(
    a: &'a Value,
    b: &'a Value,
    compare: impl Fn(&str, &'a Value, &'a Value) -> Option<Vec<&'a str>>,
) -> Option<Vec<&'a str>> {
    let (Value::Object(left), Value::Object(right)) = (a, b) else {
        return (a != b).then(Vec::new);
    };
    let only_right = right.keys().filter(|key| !left.contains_key(*key));
    left.keys().chain(only_right).find_map(|key| {
        let mut keys = compare(key, &a[key], &b[key])?;
        keys.insert(0, key);
        Some(keys)
    })
}

//! Changes to a kind as a whole.

use serde_json::Value;

use super::finding::{Finding, Level, listed, shown};
use super::versions;
use crate::source::Crd;

pub(super) fn compare(old: Option<&Crd>, new: Option<&Crd>) -> Vec<Finding> {
    let (old, new) = match (old, new) {
        (Some(old), Some(new)) => (old, new),
        (Some(old), None) => {
            let message = "the kind is gone, and its objects go with its CRD";
            return vec![Finding::of(
                old,
                "",
                Level::Breaking,
                "kind-removed",
                message,
            )];
        }
        (None, new) => {
            return Vec::from_iter(
                new.map(|new| Finding::of(new, "", Level::Safe, "kind-added", "the kind is new")),
            );
        }
    };
    let [before, after] = [old, new].map(Crd::definition);
    let mut findings = Vec::new();
    for (pointer, level, change, what, effect) in [
        (
            "/scope",
            Level::Breaking,
            "scope-changed",
            "the scope",
            "the server refuses this for a CRD that is installed",
        ),
        (
            "/names/plural",
            Level::Breaking,
            "plural-changed",
            "the plural",
            "this is another CRD, without the stored objects",
        ),
        (
            "/names/listKind",
            Level::Breaking,
            "list-kind-changed",
            "the kind of a list",
            "clients may refuse such a list",
        ),
        (
            "/names/singular",
            Level::Notice,
            "singular-changed",
            "the singular",
            "kubectl no longer knows the old one",
        ),
        (
            "/conversion/strategy",
            Level::Notice,
            "conversion-changed",
            "the conversion",
            "objects may read differently in another version",
        ),
    ] {
        let [from, to] = [&before, &after].map(|crd| {
            crd["spec"]
                .pointer(pointer)
                .cloned()
                .unwrap_or("None".into())
        });
        if from != to {
            let message = format!(
                "{what} goes from {} to {}; {effect}",
                shown(&from),
                shown(&to)
            );
            findings.push(Finding::of(new, "", level, change, message));
        }
    }
    for (key, change) in [
        ("shortNames", "short-name-removed"),
        ("categories", "category-removed"),
    ] {
        let [from, to] = [&before, &after].map(|crd| {
            crd["spec"]["names"][key]
                .as_array()
                .map_or(&[][..], Vec::as_slice)
        });
        let gone: Vec<&Value> = from.iter().filter(|name| !to.contains(name)).collect();
        if !gone.is_empty() {
            let message = format!(
                "kubectl no longer finds the kind by {}",
                listed(gone.into_iter().map(shown))
            );
            findings.push(Finding::of(new, "", Level::Notice, change, message));
        }
    }
    findings.extend(versions::compare(new, [&before, &after]));
    findings
}

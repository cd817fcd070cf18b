//! Whether a server would install the new CRD at all.

use std::collections::HashSet;

use crd2rs_runtime::validate::{BuiltInKind, Kubernetes, Request, Violation};
use crd2rs_schema::{CrdView, FieldPath, Segment};
use serde_json::Value;

use super::finding::{Finding, Level};
use crate::source::{Crd, Provenance};

/// A fault that the old CRD has too is no news, and may mean that the cluster is more lenient.
pub(super) fn compare(old: Option<&Crd>, new: &Crd, kubernetes: Kubernetes) -> Vec<Finding> {
    let (before, after) = (old.map(Crd::definition), new.definition());
    if new.provenance != Provenance::Crd || before.as_ref() == Some(&after) {
        return Vec::new();
    }
    let mut findings = Vec::new();
    let serves = |crd: &Value| CrdView::new(crd).served_versions().next().is_some();
    if !serves(&after) && before.as_ref().is_none_or(serves) {
        let message = "no version is served, so no object of the kind can be read or written";
        findings.push(Finding::of(
            new,
            "",
            Level::Notice,
            "no-version-served",
            message,
        ));
    }
    let faults = faults(&after, kubernetes);
    let known = before
        .filter(|_| !faults.is_empty())
        .map(|before| self::faults(&before, kubernetes));
    let known = HashSet::<_>::from_iter(known.into_iter().flatten());
    for (version, path, cause) in faults.into_iter().filter(|fault| !known.contains(fault)) {
        let message = format!("the new CRD cannot be installed: {cause}");
        let finding = Finding::of(new, &version, Level::Breaking, "crd-refused", message);
        findings.push(Finding {
            path,
            is_plain_text: true,
            ..finding
        });
    }
    findings
}

/// Each with its version, the field that it is about, and its cause.
fn faults(crd: &Value, kubernetes: Kubernetes) -> Vec<(String, String, String)> {
    let kind = BuiltInKind::find(
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        kubernetes,
    );
    let invalid = kind
        .ok()
        .flatten()
        .and_then(|kind| kind.answer(Request::new(crd.clone())).err());
    invalid
        .iter()
        .flat_map(|invalid| invalid.errors())
        .map(|error| located(error, CrdView::new(crd)))
        .collect()
}

/// Turns the path in the CRD into one in an object, and the keyword there.
fn located(error: &Violation, crd: CrdView) -> (String, String, String) {
    use crd2rs_runtime::validate::Step::{Index, Key};

    let [_, Key(versions), Index(index), _, _, in_schema @ ..] = error.path().steps() else {
        return (String::new(), String::new(), error.to_string());
    };
    let version = crd
        .versions()
        .nth(*index)
        .filter(|_| versions == "versions");
    let (mut path, mut rest) = (FieldPath::default(), in_schema);
    loop {
        let (step, after) = match rest {
            [Key(keyword), Key(name), after @ ..] if keyword == "properties" => {
                (Segment::Field(name.clone()), after)
            }
            [Key(keyword), after @ ..] if keyword == "items" && !after.is_empty() => {
                (Segment::Items, after)
            }
            [Key(keyword), after @ ..]
                if keyword == "additionalProperties" && !after.is_empty() =>
            {
                (Segment::Values, after)
            }
            _ => break,
        };
        path.push(step);
        rest = after;
    }
    let keywords = rest.iter().filter_map(|step| match step {
        Key(keyword) => Some(format!("{keyword}: ")),
        Index(_) => None,
    });
    let version = version
        .map(|version| version.name().to_owned())
        .unwrap_or_default();
    (
        version,
        path.to_string(),
        String::from_iter(keywords) + error.message(),
    )
}

//! Changes to a kind as a whole.

use crd2rs_schema::CrdView;

use super::finding::{Finding, Level, listed, shown};
use super::versions;
use crate::source::Crd;

/// A part of a CRD that is one word, and what a change of it does.
struct Setting {
    read: fn(CrdView<'_>) -> &str,
    level: Level,
    change: &'static str,
    what: &'static str,
    effect: &'static str,
}

const SETTINGS: [Setting; 5] = [
    Setting {
        read: |crd| {
            if crd.is_namespaced() {
                "Namespaced"
            } else {
                "Cluster"
            }
        },
        level: Level::Breaking,
        change: "scope-changed",
        what: "the scope",
        effect: "the server refuses this for a CRD that is installed",
    },
    Setting {
        read: |crd| crd.plural(),
        level: Level::Breaking,
        change: "plural-changed",
        what: "the plural",
        effect: "this is another CRD, without the stored objects",
    },
    Setting {
        read: |crd| crd.list_kind(),
        level: Level::Breaking,
        change: "list-kind-changed",
        what: "the kind of a list",
        effect: "clients may refuse such a list",
    },
    Setting {
        read: |crd| crd.singular(),
        level: Level::Notice,
        change: "singular-changed",
        what: "the singular",
        effect: "kubectl no longer knows the old one",
    },
    Setting {
        read: |crd| {
            if crd.has_conversion_webhook() {
                "Webhook"
            } else {
                "None"
            }
        },
        level: Level::Notice,
        change: "conversion-changed",
        what: "the conversion",
        effect: "objects may read differently in another version",
    },
];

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
    let definitions = [old, new].map(Crd::definition);
    let views = definitions.each_ref().map(CrdView::new);
    let mut findings = Vec::new();
    for Setting {
        read,
        level,
        change,
        what,
        effect,
    } in SETTINGS
    {
        let [from, to] = views.map(|crd| shown(&read(crd).into()));
        if from != to {
            let message = format!("{what} goes from {from} to {to}; {effect}");
            findings.push(Finding::of(new, "", level, change, message));
        }
    }
    for ([from, to], change) in [
        (views.map(CrdView::short_names), "short-name-removed"),
        (views.map(CrdView::categories), "category-removed"),
    ] {
        let gone = from.into_iter().filter(|name| !to.contains(name));
        let gone = Vec::from_iter(gone.map(|name| shown(&name.into())));
        if !gone.is_empty() {
            let message = format!("kubectl no longer finds the kind by {}", listed(gone));
            findings.push(Finding::of(new, "", Level::Notice, change, message));
        }
    }
    findings.extend(versions::compare(new, definitions.each_ref()));
    findings
}

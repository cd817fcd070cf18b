//! Documents from which a controller makes CRDs. Each is read as the CRDs that it would lead to.

mod crossplane;
mod draft;
mod gatekeeper;
mod parts;

use serde_json::Value;

use self::draft::Draft;
use super::crd::Crd;
use super::document::Document;
use crate::report::Report;
use crate::settings::Selection;

const KINDS: [(&str, &str); 2] = [crossplane::KIND, gatekeeper::KIND];

fn is(value: &Value, (group, kind): (&str, &str)) -> bool {
    let api_version = value["apiVersion"].as_str().unwrap_or_default();
    value["kind"] == kind && api_version.split('/').next() == Some(group)
}

pub(super) fn is_definition(value: &Value) -> bool {
    KINDS.iter().any(|kind| is(value, *kind))
}

/// Whether a text that cannot be parsed seems to hold an XRD or a ConstraintTemplate.
pub(super) fn is_named_in(text: &str) -> bool {
    KINDS
        .iter()
        .any(|(group, kind)| text.contains(&format!("{group}/")) && text.contains(kind))
}

pub(super) fn crds(mut document: Document, selection: &Selection, report: &mut Report) -> Vec<Crd> {
    let mut own = Report::from(std::mem::take(&mut document.oddities));
    let drafts = match is(&document.value, crossplane::KIND) {
        true => crossplane::drafts(&document, selection, &mut own),
        false => gatekeeper::drafts(&document, selection, &mut own),
    };
    let is_sound = own.errors.is_empty();
    report.absorb(own);
    let read = |draft: Draft| draft.read(&document.origin, report);
    drafts
        .into_iter()
        .filter(|_| is_sound)
        .filter_map(read)
        .collect()
}

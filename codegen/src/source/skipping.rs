//! Recognizes what lies beside the CRDs in a Helm chart or a Kustomize folder, and is no CRD.

use std::collections::HashSet;

use serde_json::Value;

use super::crd::{self, Crd};
use super::discover::File;
use super::document::Document;
use crate::report::Report;

pub(crate) const KUSTOMIZATIONS: [&str; 3] =
    ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// Whether nothing is lost if the text cannot be read.
pub(super) fn is_template_without_crd(text: &str) -> bool {
    let names_the_kind = |line: &str| line.contains("kind") && line.contains(crd::KIND);
    text.contains("{{") && !text.lines().any(names_the_kind)
}

/// A CRD that lacks a main part: a patch, or a mistake.
pub(super) struct Fragment {
    document: Document,
    is_under_kustomization: bool,
}

impl Fragment {
    pub fn is_one(value: &Value) -> bool {
        let lacks = |key| value["spec"][key].is_null();
        value["kind"] == crd::KIND
            && (lacks("group") || lacks("names") || (lacks("versions") && lacks("version")))
    }

    pub fn new(document: Document, file: Option<&File>) -> Self {
        let mut folders = file.into_iter().flat_map(File::searched_folders);
        let is_under_kustomization =
            folders.any(|folder| KUSTOMIZATIONS.iter().any(|name| folder.join(name).exists()));
        Self {
            document,
            is_under_kustomization,
        }
    }
}

/// Skips each fragment that is a patch, and reports what the others lack.
pub(super) fn settle(fragments: Vec<Fragment>, whole: &[Crd], report: &mut Report) {
    let names: HashSet<_> = whole.iter().map(Crd::name).collect();
    for fragment in fragments {
        let Document { value, origin, .. } = &fragment.document;
        let name = value["metadata"]["name"].as_str();
        let says_nothing_of_its_kind = ["group", "names"].map(|key| value["spec"][key].is_null());
        if name.is_some_and(|name| !name.is_empty() && names.contains(name))
            || (fragment.is_under_kustomization && says_nothing_of_its_kind == [true; 2])
        {
            report.warnings.push(origin.diagnostic(
                "this looks like a Kustomize patch, so it is skipped; to apply it, pass the output \
                 of `kubectl kustomize` instead",
            ));
        } else {
            Crd::read(fragment.document, report);
        }
    }
}

//! The kinds whose CRDs a filter has left out. Such a kind is no misspelling of another.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::manifests::Manifests;
use crate::report::Report;
use crate::settings::Exclusions;
use crate::source;

#[derive(Default)]
pub(crate) struct LeftOut {
    /// The inputs from which a glob may have taken files.
    filtered: Vec<PathBuf>,
    /// The copies of the sources that hold only part of what is published.
    partial: Vec<PathBuf>,
    /// By group and kind. With no kind, any kind of the group may be missing.
    kinds: OnceLock<HashSet<(String, Option<String>)>>,
}

impl LeftOut {
    pub fn new(mut filtered: Vec<PathBuf>, partial: Vec<PathBuf>) -> Self {
        // A pipe cannot be read again.
        filtered.retain(|input| input.is_dir() || input.is_file());
        Self {
            filtered,
            partial,
            kinds: OnceLock::new(),
        }
    }

    pub(super) fn may_have(&self, group: &str, kind: &str) -> bool {
        let kinds = self.kinds.get_or_init(|| {
            let whole = defined_in(&self.filtered)
                .into_iter()
                .map(|(group, kind)| (group, Some(kind)));
            whole
                .chain(
                    defined_in(&self.partial)
                        .into_iter()
                        .map(|(group, _)| (group, None)),
                )
                .collect()
        });
        [None, Some(kind.to_owned())]
            .into_iter()
            .any(|kind| kinds.contains(&(group.to_owned(), kind)))
    }
}

fn defined_in(inputs: &[PathBuf]) -> Vec<(String, String)> {
    let all = Manifests::find(inputs, &Exclusions::default());
    let crds = all
        .definitions()
        .flat_map(|document| source::defined_by(document, &mut Report::default()));
    crds.map(|crd| (crd.head().group().to_owned(), crd.kind().to_owned()))
        .collect()
}

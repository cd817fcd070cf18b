//! Changes to a kind's versions.

use std::collections::{BTreeMap, HashSet};

use crd2rs_schema::{CrdView, VersionView};
use serde_json::Value;

use super::finding::Level::{Breaking, Notice, Safe};
use super::finding::{Finding, Level, listed, quoted, shown};
use super::proof::Prover;
use super::schemas;
use crate::source::Crd;

fn by_name(crd: CrdView<'_>) -> BTreeMap<&str, VersionView<'_>> {
    crd.versions()
        .map(|version| (version.name(), version))
        .collect()
}

/// `crds` are the old and the new definition of `kind`.
pub(super) fn compare(kind: &Crd, crds: [&Value; 2]) -> Vec<Finding> {
    let views = crds.map(CrdView::new);
    let ([old, new], mut findings) = (views.map(by_name), Vec::new());
    let is_served = |version: &VersionView| version.is_served();
    for name in old
        .keys()
        .chain(new.keys().filter(|name| !old.contains_key(*name)))
    {
        let mut add = |level, change, message: &str| {
            findings.push(Finding::of(kind, name, level, change, message))
        };
        let (before, after) = (old.get(name).copied(), new.get(name).copied());
        if after.is_none() && before.is_some_and(VersionView::is_storage) {
            add(
                Breaking,
                "stored-version-removed",
                "objects are stored in this version, so the server refuses the new CRD",
            );
        } else if after.is_none() {
            add(
                Notice,
                "version-removed-from-crd",
                "the server refuses the new CRD while `status.storedVersions` lists this version; \
                 if it does, migrate the stored objects first",
            );
        }
        match (before.filter(is_served), after.filter(is_served)) {
            (None, None) => {}
            (None, Some(_)) => add(Safe, "version-added", "the version is new"),
            (Some(_), None) => add(
                Breaking,
                "version-removed",
                "the version is no longer served",
            ),
            (Some(before), Some(after)) => {
                settings(before, after, &mut add);
                let changes = schemas::compare(before.schema(), after.schema());
                let mut prover = None;
                for change in changes {
                    let prover =
                        prover.get_or_insert_with(|| Prover::new(crds, name, before.schema()));
                    let (level, example) = prover.judge(&change);
                    let (level, update) = match level {
                        Notice => prover.judge_update(&change),
                        _ => (level, None),
                    };
                    let finding = Finding::of(kind, name, level, change.name, change.message);
                    findings.push(Finding {
                        path: change.path.to_string(),
                        example,
                        update,
                        ..finding
                    });
                }
            }
        }
    }
    if let [Some(from), Some(to)] = views.map(|crd| crd.storage_version().map(VersionView::name))
        && from != to
    {
        let message = format!(
            "objects are now stored as {to}; those in {from} stay until they are written again"
        );
        findings.push(Finding::of(kind, to, Notice, "storage-changed", message));
    }
    let known = divergences(views[0]);
    for (key @ (name, side), paths) in divergences(views[1]) {
        let known = HashSet::<_>::from_iter(known.get(&key).into_iter().flatten());
        let paths = paths.iter().filter(|path| !known.contains(path));
        let paths = Vec::from_iter(paths.map(|path| quoted(path)));
        if !paths.is_empty() {
            let message = format!(
                "no webhook converts {side}, which lacks or narrows {}",
                listed(paths)
            );
            findings.push(Finding::of(kind, name, Notice, "versions-diverge", message));
        }
    }
    findings
}

/// For each served version and each way between it and the storage version, the fields that do not
/// arrive whole.
fn divergences(crd: CrdView<'_>) -> BTreeMap<(&str, &'static str), Vec<String>> {
    let Some(stored) = crd
        .storage_version()
        .filter(|_| !crd.has_conversion_webhook())
    else {
        return BTreeMap::new();
    };
    let others = crd
        .served_versions()
        .filter(|version| !version.is_storage());
    let narrowed = |from: VersionView, to: VersionView| {
        let changes = schemas::compare(from.schema(), to.schema()).into_iter();
        let mut paths = Vec::from_iter(
            changes
                .filter(|change| change.level == Breaking)
                .map(|change| change.path.to_string()),
        );
        paths.dedup();
        paths
    };
    let both_ways = |(name, entry)| {
        [
            ((name, "to the storage version"), narrowed(entry, stored)),
            (
                (name, "stored objects to this version"),
                narrowed(stored, entry),
            ),
        ]
    };
    others
        .map(|version| (version.name(), version))
        .flat_map(both_ways)
        .collect()
}

fn settings(
    before: VersionView,
    after: VersionView,
    add: &mut impl FnMut(Level, &'static str, &str),
) {
    match [before, after].map(VersionView::has_status_subresource) {
        [true, false] => add(
            Breaking,
            "status-subresource-removed",
            "a controller can no longer write to `/status`",
        ),
        [false, true] => add(
            Notice,
            "status-subresource-added",
            "the server now ignores `status` in a create or an update; write it to `/status`",
        ),
        _ => {}
    }
    match [before, after].map(VersionView::scale) {
        [Some(_), None] => add(
            Breaking,
            "scale-subresource-removed",
            "`kubectl scale` and autoscalers no longer work",
        ),
        [None, Some(_)] => add(
            Notice,
            "scale-subresource-added",
            "the replica counts must now be from 0 to 2147483647",
        ),
        [from, to] if from != to => add(
            Notice,
            "scale-subresource-changed",
            "scaling now uses other fields",
        ),
        _ => {}
    }
    let [from, to] = [before, after].map(VersionView::selectable_fields);
    for field in from.into_iter().filter(|field| !to.contains(field)) {
        let message = format!(
            "a field selector can no longer use {}",
            shown(&field.into())
        );
        add(Breaking, "selectable-field-removed", &message);
    }
    if after.is_deprecated() && !before.is_deprecated() {
        let warning = after
            .deprecation_warning()
            .map(|text| format!(": {}", quoted(text)));
        add(
            Notice,
            "version-deprecated",
            &format!("the version is deprecated{}", warning.unwrap_or_default()),
        );
    }
    if before.printer_columns() != after.printer_columns() {
        add(Safe, "columns-changed", "`kubectl get` shows other columns");
    }
}

//! Changes to a kind's versions.

use std::collections::{BTreeMap, HashSet};

use crd2rs_schema::Schema;
use serde_json::Value;

use super::finding::Level::{Breaking, Notice, Safe};
use super::finding::{Finding, Level, listed, quoted, shown};
use super::proof::Prover;
use super::schemas;
use crate::source::Crd;

fn by_name(crd: &Value) -> BTreeMap<&str, &Value> {
    let entries = crd["spec"]["versions"].as_array().into_iter().flatten();
    entries
        .map(|entry| (entry["name"].as_str().unwrap_or_default(), entry))
        .collect()
}

fn schema(entry: &Value) -> Schema<'_> {
    Schema::new(&entry["schema"]["openAPIV3Schema"])
}

fn storage(crd: &Value) -> Option<(&str, &Value)> {
    by_name(crd)
        .into_iter()
        .find(|(_, entry)| entry["storage"] == true)
}

/// `crds` are the old and the new definition of `kind`.
pub(super) fn compare(kind: &Crd, crds: [&Value; 2]) -> Vec<Finding> {
    let ([old, new], mut findings) = (crds.map(by_name), Vec::new());
    let is_served = |entry: &&&Value| entry["served"] == true;
    for name in old
        .keys()
        .chain(new.keys().filter(|name| !old.contains_key(*name)))
    {
        let mut add = |level, change, message: &str| {
            findings.push(Finding::of(kind, name, level, change, message))
        };
        let (before, after) = (old.get(name), new.get(name));
        if after.is_none() && before.is_some_and(|entry| entry["storage"] == true) {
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
                let changes = schemas::compare(schema(before), schema(after));
                let mut prover = None;
                for change in changes {
                    let prover =
                        prover.get_or_insert_with(|| Prover::new(crds, name, schema(before)));
                    let (level, example) = prover.judge(&change);
                    let finding = Finding::of(kind, name, level, change.name, change.message);
                    findings.push(Finding {
                        path: change.path.to_string(),
                        example,
                        ..finding
                    });
                }
            }
        }
    }
    if let [Some((from, _)), Some((to, _))] = crds.map(storage)
        && from != to
    {
        let message = format!(
            "objects are now stored as {to}; those in {from} stay until they are written again"
        );
        findings.push(Finding::of(kind, to, Notice, "storage-changed", message));
    }
    let known = divergences(crds[0]);
    for (key @ (name, side), paths) in divergences(crds[1]) {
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
fn divergences(crd: &Value) -> BTreeMap<(&str, &'static str), Vec<String>> {
    let Some((stored_name, stored)) =
        storage(crd).filter(|_| crd["spec"]["conversion"]["strategy"] != "Webhook")
    else {
        return BTreeMap::new();
    };
    let others = by_name(crd)
        .into_iter()
        .filter(|(name, entry)| *name != stored_name && entry["served"] == true);
    let narrowed = |from, to| {
        let changes = schemas::compare(schema(from), schema(to)).into_iter();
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
    others.flat_map(both_ways).collect()
}

fn settings(before: &Value, after: &Value, add: &mut impl FnMut(Level, &'static str, &str)) {
    let subresource = |name: &str| {
        [before, after]
            .map(|entry| Some(&entry["subresources"][name]).filter(|found| !found.is_null()))
    };
    match subresource("status") {
        [Some(_), None] => add(
            Breaking,
            "status-subresource-removed",
            "a controller can no longer write to `/status`",
        ),
        [None, Some(_)] => add(
            Notice,
            "status-subresource-added",
            "the server now ignores `status` in a create or an update; write it to `/status`",
        ),
        _ => {}
    }
    match subresource("scale") {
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
    let [from, to] = [before, after].map(|entry| {
        entry["selectableFields"]
            .as_array()
            .map_or(&[][..], Vec::as_slice)
    });
    for field in from.iter().filter(|field| !to.contains(field)) {
        let message = format!(
            "a field selector can no longer use {}",
            shown(&field["jsonPath"])
        );
        add(Breaking, "selectable-field-removed", &message);
    }
    if after["deprecated"] == true && before["deprecated"] != true {
        let warning = after["deprecationWarning"]
            .as_str()
            .map(|text| format!(": {}", quoted(text)));
        add(
            Notice,
            "version-deprecated",
            &format!("the version is deprecated{}", warning.unwrap_or_default()),
        );
    }
    if before["additionalPrinterColumns"] != after["additionalPrinterColumns"] {
        add(Safe, "columns-changed", "`kubectl get` shows other columns");
    }
}

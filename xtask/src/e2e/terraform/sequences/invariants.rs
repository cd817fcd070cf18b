//! What must hold after an apply, whether it succeeded, failed or was killed.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::config::{Config, IGNORED, Resource, leaves};
use super::world::Snapshot;

/// For each address in the state, the UID of the object that the test knows it to stand for.
pub type Owned = BTreeMap<String, String>;

pub struct Apply<'a> {
    pub before: &'a Snapshot,
    pub after: &'a Snapshot,
    /// What the state owned, and what this apply imports.
    pub owned: &'a Owned,
    /// The objects that a killed apply made, and that the state may not have.
    pub orphans: &'a BTreeSet<String>,
    /// The addresses that the plan deletes or replaces.
    pub doomed: &'a BTreeSet<String>,
    /// Those among them that are tainted.
    pub tainted: &'a BTreeSet<String>,
    pub config: &'a Config,
}

impl Apply<'_> {
    pub fn touched_only_its_own(&self) -> Result<()> {
        for (uid, (_, old)) in self.before {
            let address = self
                .owned
                .iter()
                .find(|(_, own)| *own == uid)
                .map(|(address, _)| address);
            let Some((_, new)) = self.after.get(uid) else {
                ensure!(
                    address.is_some_and(|address| self.doomed.contains(address)),
                    "no plan said that this would go: {old}"
                );
                let kept = address
                    .filter(|address| !self.tainted.contains(*address))
                    .and_then(|address| self.config.resources.get(address));
                let needs_new = |resource: &Resource| {
                    old["metadata"]["name"] != resource.name
                        || resource.spec["maxWatts"].as_u64() < old["spec"]["maxWatts"].as_u64()
                };
                ensure!(
                    kept.is_none_or(needs_new),
                    "an update would have done for {old}"
                );
                continue;
            };
            match address {
                Some(address) => self.left_other_fields(address, old, new)?,
                None => ensure!(
                    old == new || self.orphans.contains(uid),
                    "the state did not own {old}, which is now {new}"
                ),
            }
        }
        Ok(())
    }

    fn left_other_fields(&self, address: &str, old: &Value, new: &Value) -> Result<()> {
        let (configured, now) = (self.config.history.get(address), leaves(&new["spec"]));
        for (path, value) in leaves(&old["spec"]) {
            let may_change =
                path != IGNORED && configured.is_some_and(|paths| paths.contains(&path));
            ensure!(
                may_change || now.get(&path) == Some(&value),
                "{address} changed {path}, from {old} to {new}"
            );
        }
        Ok(())
    }

    /// For an apply that succeeded. `earlier` has each address's `spec` at the last one, where no other came between.
    pub fn came_true(&self, now_owned: &Owned, earlier: &BTreeMap<String, Value>) -> Result<()> {
        for (address, resource) in &self.config.resources {
            let uid = now_owned
                .get(address)
                .with_context(|| format!("{address} is not in the state"))?;
            let (_, live) = self
                .after
                .get(uid)
                .with_context(|| format!("{address} is not in the cluster"))?;
            let (wanted, found) = (leaves(&resource.spec), leaves(&live["spec"]));
            for (path, value) in wanted.iter().filter(|(path, _)| *path != IGNORED) {
                ensure!(
                    found.get(path) == Some(value),
                    "{address} lacks its {path}: {live}"
                );
            }
            for name in resource
                .spec
                .as_object()
                .into_iter()
                .flat_map(|fields| fields.keys())
            {
                ensure!(
                    name == IGNORED || live["spec"].get(name).is_some(),
                    "{address} lacks its {name}: {live}"
                );
            }
            let left = earlier
                .get(address)
                .filter(|_| self.owned.get(address) == Some(uid))
                .map(leaves);
            for path in left
                .iter()
                .flat_map(BTreeMap::keys)
                .filter(|path| !wanted.contains_key(*path))
            {
                ensure!(
                    !found.contains_key(path) || is_operator_s(live, path),
                    "{address} still has {path}: {live}"
                );
            }
        }
        Ok(())
    }
}

fn is_operator_s(live: &Value, path: &str) -> bool {
    let pointer = match path.split_once('.') {
        Some(("bulbs", name)) => format!(r#"/f:spec/f:bulbs/k:{{"name":"{name}"}}"#),
        _ => format!("/f:spec/f:{}", path.replace('.', "/f:")),
    };
    let mut entries = live["metadata"]["managedFields"]
        .as_array()
        .into_iter()
        .flatten();
    entries.any(|entry| {
        entry["manager"] == "operator" && entry["fieldsV1"].pointer(&pointer).is_some()
    })
}

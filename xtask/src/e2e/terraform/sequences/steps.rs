//! The steps of one sequence.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use fastrand::Rng;
use serde_json::Value;

use super::super::cli::Workspace;
use super::super::credentials;
use super::super::losses::both_contexts;
use super::config::{self, Config, NAMES, Resource};
use super::invariants::{Apply, Owned};
use super::world::{Snapshot, World};
use crate::cluster::Cluster;

const APPLIES: usize = 7;
const CONTEXTS: [&str; 2] = ["a", "b"];
pub const SUCCEEDED: &str = "succeeded";
const ELSEWHERE: &str = "is in another cluster";
const TAKEN: &str = "already exists";
const CONFLICT: &str = "conflict";
/// What a killed apply made cannot be updated to what is configured since.
const TAINTED: &str = "is tainted now";
/// The only reasons for which an apply may fail.
const REFUSALS: [&str; 4] = [ELSEWHERE, TAKEN, CONFLICT, TAINTED];

pub struct Sequence<'a> {
    rng: Rng,
    workspace: &'a Workspace,
    clusters: &'a [Cluster; 2],
    world: World<'a>,
    config: Config,
    /// The cluster that the provider reaches.
    current: usize,
    owned: Owned,
    orphans: BTreeSet<String>,
    applied: BTreeMap<String, Value>,
    addresses: usize,
    pub log: Vec<String>,
    pub outcomes: Vec<&'static str>,
}

impl<'a> Sequence<'a> {
    pub fn new(
        seed: u64,
        workspace: &'a Workspace,
        clusters: &'a [Cluster; 2],
        world: World<'a>,
    ) -> Result<Self> {
        workspace.write("terraform.tfstate", "")?;
        let (config, owned, orphans, applied, log, outcomes) = Default::default();
        Ok(Self {
            rng: Rng::with_seed(seed),
            workspace,
            clusters,
            world,
            config,
            current: 0,
            owned,
            orphans,
            applied,
            addresses: 0,
            log,
            outcomes,
        })
    }

    pub fn run(&mut self) -> Result<()> {
        self.config.force = self.rng.bool();
        if self.rng.bool() {
            for (context, cluster) in CONTEXTS.into_iter().zip(self.clusters) {
                self.config
                    .credentials
                    .insert(context, credentials::of(cluster)?);
            }
        }
        for round in 0..APPLIES {
            if self.config.resources.is_empty() {
                self.add();
            }
            for _ in 0..self.rng.u8(1..4) {
                match self.rng.u8(..13) {
                    0 => self.add(),
                    1..5 => self.edit(),
                    5..8 => self.change_by_another()?,
                    8 => self.recreate()?,
                    9 | 10 => self.import()?,
                    11 => self.taint()?,
                    _ => self.switch(),
                }
            }
            let is_killed = self.rng.u8(..6) == 0 && round + 1 < APPLIES;
            let outcome = self.apply(is_killed)?;
            self.log.push(format!("an apply: {outcome}"));
            self.outcomes.push(outcome);
            self.react_to(outcome)?;
        }
        Ok(())
    }

    /// Its name may be taken, by another resource too.
    fn add(&mut self) {
        let resource = Resource {
            name: self.any_name(),
            spec: config::spec(&mut self.rng),
            is_imported: false,
        };
        self.addresses += 1;
        self.log.push(format!(
            "r{} is {} with {}",
            self.addresses, resource.name, resource.spec
        ));
        self.config
            .resources
            .insert(format!("r{}", self.addresses), resource);
    }

    fn any_name(&mut self) -> &'static str {
        NAMES[self.rng.usize(..NAMES.len())]
    }

    fn edit(&mut self) {
        let (name, choice) = (self.any_name(), self.rng.u8(..10));
        let is_free = self
            .config
            .resources
            .values()
            .all(|resource| resource.name != name);
        let Some((address, resource)) = self.rng.choice(&mut self.config.resources) else {
            return;
        };
        match choice {
            0 => {
                let address = address.clone();
                self.log.push(format!("{address} is taken out"));
                return drop(self.config.resources.remove(&address));
            }
            1 if is_free && !resource.is_imported => resource.name = name,
            // A rule lets it only rise.
            2 | 3 => resource.spec["maxWatts"] = self.rng.u8(30..50).into(),
            _ => config::edit(&mut resource.spec, &mut self.rng),
        }
        self.log.push(format!(
            "{address} becomes {} with {}",
            resource.name, resource.spec
        ));
    }

    fn taint(&mut self) -> Result<()> {
        let Some(resource) = self.rng.choice(self.stored()?) else {
            return Ok(());
        };
        let address = ["type", "name"]
            .map(|part| resource[part].as_str().unwrap_or_default())
            .join(".");
        self.log.push(format!("{address} is tainted by hand"));
        self.workspace.run(&["taint", &address]).map(drop)
    }

    fn change_by_another(&mut self) -> Result<()> {
        let Some((cluster, lamp)) = self.rng.choice(by_place(self.world.snapshot()?)) else {
            return Ok(());
        };
        let (name, change) = (
            lamp["metadata"]["name"].as_str().unwrap_or_default(),
            config::foreign_change(&mut self.rng),
        );
        self.log.push(format!(
            "the operator patches {name} in cluster {cluster} with {change}"
        ));
        self.world.patch(cluster, name, &change)
    }

    /// Deletes a lamp by hand, makes one, or does both.
    fn recreate(&mut self) -> Result<()> {
        let (name, cluster) = (self.any_name(), self.rng.usize(..2));
        if self
            .config
            .resources
            .values()
            .any(|resource| resource.is_imported && resource.name == name)
        {
            return Ok(());
        }
        if uid_of(&self.world.snapshot()?, cluster, name).is_some() {
            self.log
                .push(format!("{name} is deleted by hand in cluster {cluster}"));
            self.world.delete(cluster, name)?;
        }
        if self.rng.u8(..4) > 0 {
            self.create_by_hand(cluster, name)
        } else {
            Ok(())
        }
    }

    fn create_by_hand(&mut self, cluster: usize, name: &str) -> Result<()> {
        let spec = config::spec(&mut self.rng);
        self.log.push(format!(
            "{name} is made by hand in cluster {cluster} with {spec}"
        ));
        self.world.create(cluster, name, &spec)
    }

    /// Imports a lamp that the state lacks into a new address, with some of its values.
    fn import(&mut self) -> Result<()> {
        let name = self.any_name();
        if self
            .config
            .resources
            .values()
            .any(|resource| resource.name == name)
        {
            return Ok(());
        }
        if uid_of(&self.world.snapshot()?, self.current, name).is_none() {
            self.create_by_hand(self.current, name)?;
        }
        self.import_as_new_resource(name)
    }

    fn import_as_new_resource(&mut self, name: &'static str) -> Result<()> {
        let snapshot = self.world.snapshot()?;
        let Some(uid) = uid_of(&snapshot, self.current, name)
            .filter(|uid| !self.owned.values().any(|own| own == uid))
        else {
            return Ok(());
        };
        let mut spec = config::spec(&mut self.rng);
        for (field, value) in spec
            .as_object_mut()
            .into_iter()
            .flatten()
            .filter(|(field, _)| *field != "bulbs")
        {
            let live = snapshot[&uid].1["spec"]
                .get(field)
                .filter(|_| self.rng.bool());
            live.into_iter().for_each(|live| *value = live.clone());
        }
        self.addresses += 1;
        self.log
            .push(format!("r{} imports {name} with {spec}", self.addresses));
        self.config.resources.insert(
            format!("r{}", self.addresses),
            Resource {
                name,
                spec,
                is_imported: true,
            },
        );
        Ok(())
    }

    /// By kubectl's context, or on purpose in the provider's block.
    fn switch(&mut self) {
        self.current = 1 - self.current;
        self.config.context = (self.config.context.is_some() || self.rng.u8(..3) == 0)
            .then(|| CONTEXTS[self.current]);
        self.config
            .resources
            .retain(|_, resource| !resource.is_imported);
        self.log.push(format!(
            "cluster {} is current, and the block names {:?}",
            self.current, self.config.context
        ));
    }

    /// Does what the error advises, so that the sequence gets on.
    fn react_to(&mut self, outcome: &str) -> Result<()> {
        match outcome {
            ELSEWHERE => self.switch(),
            CONFLICT => self.config.force = true,
            TAKEN => {
                let stuck =
                    Vec::from_iter(self.config.resources.extract_if(.., |address, resource| {
                        !resource.is_imported && !self.owned.contains_key(address)
                    }));
                for (address, Resource { name, .. }) in stuck {
                    self.log.push(format!("{address} is taken out"));
                    if self
                        .config
                        .resources
                        .values()
                        .all(|resource| resource.name != name)
                    {
                        self.import_as_new_resource(name)?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn apply(&mut self, is_killed: bool) -> Result<&'static str> {
        self.workspace.write(
            "kubeconfig",
            both_contexts(self.clusters.each_ref(), CONTEXTS[self.current])?,
        )?;
        self.workspace
            .write("main.tf.json", self.config.text(&self.world.namespace))?;
        let (before, mut owned) = (self.world.snapshot()?, self.owned.clone());
        for (address, resource) in self
            .config
            .resources
            .iter()
            .filter(|(_, resource)| resource.is_imported)
        {
            owned.extend(
                uid_of(&before, self.current, resource.name).map(|uid| (address.clone(), uid)),
            );
        }
        let tainted = self.tainted()?;
        let (doomed, errors) = self.run_cli(is_killed)?;
        let after = self.world.snapshot()?;
        let apply = Apply {
            before: &before,
            after: &after,
            owned: &owned,
            orphans: &self.orphans,
            doomed: &doomed,
            tainted: &tainted,
            config: &self.config,
        };
        apply.touched_only_its_own()?;

        let made = BTreeSet::from_iter(
            after
                .keys()
                .filter(|uid| !before.contains_key(*uid))
                .cloned(),
        );
        let now_owned = self.state()?;
        for (address, uid) in &now_owned {
            let is_earned =
                owned.get(address) == Some(uid) || made.contains(uid) || self.orphans.contains(uid);
            ensure!(
                is_earned,
                "{address} has taken an object that it neither made nor imported"
            );
        }
        ensure!(
            BTreeSet::from_iter(now_owned.values()).len() == now_owned.len(),
            "two resources have one object"
        );
        let reasons = Vec::from_iter(
            errors
                .iter()
                .map(|error| REFUSALS.into_iter().find(|reason| error.contains(reason))),
        );
        let outcome = match reasons[..] {
            _ if is_killed => "killed",
            [] => SUCCEEDED,
            [Some(reason), ..] if !reasons.contains(&None) => reason,
            _ => bail!("the apply failed: {errors:#?}"),
        };
        ensure!(
            outcome != ELSEWHERE || (now_owned == self.owned && before == after),
            "a refusal changed something"
        );
        if outcome == TAINTED {
            let is_orphan =
                |address| (now_owned.get(address)).is_some_and(|uid| self.orphans.contains(uid));
            ensure!(
                self.tainted()?.iter().any(is_orphan),
                "nothing that a killed apply made is tainted"
            );
        }
        if outcome == SUCCEEDED {
            apply.came_true(&now_owned, &self.applied)?;
            self.workspace.ensure_empty_plan()?;
        }
        let specs = self
            .config
            .resources
            .iter()
            .map(|(address, resource)| (address.clone(), resource.spec.clone()));
        self.applied = specs.filter(|_| outcome == SUCCEEDED).collect();
        self.orphans.extend(made.into_iter().filter(|_| is_killed));
        self.orphans
            .retain(|uid| !now_owned.values().any(|own| own == uid));
        self.config
            .resources
            .iter_mut()
            .for_each(|(address, resource)| {
                resource.is_imported &= !now_owned.contains_key(address)
            });
        self.owned = now_owned;
        Ok(outcome)
    }

    /// Gives the addresses that the plan deletes, and the errors. A kill comes shortly after a change has started.
    fn run_cli(&mut self, is_killed: bool) -> Result<(BTreeSet<String>, Vec<String>)> {
        let mut cli = self
            .workspace
            .command(&["apply", "-auto-approve", "-json"])
            .stdout(Stdio::piped())
            .spawn()?;
        let (mut doomed, mut errors, delay) = (BTreeSet::new(), Vec::new(), self.rng.u64(..150));
        for line in BufReader::new(cli.stdout.take().context("there is no output")?).lines() {
            let Ok(event) = line?.parse::<Value>() else {
                continue;
            };
            if event["type"] == "planned_change"
                && matches!(
                    event["change"]["action"].as_str(),
                    Some("delete" | "replace")
                )
            {
                doomed.extend(
                    event["change"]["resource"]["resource_name"]
                        .as_str()
                        .map(str::to_owned),
                );
            } else if event["diagnostic"]["severity"] == "error" {
                errors.push(format!(
                    "{}: {}",
                    event["diagnostic"]["summary"], event["diagnostic"]["detail"]
                ));
            } else if is_killed && event["type"] == "apply_start" {
                sleep(Duration::from_millis(delay));
                cli.kill()?;
                // The provider outlives the CLI for a moment.
                sleep(Duration::from_millis(500));
                break;
            }
        }
        ensure!(
            cli.wait()?.success() == errors.is_empty() || is_killed,
            "the CLI failed with no error"
        );
        Ok((doomed, errors))
    }

    /// The state's resources. A kill may leave the file empty.
    fn stored(&self) -> Result<Vec<Value>> {
        let text = fs_err::read_to_string(self.workspace.path("terraform.tfstate"))?;
        let state: Value = text.parse().unwrap_or_default();
        Ok(state["resources"].as_array().cloned().unwrap_or_default())
    }

    fn tainted(&self) -> Result<BTreeSet<String>> {
        let stored = self.stored()?;
        let tainted = stored
            .iter()
            .filter(|resource| resource["instances"][0]["status"] == "tainted");
        Ok(tainted
            .filter_map(|resource| Some(resource["name"].as_str()?.to_owned()))
            .collect())
    }

    /// The UID that the provider has recorded for each address.
    fn state(&self) -> Result<Owned> {
        let entry = |resource: &Value| {
            let private = BASE64_STANDARD
                .decode(resource["instances"][0]["private"].as_str()?)
                .ok()?;
            let private: Value = serde_json::from_slice(&private).ok()?;
            Some((
                resource["name"].as_str()?.to_owned(),
                private["uid"].as_str()?.to_owned(),
            ))
        };
        Ok(self.stored()?.iter().filter_map(entry).collect())
    }
}

fn uid_of(snapshot: &Snapshot, cluster: usize, name: &str) -> Option<String> {
    let found = snapshot
        .iter()
        .find(|(_, (own, lamp))| *own == cluster && lamp["metadata"]["name"] == name);
    found.map(|(uid, _)| uid.clone())
}

/// In an order that does not depend on the UIDs, so that a seed repeats.
fn by_place(snapshot: Snapshot) -> Vec<(usize, Value)> {
    let mut lamps = Vec::from_iter(snapshot.into_values());
    lamps.sort_by_key(|(cluster, lamp)| (*cluster, lamp["metadata"]["name"].to_string()));
    lamps
}

//! Shows on a corpus that `extract` gives a manager's patch back, and that applying it changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use crd2rs_schema::{ListType, Schema, keyword};
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::cluster::Cluster;
use crate::corpus;
use crate::project::{KindId, Project};
use crate::scratch::Consumer;

const SEED: u64 = 7;
const EXAMPLES_PER_KIND: usize = 3;
const MANAGERS: [&str; 2] = ["first", "second"];

pub fn run(projects: &[Project]) -> Result<()> {
    let (cluster, mut rng) = (Cluster::start()?, Rng::with_seed(SEED));
    let (mut kinds, mut objects) = (BTreeSet::new(), 0);
    corpus::with_patches(projects, |project, consumer| {
        let rounds = rounds(project)?;
        let used = BTreeSet::from_iter(rounds.iter().flatten().map(KindId::of));
        install(&cluster, project, &used).with_context(|| project.name.clone())?;
        for round in rounds {
            check(&cluster, project, consumer, &round, &mut rng)
                .with_context(|| project.name.clone())?;
            objects += round.len();
        }
        kinds.extend(used);
        Ok(())
    })?;
    ensure!(objects > 0, "no project has an accepted example");
    println!(
        "extracting and applying again changed none of {objects} objects of {} kinds",
        kinds.len()
    );
    Ok(())
}

/// Some accepted examples of each kind. No two in a round have one name, which a CRD may prescribe.
fn rounds(project: &Project) -> Result<Vec<Vec<Value>>> {
    let (mut rounds, mut of_kind, mut of_name) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    let verdicts = project.verdicts()?.into_iter();
    for verdict in verdicts.filter(|verdict| verdict.accepted && !verdict.is_edited) {
        let mut object = verdict.object;
        let taken = of_kind.entry(KindId::of(&object)).or_insert(0);
        *taken += 1;
        if *taken > EXAMPLES_PER_KIND {
            continue;
        }
        let name = object["metadata"]["name"]
            .as_str()
            .unwrap_or("example")
            .to_owned();
        object["metadata"] = json!({"name": name});
        let round = of_name
            .entry((object["kind"].to_string(), name))
            .or_insert(0);
        rounds.resize(rounds.len().max(*round + 1), Vec::new());
        rounds[*round].push(object);
        *round += 1;
    }
    Ok(rounds)
}

fn install(cluster: &Cluster, project: &Project, kinds: &BTreeSet<KindId>) -> Result<()> {
    let mut crds = project.definitions()?;
    crds.retain(|(_, served)| served.iter().any(|kind| kinds.contains(kind)));
    let without_webhook = |(mut crd, _): (Value, _)| {
        crd["spec"]["conversion"] = json!({"strategy": "None"});
        crd
    };
    let crds = Vec::from_iter(crds.into_iter().map(without_webhook));
    if !crds.is_empty() {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": crds});
        cluster.kubectl(
            &["apply", "--server-side", "--validate=false", "--filename=-"],
            &list.to_string(),
        )?;
        cluster.wait_for_crds()?;
    }
    Ok(())
}

fn check(
    cluster: &Cluster,
    project: &Project,
    consumer: &Consumer,
    examples: &[Value],
    rng: &mut Rng,
) -> Result<()> {
    let ask = |question, objects: &[Value]| -> Result<Vec<Value>> {
        let answers = consumer
            .answers(question, &Vec::from_iter(objects))?
            .into_iter();
        answers
            .map(|answer| Ok(answer.map_err(anyhow::Error::msg)?.parse()?))
            .collect()
    };
    let apply = |manager: &str, patches: &[Value]| {
        let (live, said) = cluster.send(
            &[
                "apply",
                "--server-side",
                "--validate=false",
                "--field-manager",
                manager,
            ],
            patches,
        )?;
        ensure!(
            live.len() == patches.len(),
            "{manager} could not apply:\n{said}"
        );
        Ok(live)
    };
    let (schemas, wholes) = (project.schemas()?, ask("patch", examples)?);
    let mut parts = Vec::new();
    // From the stored objects, since an atomic value without its defaults would conflict.
    for whole in &ask("patch", &apply(MANAGERS[0], &wholes)?)? {
        let schema = Schema::new(&schemas[&KindId::of(whole)]);
        let spec = schema
            .property("spec")
            .and_then(|schema| part(whole.get("spec")?, schema, &[], rng));
        let metadata = json!({"name": whole["metadata"]["name"], "labels": {"second": "yes"}});
        let mut patch =
            json!({"apiVersion": whole["apiVersion"], "kind": whole["kind"], "metadata": metadata});
        if let Some(spec) = spec {
            patch["spec"] = spec;
        }
        parts.push(patch);
    }
    let live = apply(MANAGERS[1], &parts)?;
    let extracted = ask("extract", &live)?;

    for (sent, both) in parts.iter_mut().zip(&extracted) {
        if let Some(namespace) = both[1]["metadata"].get("namespace") {
            sent["metadata"]["namespace"] = namespace.clone();
        }
        ensure!(
            *sent == both[1],
            "applied\n{sent}\nbut extracted\n{}",
            both[1]
        );
    }
    for (index, manager) in MANAGERS.into_iter().enumerate() {
        let patches = Vec::from_iter(extracted.iter().map(|both| both[index].clone()));
        for (before, after) in live.iter().zip(apply(manager, &patches)?) {
            ensure!(
                *before == after,
                "{manager}'s extracted patch changed\n{before}\ninto\n{after}"
            );
        }
    }
    let list = json!({"apiVersion": "v1", "kind": "List", "items": live});
    cluster
        .kubectl(
            &["delete", "--wait=false", "--filename=-"],
            &list.to_string(),
        )
        .map(drop)
}

/// A random part of a value, which a second manager can apply without a conflict. An item of a map
/// list keeps its `keys`. It is `None` if it would be empty, since nobody owns an empty list.
fn part(value: &Value, schema: Schema, keys: &[String], rng: &mut Rng) -> Option<Value> {
    match (value, schema.list_type()) {
        (Value::Null, _) => None,
        (Value::Object(fields), _) if schema.value()[keyword::MAP_TYPE] != "atomic" => {
            let field = |(name, value): (&String, &Value)| {
                let taken = match keys.contains(name) {
                    true => value.clone(),
                    false => part(
                        value,
                        schema.child(name).filter(|_| rng.u8(0..3) > 0)?,
                        &[],
                        rng,
                    )?,
                };
                Some((name.clone(), taken))
            };
            let fields = Map::from_iter(fields.iter().filter_map(field));
            (!fields.is_empty()).then(|| fields.into())
        }
        (Value::Array(items), list_type @ (ListType::Map(_) | ListType::Set)) => {
            let item = |item: &Value| match &list_type {
                _ if rng.u8(0..3) == 0 => None,
                ListType::Map(keys) => part(item, schema.items()?, keys, rng),
                _ => Some(item.clone()),
            };
            let items = Vec::from_iter(items.iter().filter_map(item));
            (!items.is_empty()).then(|| items.into())
        }
        _ => Some(value.clone()),
    }
}

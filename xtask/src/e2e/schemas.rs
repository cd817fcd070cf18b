//! Puts each kind's spec into a CRD that kube derives, and compares that CRD's verdicts with the
//! recorded ones.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use crd2rs::Generator;
use crd2rs_runtime::validate::{Step, Validator};
use crd2rs_schema::{Form, Schema};
use serde_json::{Value, json};

use crate::cluster::Cluster;
use crate::corpus;
use crate::project::{KindId, Project, Verdict};
use crate::scratch::{Consumer, Purpose, RootType, Scratch, ScratchCrate, Target};

const GROUP: &str = "wrapped.example.com";
/// The share of the recorded refusals that must be repeated. `docs/types.md` says why not all are.
const REFUSALS_REPEATED: f64 = 0.99;

#[derive(Default)]
struct Tally {
    kinds: usize,
    accepted: usize,
    refused: usize,
    /// Recorded refusals that the derived CRD lets through.
    missed: usize,
    failures: Vec<String>,
}

pub fn run(projects: &[Project]) -> Result<()> {
    let scratch = Scratch::open("schemas", Target::DEFAULT)?;
    let written: Vec<_> = projects
        .iter()
        .map(|project| write(project, &scratch))
        .collect::<Result<_>>()?;
    corpus::build(
        &scratch,
        &Vec::from_iter(written.iter().map(|(library, ..)| library)),
    )?;
    let (cluster, mut tally) = (Cluster::start()?, Tally::default());
    for (project, (_, consumer, kinds)) in projects.iter().zip(&written) {
        check(&cluster, project, consumer, kinds, &mut tally)
            .with_context(|| project.name.clone())?;
    }
    let Tally {
        kinds,
        accepted,
        refused,
        missed,
        failures,
    } = tally;
    println!(
        "{kinds} CRDs; {accepted} recorded acceptances, and {refused} refusals of which {missed} are not repeated"
    );
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    ensure!(
        (refused - missed) as f64 >= REFUSALS_REPEATED * refused as f64,
        "too few refusals are repeated"
    );
    Ok(())
}

/// It comes with the kinds that have a spec.
fn write(project: &Project, scratch: &Scratch) -> Result<(ScratchCrate, Consumer, Vec<KindId>)> {
    let library = scratch.place(&project.name);
    let generator = Generator::new()
        .input(project.crds())
        .derive("schemars::JsonSchema");
    let generated = generator
        .out(&library.library_dir)
        .crate_name(&library.library_package)
        .generate()?;
    generated.write()?;
    let (schemas, mut roots) = (project.schemas()?, RootType::all(&generated));
    roots.retain(|root| {
        match Schema::new(&schemas[&root.kind])
            .property("spec")
            .map(Schema::form)
        {
            Some(Form::Any) => {
                println!("left out: the spec of {} is a serde_json::Value", root.kind);
                false
            }
            form => form.is_some(),
        }
    });
    let consumer = Consumer::write(scratch, &library, &roots, Purpose::Schemas)?;
    Ok((
        library,
        consumer,
        roots.into_iter().map(|root| root.kind).collect(),
    ))
}

fn check(
    cluster: &Cluster,
    project: &Project,
    consumer: &Consumer,
    kinds: &[KindId],
    tally: &mut Tally,
) -> Result<()> {
    let headers = Vec::from_iter(
        kinds
            .iter()
            .map(|kind| json!({"apiVersion": kind.api_version, "kind": kind.kind})),
    );
    let (mut crds, mut wrappers) = (Vec::new(), BTreeMap::new());
    for (kind, answer) in kinds
        .iter()
        .zip(consumer.answers("crd", &Vec::from_iter(&headers))?)
    {
        let mut crd: Value = answer
            .map_err(anyhow::Error::msg)
            .with_context(|| kind.to_string())?
            .parse()?;
        tally.kinds += 1;
        let (name, plural) = (
            format!("Wrapper{}", tally.kinds),
            format!("wrappers{}", tally.kinds),
        );
        crd["metadata"] = json!({"name": format!("{plural}.{GROUP}")});
        crd["spec"]["names"] = json!({"kind": name, "plural": plural});
        crds.push(crd);
        wrappers.insert(kind, name);
    }
    if crds.is_empty() {
        return Ok(());
    }
    let (installed, said) = cluster.send(&["create", "--validate=false"], &crds)?;
    if installed.len() < crds.len() {
        tally.failures.push(format!(
            "{}: the server refuses a CRD of {wrappers:?}:\n{said:.3000}",
            project.name
        ));
        return Ok(());
    }
    cluster.wait_for_crds()?;

    let verdicts = of_the_spec(project, kinds)?;
    let wrap = |(index, verdict): (usize, &Verdict)| {
        json!({
            "apiVersion": format!("{GROUP}/v1"),
            "kind": wrappers[&KindId::of(&verdict.object)],
            "metadata": {"name": index.to_string()},
            "spec": {"spec": verdict.object["spec"]},
        })
    };
    let objects = Vec::from_iter(verdicts.iter().enumerate().map(wrap));
    let (taken, said) = cluster.send(
        &["create", "--dry-run=server", "--validate=strict"],
        &objects,
    )?;
    cluster.kubectl(&["delete", "crd", "--all", "--wait=false"], "")?;
    let taken = BTreeSet::from_iter(
        taken
            .iter()
            .filter_map(|object| object["metadata"]["name"].as_str()),
    );
    for (index, verdict) in verdicts.iter().enumerate() {
        let label = format!("{}: {}", project.name, verdict.label);
        *(if verdict.accepted {
            &mut tally.accepted
        } else {
            &mut tally.refused
        }) += 1;
        match (verdict.accepted, taken.contains(&*index.to_string())) {
            (true, false) => {
                let own = said
                    .lines()
                    .find(|line| line.contains(&format!("\"{index}\"")));
                tally.failures.push(format!(
                    "{label}: wrongly refused: {:.300}",
                    own.unwrap_or(&said)
                ));
            }
            (false, true) => {
                println!("not refused: {label}");
                tally.missed += 1;
            }
            _ => {}
        }
    }
    Ok(())
}

/// The verdicts that the spec alone decides: acceptances, and refusals with a cause inside it.
fn of_the_spec(project: &Project, kinds: &[KindId]) -> Result<Vec<Verdict>> {
    let mut validators = BTreeMap::new();
    for (crd, served) in project.definitions()? {
        for kind in served.into_iter().filter(|kind| kinds.contains(kind)) {
            let (_, version) = kind.api_version.split_once('/').context("no group")?;
            let validator = Validator::new(&crd, version)?;
            validators.insert(kind, validator);
        }
    }
    let mut verdicts = project.verdicts()?;
    verdicts.retain(|verdict| {
        let validator = validators.get(&KindId::of(&verdict.object));
        let Some(validator) = validator.filter(|_| !verdict.object["spec"].is_null()) else {
            return false;
        };
        let is_in_spec =
            |path: &[Step]| matches!(path.first(), Some(Step::Key(key)) if key == "spec");
        verdict.accepted
            || (validator.validate(&verdict.object).err()).is_some_and(|invalid| {
                invalid
                    .errors()
                    .iter()
                    .any(|error| is_in_spec(error.path().steps()))
            })
    });
    Ok(verdicts)
}

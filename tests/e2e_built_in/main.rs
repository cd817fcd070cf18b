//! The checks of built-in kinds, beside a real API server of any known version.
//! Run with `cargo xtask e2e validate`, or on more objects with `cargo xtask release built-in`.

#[path = "../cluster/mod.rs"]
#[expect(dead_code, reason = "no CRD is installed")]
mod cluster;
mod edits;
mod server;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::{env, fs};

use anyhow::{Error, Result, ensure};
use crd2rs_runtime::validate::{BuiltInKind, Kubernetes, Request};
use fastrand::Rng;
use serde_json::{Value, json};

use self::server::Server;

const SAMPLES: &str = include_str!("samples.yaml");
const EDITS_OF_A_SAMPLE: usize = 60;
const EDITS_OF_ANOTHER: usize = 12;
/// The share of the refusals that edits cause which must be found.
const CAUGHT: f64 = 0.9;

#[derive(Default)]
struct Comparison {
    kubernetes: Kubernetes,
    objects: usize,
    wrongly_refused: Vec<String>,
    /// For each sort of edit, the refusals that were found and that there were.
    refusals: BTreeMap<&'static str, [usize; 2]>,
    /// A line of JSON for each object, with both answers.
    record: String,
}

impl Comparison {
    /// Whether the server accepts it.
    async fn add(
        &mut self,
        server: &Server,
        object: &Value,
        edit: Option<&edits::Edit>,
    ) -> Result<bool> {
        let Some(mut theirs) = server.verdict(object).await? else {
            return Ok(false);
        };
        let [api_version, kind] =
            ["apiVersion", "kind"].map(|key| object[key].as_str().unwrap_or_default());
        let found = BuiltInKind::find(api_version, kind, self.kubernetes);
        let ours = found.map_err(|cause| cause.to_string()).and_then(|kind| {
            let answer = kind
                .ok_or("it is unknown")?
                .answer(Request::new(object.clone()));
            answer.map(drop).map_err(|invalid| invalid.to_string())
        });
        // A dry run leaves out a few checks, such as the range of a node port.
        if theirs.is_ok() && ours.is_err() {
            theirs = server.create(object).await?.unwrap_or(theirs);
        }
        self.objects += 1;
        let change = edit.map(|edit| format!("{} at {}", edit.change, edit.place));
        match (&theirs, &ours, edit) {
            (Ok(()), Err(cause), _) => self
                .wrongly_refused
                .push(format!("{kind} with {change:?}: {cause}")),
            (Err(_), _, Some(edit)) => {
                let [found, all] = self.refusals.entry(edit.change).or_default();
                (*found, *all) = (*found + usize::from(ours.is_err()), *all + 1);
            }
            _ => {}
        }
        let line = json!({"edit": change, "server": theirs.as_ref().err(), "crd2rs": ours.err(), "object": object});
        writeln!(self.record, "{line}")?;
        Ok(theirs.is_ok())
    }
}

fn other_objects() -> Result<Vec<Value>> {
    let text = env::var_os("CRD2RS_E2E_OBJECTS")
        .map(fs::read_to_string)
        .transpose()?;
    Ok(text
        .unwrap_or_default()
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?)
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn nothing_is_wrongly_refused_and_most_slips_are_caught() -> Result<()> {
    let client = cluster::connect().await?;
    let kubernetes = client
        .apiserver_version()
        .await?
        .git_version
        .parse()
        .map_err(Error::msg)?;
    let (server, mut rng) = (Server::new(client).await?, Rng::with_seed(1));
    let mut comparison = Comparison {
        kubernetes,
        ..Comparison::default()
    };

    let options = serde_saphyr::options! { budget: None };
    let samples: Vec<Value> = serde_saphyr::from_str_multiple_with_options(SAMPLES, options)?;
    let samples = samples
        .into_iter()
        .map(|sample| (sample, EDITS_OF_A_SAMPLE));
    for (mut object, count) in samples.chain(
        other_objects()?
            .into_iter()
            .map(|other| (other, EDITS_OF_ANOTHER)),
    ) {
        // The server has no other namespace.
        object
            .get_mut("metadata")
            .and_then(Value::as_object_mut)
            .map(|metadata| metadata.remove("namespace"));
        if !comparison.add(&server, &object, None).await? {
            ensure!(
                count == EDITS_OF_ANOTHER,
                "a sample is refused: {:?}",
                server.verdict(&object).await?
            );
            continue;
        }
        for edit in Vec::from_iter((0..count).filter_map(|_| edits::random(&object, &mut rng))) {
            comparison.add(&server, &edit.object, Some(&edit)).await?;
        }
    }

    let Comparison {
        objects,
        wrongly_refused,
        refusals,
        record,
        ..
    } = comparison;
    fs::write(
        concat!(env!("CARGO_TARGET_TMPDIR"), "/built-in.jsonl"),
        record,
    )?;
    for (change, [found, all]) in &refusals {
        println!("{change}: {found} of {all}");
    }
    let [found, all] = [0, 1].map(|column| {
        refusals
            .values()
            .map(|counts| counts[column])
            .sum::<usize>()
    });
    let wrong = wrongly_refused.len();
    println!(
        "Kubernetes {kubernetes}: {objects} objects, {wrong} wrongly refused, {found} of {all} refusals of edits caught"
    );
    ensure!(wrong == 0, "{}", wrongly_refused.join("\n"));
    ensure!(
        found as f64 / all as f64 >= CAUGHT,
        "too few refusals were caught"
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn a_refusal_is_right_when_only_a_dry_run_passes() -> Result<()> {
    let server = Server::new(cluster::connect().await?).await?;
    let service = json!({
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": {"name": "out-of-range"},
        "spec": {"type": "NodePort", "ports": [{"port": 80, "nodePort": -1}]},
    });
    let refusal = server.create(&service).await?.and_then(Result::err);
    assert!(refusal.is_some_and(|cause| cause.contains("spec.ports[0].nodePort")));

    let mut comparison = Comparison::default();
    assert!(!comparison.add(&server, &service, None).await?);
    assert_eq!(comparison.wrongly_refused, [""; 0]);
    assert!(comparison.record.contains("must be from 0 to 65535"));
    Ok(())
}

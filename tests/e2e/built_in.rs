//! The checks of built-in kinds, beside a real API server of any known version.
//! Run with `cargo xtask e2e validate`, or on more objects with `cargo xtask release built-in`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use anyhow::{Result, ensure};
use crd2rs_runtime::validate::{BuiltInKind, Kubernetes, Request};
use fastrand::Rng;
use random_crds::slips;
use serde_json::{Value, json};

use crate::answers::built_in as recorded;
use crate::server::Server;
use crate::{cluster, inputs};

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
    /// The sample that is being edited, with its number.
    sample: Option<(usize, Value)>,
    /// The lines that `cargo test` replays.
    replay: BTreeSet<String>,
}

impl Comparison {
    /// Whether the server accepts it.
    async fn add(
        &mut self,
        server: &Server,
        object: &Value,
        edit: Option<&slips::Edit>,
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
        if let Some((number, sample)) = &self.sample {
            let verdict = match (&theirs, &ours) {
                (Ok(()), _) => recorded::ACCEPTED,
                (Err(_), Err(_)) => recorded::REFUSED,
                (Err(_), Ok(())) => recorded::MISSED,
            };
            self.replay
                .insert(recorded::line(verdict, *number, sample, object));
        }
        let line = json!({"edit": change, "server": theirs.as_ref().err(), "crd2rs": ours.err(), "object": object});
        writeln!(self.record, "{line}")?;
        Ok(theirs.is_ok())
    }
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn nothing_is_wrongly_refused_and_most_slips_are_caught() -> Result<()> {
    let (server, mut rng) = (
        Server::new(cluster::connect().await?).await?,
        Rng::with_seed(1),
    );
    let kubernetes = server.kubernetes;
    let mut comparison = Comparison {
        kubernetes,
        ..Comparison::default()
    };

    let samples = recorded::samples()
        .into_iter()
        .map(|sample| (sample, EDITS_OF_A_SAMPLE));
    let others = inputs::lines::<Value>("CRD2RS_E2E_OBJECTS")?
        .into_iter()
        .map(|other| (other, EDITS_OF_ANOTHER));
    for (number, (mut object, count)) in samples.chain(others).enumerate() {
        comparison.sample = (count == EDITS_OF_A_SAMPLE).then(|| (number, object.clone()));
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
        for edit in Vec::from_iter((0..count).filter_map(|_| slips::random(&object, &mut rng))) {
            comparison.add(&server, &edit.object, Some(&edit)).await?;
        }
    }

    let Comparison {
        objects,
        wrongly_refused,
        refusals,
        record,
        replay,
        ..
    } = comparison;
    fs::write(
        concat!(env!("CARGO_TARGET_TMPDIR"), "/built-in.jsonl"),
        record,
    )?;
    if let Some(folder) = env::var_os("CRD2RS_E2E_RECORD") {
        fs::write(
            Path::new(&folder).join(format!("{kubernetes}.jsonl")),
            String::from_iter(replay),
        )?;
    }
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

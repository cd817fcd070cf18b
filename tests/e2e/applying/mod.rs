//! The warnings about server-side apply, beside a real server's applies.
//! Run with `cargo xtask e2e validate`, or on more objects with `cargo xtask release apply`.

mod list_keys;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use crd2rs_runtime::validate::{BuiltInKind, Invalid, Reason, Request, Validator, Warnings};
use crd2rs_schema::CrdView;
use fastrand::Rng;
use futures::{StreamExt, TryStreamExt, stream};
use random_crds::slips;
use serde_json::{Value, json};

use crate::answers::built_in as recorded;
use crate::cluster::{connect, install_in, uninstall};
use crate::inputs;
use crate::server::Server;
use crate::subject::Subject;

const EDITS_OF_A_SAMPLE: usize = 30;
const EDITS_OF_ANOTHER: usize = 6;
const CAUGHT: f64 = 0.99;

const ONLY_AN_APPLY: &str = "refused only by an apply";
const CUSTOM: &str = "custom resources that a create refuses too";
/// The manual lists the checks of built-in kinds that are left out, and `built_in` has the bar for them.
const BUILT_IN: &str = "built-in objects that a create refuses too";

#[derive(Default)]
struct Comparison {
    objects: usize,
    wrong: Vec<String>,
    missed: Vec<String>,
    /// For each sort of refusal, how many were found and how many there were.
    refusals: BTreeMap<&'static str, [usize; 2]>,
}

impl Comparison {
    /// Compares the object, and this many edits of each sort if the server takes it.
    async fn add_with_edits(
        &mut self,
        server: &Server,
        sort: &'static str,
        answer: impl Fn(Request) -> Result<Warnings, Invalid>,
        (mut object, edits): (Value, usize),
        rng: &mut Rng,
    ) -> Result<()> {
        // The server has no other namespace.
        if let Some(metadata) = object["metadata"].as_object_mut() {
            metadata.remove("namespace");
        }
        if self.add(server, sort, &answer, &object, "no edit").await? {
            for slip in [slips::random, slips::for_an_apply] {
                for edit in Vec::from_iter((0..edits).filter_map(|_| slip(&object, rng))) {
                    let change = format!("{} at {}", edit.change, edit.place);
                    self.add(server, sort, &answer, &edit.object, &change)
                        .await?;
                }
            }
        }
        Ok(())
    }

    /// Whether the server takes it as a create.
    async fn add(
        &mut self,
        server: &Server,
        sort: &'static str,
        answer: impl Fn(Request) -> Result<Warnings, Invalid>,
        object: &Value,
        change: &str,
    ) -> Result<bool> {
        let (Some(create), Some(apply)) =
            (server.verdict(object).await?, server.apply(object).await?)
        else {
            return Ok(false);
        };
        self.objects += 1;
        let case = format!(
            "{} {} with {change}",
            object["kind"], object["metadata"]["name"]
        );
        let request = Request::new(object.clone());
        let (plain, ours) = (answer(request.clone()), answer(request.for_apply()));
        if plain.is_ok() != ours.is_ok() {
            self.wrong.push(format!("{case}: the verdict changes"));
        }
        let mut warnings = ours.iter().flatten();
        let warning = warnings.find(|warning| warning.reason() == Reason::ServerSideApply);
        match (apply, warning) {
            (Ok(()), Some(warning)) => self.wrong.push(format!("{case}: {warning}")),
            (Ok(()), None) => {}
            (Err(cause), _) => {
                let sort = if create.is_ok() { ONLY_AN_APPLY } else { sort };
                let is_found = ours.is_err() || warning.is_some();
                let [found, all] = self.refusals.entry(sort).or_default();
                (*found, *all) = (*found + usize::from(is_found), *all + 1);
                if !is_found && sort != BUILT_IN {
                    self.missed.push(format!("{case}: {cause:.300}"));
                }
            }
        }
        Ok(create.is_ok())
    }

    fn merge(&mut self, other: Self) {
        self.objects += other.objects;
        self.wrong.extend(other.wrong);
        self.missed.extend(other.missed);
        for (sort, [found, all]) in other.refusals {
            let counts = self.refusals.entry(sort).or_default();
            *counts = [counts[0] + found, counts[1] + all];
        }
    }
}

async fn compare_built_in(server: &Server) -> Result<Comparison> {
    let (mut comparison, rng) = (Comparison::default(), &mut Rng::with_seed(1));
    let samples = recorded::samples()
        .into_iter()
        .map(|sample| (sample, EDITS_OF_A_SAMPLE));
    let others = inputs::lines::<Value>("CRD2RS_E2E_OBJECTS")?
        .into_iter()
        .map(|other| (other, EDITS_OF_ANOTHER));
    for input in samples.chain(others) {
        let [api_version, kind] =
            ["apiVersion", "kind"].map(|key| input.0[key].as_str().unwrap_or_default());
        if let Ok(Some(kind)) = BuiltInKind::find(api_version, kind, server.kubernetes) {
            comparison
                .add_with_edits(server, BUILT_IN, |request| kind.answer(request), input, rng)
                .await?;
        }
    }
    Ok(comparison)
}

async fn compare_custom(
    mut server: Server,
    (number, (crd, objects)): (u64, (Value, Vec<Value>)),
) -> Result<Comparison> {
    let group = format!("g{number}.example.com");
    let crd = install_in(&server.client, &group, &crd).await?;
    server.learn(CrdView::new(&crd));
    // The server holds back each create in a CRD's first seconds.
    tokio::time::sleep(Duration::from_secs(5)).await;
    let (mut comparison, rng) = (Comparison::default(), &mut Rng::with_seed(number));
    for mut object in objects {
        let version = object["apiVersion"]
            .as_str()
            .unwrap()
            .rsplit('/')
            .next()
            .unwrap()
            .to_owned();
        object["apiVersion"] = format!("{group}/{version}").into();
        let validator = Validator::for_kubernetes(&crd, &version, server.kubernetes)?;
        comparison
            .add_with_edits(
                &server,
                CUSTOM,
                |request| validator.answer(request),
                (object, EDITS_OF_ANOTHER),
                rng,
            )
            .await?;
    }
    uninstall(&server.client, &crd).await?;
    Ok(comparison)
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn what_only_an_apply_refuses_is_warned_of() -> Result<()> {
    let server = Server::new(connect().await?).await?;
    let (subject, rng) = (
        Subject::new("applications", "Application")?,
        &mut Rng::with_seed(1),
    );
    let objects = (0..60).map(|_| subject.object("a", subject.vary(json!({}), 2, rng)));
    let mut kinds = vec![(subject.strict_crd(), Vec::from_iter(objects))];
    kinds.extend(inputs::lines("CRD2RS_E2E_KINDS")?);
    let custom = stream::iter((0..).zip(kinds)).map(|kind| compare_custom(server.clone(), kind));
    let (mut total, custom) = tokio::try_join!(
        compare_built_in(&server),
        custom.buffered(12).try_collect::<Vec<_>>()
    )?;
    custom
        .into_iter()
        .for_each(|comparison| total.merge(comparison));

    for missed in &total.missed {
        println!("missed: {missed}");
    }
    println!(
        "{} objects, {} wrong warnings or changed verdicts",
        total.objects,
        total.wrong.len()
    );
    for (sort, [found, all]) in &total.refusals {
        println!("{sort}: {found} of {all} caught");
    }
    ensure!(total.wrong.is_empty(), "{}", total.wrong.join("\n"));
    for [found, all] in [ONLY_AN_APPLY, CUSTOM].map(|sort| total.refusals[sort]) {
        ensure!(
            found as f64 >= all as f64 * CAUGHT,
            "too few refusals were caught"
        );
    }
    Ok(())
}

//! The check of a CRD's own rules, beside a real server's verdict on the CRD.
//! Run with `cargo xtask e2e validate`, or on public CRDs with `cargo xtask release rules`.

mod edits;

use anyhow::{Result, ensure};
use crd2rs_runtime::validate::{BuiltInKind, Request};
use fastrand::Rng;
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::Value;

use crate::answers::rules;
use crate::cluster::connect;
use crate::inputs;
use crate::server::Server;
use crate::subject::Subject;

const CAUGHT: f64 = 0.98;

/// Why the server refuses a CRD, in the words of `tests/answers/rules.yaml`.
fn verdict_of(answer: &Result<(), String>) -> &'static str {
    match answer {
        Ok(()) => rules::ACCEPTED,
        Err(cause)
            if cause.contains("compilation failed") || cause.contains("must evaluate to a") =>
        {
            rules::TYPE
        }
        Err(cause) if cause.contains("exceeds budget") => rules::COST,
        Err(_) => "another reason",
    }
}

/// The server's answer and ours. Only a CRD of `v1` has them.
async fn answers(server: &Server, crd: &Value) -> Result<Option<[Result<(), String>; 2]>> {
    let kind = BuiltInKind::find(
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        server.kubernetes,
    )?
    .unwrap();
    let ours = kind
        .answer(Request::new(crd.clone()))
        .map(drop)
        .map_err(|invalid| invalid.to_string());
    Ok(server.verdict(crd).await?.map(|theirs| [theirs, ours]))
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn the_recorded_verdicts_are_the_servers() -> Result<()> {
    let (server, mut wrong) = (Server::new(connect().await?).await?, Vec::new());
    for (rule, crd, verdict) in rules::all() {
        let answer = server.verdict(&crd).await?.unwrap();
        if verdict_of(&answer) != verdict {
            wrong.push(format!(
                "{rule}: {:.300}",
                format!("{} {answer:?}", verdict_of(&answer))
            ));
        }
    }
    ensure!(wrong.is_empty(), "{}", wrong.join("\n"));
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn no_crd_is_wrongly_refused_and_bad_rules_are_caught() -> Result<()> {
    let (server, rng) = (
        &Server::new(connect().await?).await?,
        &mut Rng::with_seed(1),
    );
    let mut crds: Vec<Value> = inputs::lines("CRD2RS_E2E_CRDS")?;
    let count = if crds.is_empty() { 150 } else { 2000 };
    if crds.is_empty() {
        crds.extend([
            Subject::new("drafts", "Draft")?.strict_crd(),
            rules::crd("self.count > 0"),
        ]);
    }
    let ruled = Vec::from_iter(crds.iter().flat_map(edits::versions_with_rules));
    let edited = std::iter::repeat_with(|| edits::random(&ruled[rng.usize(..ruled.len())], rng));
    let cases = crds
        .iter()
        .map(|crd| ("no edit".to_owned(), crd.clone()))
        .chain(edited.flatten().take(count));
    let cases = stream::iter(cases).map(|(edit, crd)| async move {
        let case = format!("{} with {edit}", crd["metadata"]["name"]);
        anyhow::Ok(answers(server, &crd).await?.map(|answers| (case, answers)))
    });

    let (mut installed, mut wrong, mut missed, mut refusals) = (0, Vec::new(), 0, [0, 0]);
    for (case, [theirs, ours]) in cases
        .buffered(3)
        .try_collect::<Vec<_>>()
        .await?
        .into_iter()
        .flatten()
    {
        let verdict = verdict_of(&theirs);
        match (theirs, ours) {
            (Ok(()), Ok(())) => installed += 1,
            (Ok(()), Err(cause)) => wrong.push(format!("{case}: {cause:.400}")),
            (Err(cause), ours) => {
                let sort = [rules::TYPE, rules::COST]
                    .iter()
                    .position(|sort| *sort == verdict);
                sort.into_iter().for_each(|sort| refusals[sort] += 1);
                if ours.is_ok() {
                    missed += usize::from(sort.is_some());
                    println!("missed, for {verdict}: {case}: {cause:.600}");
                }
            }
        }
    }
    let [types, costs] = refusals;
    println!(
        "{} CRDs and {count} edits: {installed} pass both, {} are wrongly refused; the server refuses {types} for a type and {costs} for cost, of which {missed} are missed",
        crds.len(),
        wrong.len()
    );
    ensure!(wrong.is_empty(), "{}", wrong.join("\n"));
    ensure!(
        installed > 0 && types > 0 && costs > 0,
        "the verdicts are too much alike"
    );
    ensure!(
        missed as f64 <= (types + costs) as f64 * (1.0 - CAUGHT),
        "too few refusals were caught"
    );
    Ok(())
}

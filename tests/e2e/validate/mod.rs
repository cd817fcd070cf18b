//! The validator beside a real API server, on seeded objects. Run with `cargo xtask e2e validate`.

mod random;

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use crd2rs_runtime::validate::{Invalid, Reason, Validator, Warnings};
use fastrand::Rng;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::cluster::cluster_with;
use crate::requests::{DRY_RUN, ask, crd};
use crate::subject::Subject;
use crate::{answers, requests};

/// Counts the verdicts, so that a run in which all went one way cannot pass.
#[derive(Default)]
struct Comparison {
    accepted: usize,
    refused: usize,
    disagreements: Vec<String>,
}

impl Comparison {
    fn add(
        &mut self,
        case: String,
        server: &Result<Value, BTreeSet<String>>,
        ours: Result<Warnings, Invalid>,
    ) {
        let paths = |invalid: &Invalid| {
            BTreeSet::from_iter(
                invalid
                    .errors()
                    .iter()
                    .map(|error| error.path().to_string()),
            )
        };
        match (server, &ours) {
            (Ok(_), Ok(warnings))
                if warnings
                    .iter()
                    .all(|warning| warning.reason() != Reason::NotChecked) =>
            {
                self.accepted += 1
            }
            // The server stops early where we go on, so we may name more.
            (Err(causes), Err(invalid)) if causes.is_subset(&paths(invalid)) => self.refused += 1,
            _ => self.disagreements.push(format!(
                "{case}\n  server: {:?}\n  ours: {ours:?}",
                server.as_ref().err()
            )),
        }
    }

    fn conclude(self) {
        println!("{} accepted, {} refused", self.accepted, self.refused);
        assert!(
            self.disagreements.is_empty(),
            "{}",
            self.disagreements.join("\n")
        );
        assert!(self.accepted >= 50 && self.refused >= 50);
    }
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn creates_get_the_servers_verdicts_and_defaults() -> Result<()> {
    let subject = Subject::new("creations", "Creation")?;
    let validator = Validator::new(&subject.strict_crd(), "v1")?;
    let client = cluster_with(serde_json::from_value(subject.strict_crd())?).await?;
    // The server holds back each create in a CRD's first seconds.
    sleep(Duration::from_secs(5)).await;
    let (mut comparison, rng) = (Comparison::default(), &mut Rng::with_seed(1));
    let wrong = [
        json!(null),
        json!(true),
        json!(1.5),
        json!("text"),
        json!([[]]),
        json!({"unknown": 1}),
    ];
    for _ in 0..600 {
        let mut spec = subject.vary(json!({}), rng.usize(1..4), rng);
        if rng.u32(..4) == 0 {
            spec[rng
                .choice(subject.fields.keys().collect::<Vec<_>>())
                .unwrap()] = rng.choice(&wrong).unwrap().clone();
        }
        let mut object = subject.object("a", spec);
        let server = ask(&client, "POST", subject.url(DRY_RUN), &object).await?;
        comparison.add(
            object["spec"].to_string(),
            &server,
            validator.validate(&object),
        );
        if let Ok(stored) = server {
            validator.apply_defaults(&mut object);
            assert_eq!(object["spec"], stored["spec"]);
        }
    }
    comparison.conclude();
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn the_recorded_readings_are_the_servers() -> Result<()> {
    let client = cluster_with(serde_json::from_value(answers::crd())?).await?;
    sleep(Duration::from_secs(5)).await;
    for (object, is_accepted) in answers::readings() {
        let url = format!("/apis/example.com/v1/readings{DRY_RUN}");
        let stored = ask(&client, "POST", url, &object).await?.map(|mut stored| {
            stored["metadata"] = object["metadata"].clone();
            stored
        });
        assert_eq!(
            stored.ok().as_ref(),
            is_accepted.then_some(&object),
            "{object}"
        );
    }
    Ok(())
}

/// The objects are stored before the CRD has rules, so many break them, and ratcheting matters.
#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn updates_get_the_servers_verdicts() -> Result<()> {
    let subject = Subject::new("revisions", "Revision")?;
    let lax = crd(subject.plural, subject.kind, requests::lax());
    let client = cluster_with(serde_json::from_value(lax)?).await?;
    sleep(Duration::from_secs(5)).await;
    let (mut comparison, rng) = (Comparison::default(), &mut Rng::with_seed(2));
    let valid: Value = subject
        .fields
        .iter()
        .map(|(name, field)| (name, field["values"][0].clone()))
        .collect();
    for number in 0..40 {
        let object = subject.object(
            &format!("n{number}"),
            subject.vary(valid.clone(), number % 4, rng),
        );
        assert!(
            ask(&client, "POST", subject.url(""), &object)
                .await?
                .is_ok()
        );
    }

    let refused = subject.object("a", json!({"port": 0}));
    requests::tighten(
        &client,
        &subject.strict_crd(),
        subject.url(DRY_RUN),
        &refused,
    )
    .await?;

    let validator = Validator::new(&subject.strict_crd(), "v1")?;
    for number in 0..40 {
        let url = subject.url(&format!("/n{number}"));
        let old: Value = client
            .request(http::Request::get(&url).body(Vec::new())?)
            .await?;
        for _ in 0..15 {
            let mut new = old.clone();
            new["spec"] = subject.vary(old["spec"].clone(), rng.usize(1..3), rng);
            let server = ask(&client, "PUT", format!("{url}{DRY_RUN}"), &new).await?;
            comparison.add(
                format!("{}\n  to {}", old["spec"], new["spec"]),
                &server,
                validator.validate_update(&new, &old),
            );
        }
    }
    comparison.conclude();
    Ok(())
}

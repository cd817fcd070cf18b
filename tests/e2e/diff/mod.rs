//! `crd2rs diff`, held to the validator and to a real API server. Run with `cargo xtask e2e diff`.

mod confirm;
mod edits;
mod objects;
mod tally;

use std::ffi::OsString;
use std::{env, fs};

use anyhow::Result;
use fastrand::Rng;
use kube::Client;
use serde_json::{Map, Value, json};

use self::tally::Tally;
use crate::random::schemas;
use crate::requests::{CRDS, DRY_RUN, ask};
use crate::{cluster, requests};

const EDITS_IN_A_CRD: usize = 40;

/// A CRD before and after one edit to each field of its `spec`. The server takes both.
async fn random_upgrade(client: &Client, seed: u64) -> Result<[Value; 2]> {
    let (rng, mut specs) = (&mut Rng::with_seed(seed), [Map::new(), Map::new()]);
    while specs[0].len() < EDITS_IN_A_CRD {
        let depth = rng.u32(..3);
        let old = schemas::schema(rng, depth);
        let new = edits::of(&old, rng);
        // Inside an object, a default stays out of the other fields' examples.
        let pair = [old, new].map(|node| json!({"type": "object", "properties": {"a": node}}));
        let mut is_valid = pair[0] != pair[1];
        for field in &pair {
            let draft = requests::crd("drafts", "Draft", field.clone());
            is_valid = is_valid
                && ask(client, "POST", format!("{CRDS}{DRY_RUN}"), &draft)
                    .await?
                    .is_ok();
        }
        for (spec, field) in specs.iter_mut().zip(pair).filter(|_| is_valid) {
            spec.insert(format!("f{}", spec.len()), field);
        }
    }
    Ok(specs.map(|spec| {
        requests::crd(
            "trials",
            "Trial",
            json!({"type": "object", "properties": spec}),
        )
    }))
}

async fn random_edits() -> Result<()> {
    let crds = env::var("CRD2RS_E2E_RANDOM_CRDS").map_or(Ok(5), |count| count.parse())?;
    let (client, mut tally) = (cluster::connect().await?, Tally::new("random"));
    for seed in 0..crds {
        let upgrade = random_upgrade(&client, seed).await?;
        tally.add(&format!("seed {seed}"), upgrade.map(|crd| vec![crd]))?;
    }
    tally.conclude().await
}

/// `cargo xtask release diff` writes a line for each: its name, and its old and new CRDs.
async fn real_upgrades(file: OsString) -> Result<()> {
    let mut tally = Tally::new("real");
    for line in fs::read_to_string(file)?.lines() {
        let (name, crds): (String, [Vec<Value>; 2]) = serde_json::from_str(line)?;
        tally.add(&name, crds)?;
    }
    tally.conclude().await
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e diff"]
async fn no_break_is_missed_and_the_server_confirms_each_example() -> Result<()> {
    if let Some(file) = env::var_os("CRD2RS_E2E_UPGRADES") {
        real_upgrades(file).await?;
    }
    random_edits().await
}

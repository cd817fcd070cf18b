//! Asks a real API server about `diff`'s examples.

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};

use crate::cluster::{connect, wait_until_established};
use crate::server::{CRDS, DRY_RUN, ask};

pub struct Proof {
    pub upgrade: String,
    pub crds: [Value; 2],
    pub version: String,
    pub examples: Vec<Value>,
}

/// A line for each example that the old CRD does not accept, or that the new one does.
pub async fn disputed(label: &str, proofs: &[Proof]) -> Result<Vec<String>> {
    let sides = proofs.iter().enumerate().flat_map(|(index, proof)| {
        [0, 1].map(|side| disputed_by(proof, side, format!("{label}-{index}-{side}.example.com")))
    });
    let lines: Vec<_> = stream::iter(sides).buffered(12).try_collect().await?;
    Ok(lines.concat())
}

/// A group of its own lets each CRD stand beside the others.
async fn disputed_by(proof: &Proof, side: usize, group: String) -> Result<Vec<String>> {
    let mut crd = proof.crds[side].clone();
    let plural = crd["spec"]["names"]["plural"].as_str().unwrap().to_owned();
    let name = format!("{plural}.{group}");
    crd["metadata"] = json!({"name": name});
    crd["spec"]["group"] = group.clone().into();
    crd["spec"]["conversion"] = json!({"strategy": "None"});
    let client = connect().await?;
    let installed = ask(&client, "POST", CRDS.to_owned(), &crd).await?;
    ensure!(
        installed.is_ok(),
        "{}: the server refuses {plural}: {installed:?}",
        proof.upgrade
    );
    wait_until_established(&client, &name).await?;

    let api_version = format!("{group}/{}", proof.version);
    let namespace = if crd["spec"]["scope"] == "Cluster" {
        ""
    } else {
        "/namespaces/default"
    };
    let url = format!("/apis/{api_version}{namespace}/{plural}{DRY_RUN}");
    let mut lines = Vec::new();
    for example in &proof.examples {
        let mut object = example.clone();
        object["apiVersion"] = api_version.clone().into();
        let answer = ask(&client, "POST", url.clone(), &object).await?;
        if answer.is_ok() != (side == 0) {
            let which = ["old", "new"][side];
            lines.push(format!(
                "{}: {example}\n  the {which} CRD's faults: {:?}",
                proof.upgrade,
                answer.err()
            ));
        }
    }
    // Hundreds of large CRDs would slow the server down.
    client
        .request_text(http::Request::delete(format!("{CRDS}/{name}")).body(Vec::new())?)
        .await?;
    Ok(lines)
}

//! Asks a real API server about `diff`'s examples.

use anyhow::{Context, Result};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::Value;

use crate::cluster::{connect, install_in, uninstall};
use crate::requests::{DRY_RUN, ask};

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

async fn disputed_by(proof: &Proof, side: usize, group: String) -> Result<Vec<String>> {
    let client = connect().await?;
    let crd = install_in(&client, &group, &proof.crds[side])
        .await
        .with_context(|| proof.upgrade.clone())?;
    let plural = crd["spec"]["names"]["plural"].as_str().unwrap();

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
    uninstall(&client, &crd).await?;
    Ok(lines)
}

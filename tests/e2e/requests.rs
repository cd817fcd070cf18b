//! Questions to the API server.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Result, bail};
use kube::Client;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

/// How long a test waits. It only turns a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
pub const DRY_RUN: &str = "?dryRun=All&fieldValidation=Strict";

pub fn crd(plural: &str, kind: &str, spec: Value) -> Value {
    let schema = json!({"type": "object", "properties": {"spec": spec}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.example.com")},
        "spec": {
            "group": "example.com", "scope": "Cluster", "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}

/// A schema for `spec` under which anything can be stored.
pub fn lax() -> Value {
    json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})
}

/// Replaces a CRD's schema, and waits until the server refuses `object` at `url`.
pub async fn tighten(client: &Client, crd: &Value, url: String, object: &Value) -> Result<()> {
    let name = crd["metadata"]["name"].as_str().unwrap();
    // A merge patch would drop the nulls in defaults.
    let patch =
        json!([{"op": "replace", "path": "/spec/versions", "value": crd["spec"]["versions"]}]);
    let request = http::Request::patch(format!("{CRDS}/{name}"))
        .header("content-type", "application/json-patch+json");
    client
        .request_text(request.body(serde_json::to_vec(&patch)?)?)
        .await?;
    let rules_hold = async {
        while ask(client, "POST", url.clone(), object).await?.is_ok() {
            sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    };
    timeout(PATIENCE, rules_hold).await?
}

/// The stored object, or the paths of the server's causes.
pub async fn ask(
    client: &Client,
    method: &str,
    url: String,
    object: &Value,
) -> Result<Result<Value, BTreeSet<String>>> {
    let request = http::Request::builder()
        .method(method)
        .uri(url)
        .header("content-type", "application/json");
    match client
        .request(request.body(serde_json::to_vec(object)?)?)
        .await
    {
        Ok(stored) => Ok(Ok(stored)),
        Err(kube::Error::Api(status)) if matches!(status.code, 400 | 422) => {
            let causes = status
                .details
                .into_iter()
                .flat_map(|details| details.causes);
            Ok(Err(causes
                .map(|cause| cause.field)
                .filter(|field| field.starts_with("spec"))
                .collect()))
        }
        Err(error) => bail!(error),
    }
}

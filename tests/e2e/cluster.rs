//! The throwaway cluster that `cargo xtask e2e` starts.

use std::time::Duration;

use anyhow::{Context, Result};
use crd2rs_schema::CrdView;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::PostParams;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Api, Client, Config, ResourceExt};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::requests::{CRDS, PATIENCE};

/// Connects to the throwaway cluster, never to the user's own.
pub async fn connect() -> Result<Client> {
    let path = std::env::var_os("CRD2RS_E2E_KUBECONFIG")
        .context("no test cluster: run this with `cargo xtask e2e`")?;
    let kubeconfig = Kubeconfig::read_from(path)?;
    let mut config =
        Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await?;
    // kube would send even loopback requests to the proxy in `HTTPS_PROXY`.
    config.proxy_url = None;
    Ok(Client::try_from(config)?)
}

/// Connects, and installs the CRD.
pub async fn cluster_with(crd: CustomResourceDefinition) -> Result<Client> {
    let client = connect().await?;
    let crds = Api::<CustomResourceDefinition>::all(client.clone());
    let name = crds.create(&PostParams::default(), &crd).await?.name_any();
    wait_until_established(&client, &name).await?;
    Ok(client)
}

/// Installs the CRD in a group of its own, so that it can stand beside another of its name.
pub async fn install_in(client: &Client, group: &str, crd: &Value) -> Result<Value> {
    let mut crd = crd.clone();
    let name = format!("{}.{group}", CrdView::new(&crd).plural());
    crd["metadata"] = json!({"name": name});
    crd["spec"]["group"] = group.into();
    crd["spec"]["conversion"] = json!({"strategy": "None"});
    let request = http::Request::post(CRDS).header("content-type", "application/json");
    client
        .request_text(request.body(serde_json::to_vec(&crd)?)?)
        .await
        .with_context(|| format!("the server refuses {name}"))?;
    wait_until_established(client, &name).await?;
    Ok(crd)
}

/// Hundreds of large CRDs would slow the server down.
pub async fn uninstall(client: &Client, crd: &Value) -> Result<()> {
    let request = http::Request::delete(format!(
        "{CRDS}/{}",
        crd["metadata"]["name"].as_str().unwrap()
    ));
    client.request_text(request.body(Vec::new())?).await?;
    Ok(())
}

pub async fn wait_until_established(client: &Client, name: &str) -> Result<()> {
    let crds = Api::<CustomResourceDefinition>::all(client.clone());
    let established = async {
        while !is_established(crds.get(name).await?) {
            sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    };
    timeout(PATIENCE, established).await?
}

fn is_established(crd: CustomResourceDefinition) -> bool {
    let conditions = crd.status.and_then(|status| status.conditions);
    let mut conditions = conditions.into_iter().flatten();
    conditions.any(|condition| condition.type_ == "Established" && condition.status == "True")
}

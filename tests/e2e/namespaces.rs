//! What `undeploy` leaves alone, with Kubernetes' own controllers at work. Run with `cargo xtask e2e deploy`.

use std::time::Duration;

use anyhow::Result;
use crd2rs_runtime::deploy::{Deployer, ErrorKind, Report};
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{
    ConfigMap, Endpoints, Event, Namespace, Pod, Service, ServiceAccount,
};
use k8s_openapi::api::rbac::v1::ClusterRole;
use kube::{Api, Client, Resource};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::cluster::connect;
use crate::requests::PATIENCE;

fn object<K: DeserializeOwned>(value: Value) -> K {
    serde_json::from_value(value).unwrap()
}

fn conflicts(report: &Report) -> Vec<String> {
    assert!(
        report
            .failures()
            .all(|(_, error)| error.kind() == ErrorKind::Conflict),
        "{report}"
    );
    report
        .failures()
        .map(|(id, error)| format!("{id}: {error}"))
        .collect()
}

async fn wait_for_some<K>(client: &Client) -> Result<()>
where
    K: Resource<DynamicType = (), Scope = k8s_openapi::NamespaceResourceScope>
        + Clone
        + DeserializeOwned
        + std::fmt::Debug,
{
    let api = Api::<K>::namespaced(client.clone(), "busy");
    let appears = async {
        while api.list(&Default::default()).await?.items.is_empty() {
            sleep(Duration::from_millis(200)).await;
        }
        Ok(())
    };
    timeout(PATIENCE, appears).await?
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn a_namespace_goes_only_with_what_is_ours_or_kubernetes_own() -> Result<()> {
    let (client, labels) = (connect().await?, json!({"app": "web"}));
    let metadata = json!({"name": "web", "namespace": "busy"});
    let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web", "image": "web"}]}});
    let mut deployer = Deployer::new("e2e");
    deployer
        .add(&object::<Namespace>(json!({"metadata": {"name": "busy"}})))?
        .add(&object::<Service>(json!({"metadata": metadata, "spec": {"selector": labels, "ports": [{"port": 80}]}})))?
        .add(&object::<Deployment>(json!({"metadata": metadata, "spec": {"selector": {"matchLabels": labels}, "template": template}})))?;
    deployer.deploy(&client).await.into_result()?;
    wait_for_some::<Pod>(&client).await?;
    wait_for_some::<Endpoints>(&client).await?;
    wait_for_some::<Event>(&client).await?;
    wait_for_some::<ServiceAccount>(&client).await?;
    wait_for_some::<ConfigMap>(&client).await?;
    deployer
        .dry_run(true)
        .undeploy(&client)
        .await
        .into_result()?;

    let role = object::<ClusterRole>(json!({"metadata": {"name": "outsider"}}));
    let role = Api::all(client.clone())
        .create(&Default::default(), &role)
        .await?;
    let settings = Api::<ConfigMap>::namespaced(client.clone(), "busy");
    for (name, owners) in [
        ("theirs", None),
        ("owned", role.owner_ref(&()).map(|owner| [owner])),
    ] {
        settings
            .create(
                &Default::default(),
                &object(json!({"metadata": {"name": name, "ownerReferences": owners}})),
            )
            .await?;
        let refusal = format!(
            "Namespace busy: deleting it would delete ConfigMap {name} too; delete that first"
        );
        assert_eq!(
            conflicts(&deployer.dry_run(name == "theirs").undeploy(&client).await),
            [refusal]
        );
        settings.delete(name, &Default::default()).await?;
    }
    let report = deployer.undeploy(&client).await.into_result()?;
    assert!(
        report.to_string().ends_with("Namespace busy: deleted"),
        "{report}"
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn an_object_that_another_manager_wrote_is_kept() -> Result<()> {
    let client = connect().await?;
    let settings =
        object::<ConfigMap>(json!({"metadata": {"name": "namesake"}, "data": {"a": "1"}}));
    let account = object::<ServiceAccount>(json!({"metadata": {"name": "namesake"}}));
    Api::default_namespaced(client.clone())
        .create(&Default::default(), &settings)
        .await?;
    Api::default_namespaced(client.clone())
        .create(&Default::default(), &account)
        .await?;
    let mut deployer = Deployer::new("e2e");
    deployer.add(&settings)?.add(&account)?;
    let kept = |kind| {
        format!("{kind} namesake: it is kept, because the field manager \"e2e\" did not write it")
    };
    assert_eq!(
        conflicts(&deployer.undeploy(&client).await),
        ["ConfigMap", "ServiceAccount"].map(kept)
    );
    let report = deployer.force(true).undeploy(&client).await;
    assert_eq!(
        report.to_string(),
        "ConfigMap namesake: deleted\nServiceAccount namesake: deleted"
    );
    Ok(())
}

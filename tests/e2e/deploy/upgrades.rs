//! Runs over what an earlier run left. Each has its own names, since they share a cluster.

use std::time::Duration;

use anyhow::Result;
use crd2rs_runtime::deploy::{Deployer, Report};
use http::Request;
use k8s_openapi::api::core::v1::Secret;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{Patch, PatchParams};
use kube::client::Body;
use kube::{Api, Client};
use serde_json::{Value, json};

use super::lines;
use crate::cluster::connect;

fn secret(name: &str, texts: Value) -> Secret {
    serde_json::from_value(json!({"metadata": {"name": name}, "stringData": texts})).unwrap()
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn a_key_that_leaves_string_data_leaves_the_secret() -> Result<()> {
    let client = connect().await?;
    let secrets = Api::<Secret>::default_namespaced(client.clone());
    let both = json!({"user": "me", "password": "old"});
    Deployer::new("e2e")
        .add(&secret("ours", both.clone()))?
        .deploy(&client)
        .await
        .into_result()?;
    // As an earlier release applied it, beside another manager.
    for (manager, texts) in [("e2e", both), ("other", json!({"theirs": "kept"}))] {
        let patch = Patch::Apply(secret("older", texts));
        secrets
            .patch("older", &PatchParams::apply(manager), &patch)
            .await?;
    }

    for (name, keys) in [("ours", &["user"][..]), ("older", &["theirs", "user"])] {
        let mut deployer = Deployer::new("e2e");
        deployer.add(&secret(name, json!({"user": "me"})))?;
        for (dry_run, outcome) in [(true, "changed"), (false, "changed"), (false, "unchanged")] {
            let report = deployer.dry_run(dry_run).deploy(&client).await;
            assert_eq!(lines(&report), [format!("Secret {name}: {outcome}")]);
        }
        let data = secrets.get(name).await?.data.unwrap();
        assert_eq!(Vec::from_iter(data.keys()), keys);
        assert_eq!(data["user"].0, b"me");
    }
    Ok(())
}

fn crd(group: &str, served: bool, spec: Value) -> CustomResourceDefinition {
    let schema =
        json!({"type": "object", "properties": {"spec": {"type": "object", "properties": spec}}});
    serde_json::from_value(json!({
        "metadata": {"name": format!("lamps.{group}")},
        "spec": {
            "group": group, "scope": "Cluster", "names": {"kind": "Lamp", "plural": "lamps"},
            "versions": [{"name": "v1", "served": served, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    }))
    .unwrap()
}

/// A kind whose `spec` is whatever a test needs.
struct Lamp(&'static str, Value);

impl k8s_openapi::Resource for Lamp {
    const API_VERSION: &str = "upgraded.example.com/v1";
    const GROUP: &str = "upgraded.example.com";
    const KIND: &str = "Lamp";
    const VERSION: &str = "v1";
    const URL_PATH_SEGMENT: &str = "lamps";
    type Scope = k8s_openapi::ClusterResourceScope;
}

impl serde::Serialize for Lamp {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (api_version, Self(name, spec)) = ("upgraded.example.com/v1", self);
        json!({"apiVersion": api_version, "kind": "Lamp", "metadata": {"name": name}, "spec": spec})
            .serialize(serializer)
    }
}

/// Passes each request on, after `change` has seen it.
fn through(client: &Client, change: impl Fn(&mut Request<Body>) + Send + 'static) -> Client {
    let client = client.clone();
    let service = tower::service_fn(move |mut request| {
        change(&mut request);
        let client = client.clone();
        async move { client.send(request).await }
    });
    Client::new(service, "default")
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn an_object_may_use_the_field_that_the_run_adds_to_its_crd() -> Result<()> {
    let (client, group) = (connect().await?, "upgraded.example.com");
    let mut old = Deployer::new("e2e");
    old.add(&crd(
        group,
        true,
        json!({"watts": {"type": "integer", "maximum": 40}}),
    ))?
    .add(&Lamp("desk", json!({"watts": 40})))?;
    old.deploy(&client).await.into_result()?;

    let upgraded = crd(
        group,
        true,
        json!({"watts": {"type": "integer"}, "hue": {"type": "string"}}),
    );
    let mut new = Deployer::new("e2e");
    new.add(&upgraded)?
        .add(&Lamp("desk", json!({"hue": "red"})))?
        .add(&Lamp("floor", json!({"watts": 60})))?
        .add(&Lamp("wrong", json!({"hue": 1})))?;
    let expected = [
        "CustomResourceDefinition lamps.upgraded.example.com: changed",
        "Lamp desk: changed",
        "Lamp floor: created",
    ];
    let check = |report: Report| {
        let lines = lines(&report);
        assert_eq!(lines[..3], expected);
        assert!(
            lines[3].contains("spec.hue") && lines[3].contains("string"),
            "{report}"
        );
    };
    check(new.dry_run(true).deploy(&client).await);

    // The server takes up the new schema only once it has refused the object by the old one.
    let (refused, mut refusals) = tokio::sync::mpsc::unbounded_channel();
    let lagging = through(&client, move |request| match request.uri().to_string() {
        _ if request.method() != http::Method::PATCH => {}
        uri if uri.contains("customresourcedefinitions") => {
            *request.uri_mut() = format!("{uri}&dryRun=All").parse().unwrap();
        }
        uri if uri.contains("/desk") => drop(refused.send(())),
        _ => {}
    });
    let catch_up = async {
        refusals.recv_many(&mut Vec::new(), 1).await;
        refusals.recv_many(&mut Vec::new(), 1).await;
        Deployer::new("e2e")
            .add(&upgraded)
            .unwrap()
            .deploy(&client)
            .await
    };
    tokio::select! {
        report = new.dry_run(false).deploy(&lagging) => check(report),
        () = async { drop(catch_up.await); std::future::pending().await } => {}
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn a_crd_whose_objects_cannot_be_listed_is_kept() -> Result<()> {
    let client = connect().await?;
    let listing_nothing = through(&client, |request| {
        if request.uri().path().ends_with("/lamps") {
            *request.uri_mut() = "/apis/nowhere.example.com/v1/lamps".parse().unwrap();
        }
    });
    for (group, served) in [
        ("unserved.example.com", false),
        ("unlisted.example.com", true),
    ] {
        let mut deployer = Deployer::new("e2e");
        deployer.add(&crd(group, served, json!({})))?;
        deployer.deploy(&client).await.into_result()?;
        let report = deployer
            .timeout(Duration::from_secs(5))
            .undeploy(&listing_nothing)
            .await;
        assert!(report.to_string().ends_with("cannot be listed"), "{report}");
        let report = deployer.force(true).undeploy(&client).await;
        assert_eq!(
            lines(&report),
            [format!("CustomResourceDefinition lamps.{group}: deleted")]
        );
    }
    Ok(())
}

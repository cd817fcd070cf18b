//! Deployments in which something goes wrong. Each has its own names, since they share a cluster.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use crd2rs_runtime::deploy::{Deployer, ErrorKind, Report};
use crd2rs_workspace::small::home_example_com::v1::{Kettle, KettleSpec};
use futures::future::{self, BoxFuture};
use http::{Method, Request, Response};
use k8s_openapi::api::core::v1::{ConfigMap, Namespace, ResourceQuota};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::client::Body;
use kube::{Api, Client};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Notify;

use super::lines;
use crate::cluster::{cluster_with, connect};

fn object<K: DeserializeOwned>(value: Value) -> K {
    serde_json::from_value(value).unwrap()
}

fn settings(namespace: &str, name: &str, key: &str, value: &str) -> ConfigMap {
    object(json!({"metadata": {"namespace": namespace, "name": name}, "data": {key: value}}))
}

fn namespace(name: &str) -> Namespace {
    object(json!({"metadata": {"name": name}}))
}

fn kinds_of_failure(report: &Report) -> Vec<(&str, ErrorKind)> {
    report
        .failures()
        .map(|(id, error)| (id.name.as_str(), error.kind()))
        .collect()
}

/// A client whose requests all reach the server. `spoil` gets the number of each write, and may
/// replace its answer.
fn spoiling(
    client: &Client,
    spoil: impl Fn(usize) -> Option<BoxFuture<'static, Response<Body>>> + Send + Sync + 'static,
) -> Client {
    let shared = Arc::new((client.clone(), AtomicUsize::new(0), spoil));
    let service = tower::service_fn(move |request: Request<Body>| {
        let shared = Arc::clone(&shared);
        async move {
            let (client, writes, spoil) = &*shared;
            let is_write = request.method() != Method::GET;
            let answer = client.send(request).await?;
            match is_write
                .then(|| spoil(writes.fetch_add(1, Ordering::Relaxed)))
                .flatten()
            {
                Some(spoilt) => Ok::<_, kube::Error>(spoilt.await),
                None => Ok(answer),
            }
        }
    });
    Client::new(service, "default")
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn an_invalid_object_does_not_stop_the_others() -> Result<()> {
    let mut deployer = Deployer::new("e2e");
    deployer
        .add(&settings("mixed", "a", "fine", "1"))?
        .add(&settings("mixed", "b", "not a key", "1"))?;
    deployer
        .add(&settings("nowhere", "c", "fine", "1"))?
        .add(&settings("mixed", "d", "fine", "1"))?;
    let client = connect().await?;
    let report = deployer.add(&namespace("mixed"))?.deploy(&client).await;
    assert_eq!(
        kinds_of_failure(&report),
        [("b", ErrorKind::Refused), ("c", ErrorKind::Refused)]
    );
    assert!(
        report
            .to_string()
            .contains("data[not a key]: Invalid value"),
        "{report}"
    );
    let stored = Api::<ConfigMap>::namespaced(client, "mixed")
        .list(&Default::default())
        .await?;
    assert_eq!(
        Vec::from_iter(stored.into_iter().flat_map(|one| one.metadata.name)),
        ["a", "d"]
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn a_bad_quantity_is_refused_and_not_retried() -> Result<()> {
    let quota: ResourceQuota =
        object(json!({"metadata": {"name": "bad"}, "spec": {"hard": {"memory": "2GB"}}}));
    let report = Deployer::new("e2e")
        .add(&quota)?
        .deploy(&connect().await?)
        .await;
    assert_eq!(kinds_of_failure(&report), [("bad", ErrorKind::Refused)]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn a_run_that_is_cut_off_can_be_repeated() -> Result<()> {
    let crd: CustomResourceDefinition = object(serde_json::from_str(
        &json!(Kettle::crd()).to_string().replace("home.", "cut."),
    )?);
    let mut deployer = Deployer::new("e2e");
    deployer
        .add(&settings("cut", "late", "key", "1"))?
        .add(&crd)?
        .add(&namespace("cut"))?;

    let (client, reached) = (connect().await?, Arc::new(Notify::new()));
    let signal = Arc::clone(&reached);
    let hanging = spoiling(&client, move |write| {
        (write == 1).then(|| {
            signal.notify_one();
            Box::pin(future::pending()) as _
        })
    });
    tokio::select! {
        report = deployer.deploy(&hanging) => panic!("it was not cut off: {report}"),
        () = reached.notified() => {}
    }
    assert_eq!(
        lines(&deployer.deploy(&client).await),
        [
            "Namespace cut: unchanged",
            "CustomResourceDefinition kettles.cut.example.com: unchanged",
            "ConfigMap cut/late: created"
        ]
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn a_lost_answer_is_retried_and_still_reported_as_created() -> Result<()> {
    let gateway_timeout = || Response::builder().status(504).body(Body::empty()).unwrap();
    let flaky = spoiling(&connect().await?, move |write| {
        (write < 2).then(|| Box::pin(future::ready(gateway_timeout())) as _)
    });
    let report = Deployer::new("e2e")
        .add(&settings("default", "flaky", "key", "1"))?
        .deploy(&flaky)
        .await;
    assert_eq!(lines(&report), ["ConfigMap default/flaky: created"]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn another_managers_field_is_a_conflict_unless_forced() -> Result<()> {
    let client = connect().await?;
    let [mut first, mut second] = ["first", "second"].map(Deployer::new);
    first
        .add(&settings("default", "shared", "key", "1"))?
        .deploy(&client)
        .await
        .into_result()?;
    let report = second
        .add(&settings("default", "shared", "key", "2"))?
        .deploy(&client)
        .await;
    assert_eq!(kinds_of_failure(&report), [("shared", ErrorKind::Conflict)]);
    assert_eq!(
        lines(&second.force(true).deploy(&client).await),
        ["ConfigMap default/shared: changed"]
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn undeploying_spares_objects_that_it_was_not_given() -> Result<()> {
    let client = cluster_with(Kettle::crd()).await?;
    let kettles = Api::<Kettle>::default_namespaced(client.clone());
    kettles
        .create(
            &Default::default(),
            &Kettle::new("theirs", KettleSpec::new(1.0)),
        )
        .await?;

    let mut deployer = Deployer::new("e2e");
    deployer
        .add(&Kettle::crd())?
        .add(&namespace("kept"))?
        .add(&Kettle::new("ours", KettleSpec::new(1.0)))?;
    deployer.deploy(&client).await.into_result()?;
    let report = deployer.undeploy(&client).await;
    assert_eq!(
        kinds_of_failure(&report),
        [
            ("kettles.home.example.com", ErrorKind::Conflict),
            ("kept", ErrorKind::Conflict)
        ]
    );
    assert!(kettles.get_opt("ours").await?.is_none() && kettles.get_opt("theirs").await?.is_some());
    deployer.force(true).undeploy(&client).await.into_result()?;
    Ok(())
}

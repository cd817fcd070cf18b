//! The generated types against a real API server. Run with `cargo xtask e2e types`.

use std::fmt::Debug;
use std::pin::pin;

use anyhow::{Context, Result, bail};
use crd2rs_generated::che_eclipse_org::v1alpha1::{
    KubernetesImagePuller, KubernetesImagePullerSpec,
};
use crd2rs_generated::pkg_crossplane_io::v1alpha1::{ControllerConfig, ControllerConfigSpec};
use crd2rs_generated::pkg_crossplane_io::{v1alpha1, v1beta1};
use crd2rs_generated::workload_codeflare_dev::v1beta1::{
    AppWrapper, AppWrapperList, AppWrapperSpec, AppWrapperStatus, SchedulingSpec,
    SchedulingSpecSpec, app_wrapper, scheduling_spec,
};
use futures::{Stream, TryStreamExt};
use k8s_openapi::api::core::v1::Toleration;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::serde::Serialize;
use k8s_openapi::serde::de::DeserializeOwned;
use kube::api::{ListParams, Patch, PatchParams, PostParams, WatchEvent, WatchParams};
use kube::core::Request;
use kube::{Api, Client, Resource, ResourceExt};
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::cluster::cluster_with;
use crate::requests::PATIENCE;

trait Kind: Resource + Clone + Debug + PartialEq + Serialize + DeserializeOwned {}
impl<K: Resource + Clone + Debug + PartialEq + Serialize + DeserializeOwned> Kind for K {}

/// Creates the first object of its kind, and checks that a watch, a get and a list all give what
/// the server answered.
async fn create_and_observe<K: Kind>(api: &Api<K>, object: &K) -> Result<K> {
    let before = api.list(&ListParams::default()).await?;
    assert_eq!(before.items, []);
    let version = before.metadata.resource_version.context("no version")?;
    let events = api.watch(&WatchParams::default(), &version).await?;

    let created = api.create(&PostParams::default(), object).await?;
    assert!(created.uid().is_some());
    match next_change(events).await? {
        WatchEvent::Added(seen) => assert_eq!(seen, created),
        other => bail!("expected the object to be added, got {other:?}"),
    }
    assert_eq!(api.get(&object.name_any()).await?, created);
    let listed = api.list(&ListParams::default()).await?.items;
    assert_eq!(listed, std::slice::from_ref(&created));
    Ok(created)
}

/// Sends `changed` whole to the status subresource, and checks that a watch sees the result.
async fn patch_status_and_observe<K: Kind>(api: &Api<K>, changed: &K) -> Result<K> {
    let version = changed.resource_version().context("no version")?;
    let events = api.watch(&WatchParams::default(), &version).await?;
    let (name, patch) = (changed.name_any(), Patch::Merge(changed));
    let patched = api
        .patch_status(&name, &PatchParams::default(), &patch)
        .await?;
    match next_change(events).await? {
        WatchEvent::Modified(seen) => assert_eq!(seen, patched),
        other => bail!("expected the object to be modified, got {other:?}"),
    }
    Ok(patched)
}

async fn next_change<K>(
    events: impl Stream<Item = kube::Result<WatchEvent<K>>>,
) -> Result<WatchEvent<K>> {
    let mut events = pin!(events);
    loop {
        match timeout(PATIENCE, events.try_next()).await?? {
            Some(WatchEvent::Bookmark(_)) => {}
            Some(event) => return Ok(event),
            None => bail!("the watch ended"),
        }
    }
}

/// Lists without `Api`, which has a list type of its own.
async fn list_as<K: Kind, T: DeserializeOwned>(client: &Client, api: &Api<K>) -> Result<T> {
    let request = Request::new(api.resource_url()).list(&ListParams::default())?;
    Ok(client.request(request).await?)
}

/// The server's own JSON for the only object, which no generated type has touched.
async fn stored<K: Kind>(client: &Client, api: &Api<K>) -> Result<Value> {
    Ok(list_as::<K, Value>(client, api).await?["items"][0].take())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e types"]
async fn app_wrapper_keeps_its_embedded_object_and_its_status() -> Result<()> {
    let client = cluster_with(AppWrapper::crd()).await?;
    let api = Api::<AppWrapper>::default_namespaced(client.clone());
    let resources = json!({"GenericItems": [{"replicas": 2, "generictemplate": {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "settings"},
        "data": {"mode": "0644"},
    }}]});
    let typed: app_wrapper::Resources = serde_json::from_value(resources.clone())?;
    let wrapper = AppWrapper::new("training", AppWrapperSpec::new(typed).with_priority(9));

    let created = create_and_observe(&api, &wrapper).await?;
    assert_eq!(created.spec, wrapper.spec);
    assert_eq!(created.status, None);

    let status = json!({
        "controllerfirsttimestamp": "2031-03-04T05:06:07.123456+02:00",
        "pendingpodconditions": [{"podname": "worker", "conditions": [
            {"type": "PodScheduled", "status": "False", "lastProbeTime": "2031-03-04T05:06:08Z"},
        ]}],
    });
    let typed: AppWrapperStatus = serde_json::from_value(status.clone())?;
    let mut changed = created.with_status(typed);
    changed.spec.priority = Some(1);
    let patched = patch_status_and_observe(&api, &changed).await?;
    assert_eq!(patched.spec.priority, Some(9), "only the status is patched");

    let stored = stored(&client, &api).await?;
    assert_eq!(stored["spec"]["resources"], resources);
    for (field, value) in status.as_object().context("an object")? {
        assert_eq!(stored["status"][field], *value);
    }
    assert_eq!(serde_json::to_value(&patched)?, stored);
    let list: AppWrapperList = list_as(&client, &api).await?;
    assert_eq!(list.items, [patched]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e types"]
async fn scheduling_spec_leaves_defaults_to_the_server() -> Result<()> {
    let client = cluster_with(SchedulingSpec::crd()).await?;
    let api = Api::<SchedulingSpec>::default_namespaced(client);
    let requeuing = scheduling_spec::Requeuing::new().with_max_num_requeuings(3);
    assert_eq!(requeuing.time_in_seconds, None);
    let spec = SchedulingSpecSpec::new().with_requeuing(requeuing);

    let created = create_and_observe(&api, &SchedulingSpec::new("gang").with_spec(spec)).await?;
    let requeuing = created.spec.and_then(|spec| spec.requeuing);
    let requeuing = requeuing.context("no requeuing")?;
    assert_eq!(requeuing.max_num_requeuings, Some(3));
    assert_eq!(requeuing.time_in_seconds, Some(300));
    assert_eq!(requeuing.growth_type.as_deref(), Some("exponential"));
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e types"]
async fn image_puller_takes_any_status() -> Result<()> {
    let client = cluster_with(KubernetesImagePuller::crd()).await?;
    let api = Api::<KubernetesImagePuller>::default_namespaced(client.clone());
    let spec = KubernetesImagePullerSpec::new()
        .with_images("base=example.org/base:1")
        .with_caching_cpu_limit("200m");
    let puller = KubernetesImagePuller::new("puller").with_spec(spec);

    let created = create_and_observe(&api, &puller).await?;
    assert_eq!(created.spec, puller.spec);

    let status = json!({"pulled": ["base"], "nodes": {"ready": 3}});
    let patched = patch_status_and_observe(&api, &created.with_status(status.clone())).await?;
    assert_eq!(patched.status, Some(status));
    assert_eq!(
        stored(&client, &api).await?["spec"],
        json!({"images": "base=example.org/base:1", "cachingCPULimit": "200m"})
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e types"]
async fn lock_has_no_spec_and_two_versions() -> Result<()> {
    let client = cluster_with(v1beta1::Lock::crd()).await?;
    let packages = json!([{
        "name": "platform-1",
        "type": "Configuration",
        "source": "example.org/platform",
        "version": "v1.0.0",
        "dependencies": [
            {"package": "example.org/cloud", "type": "Provider", "constraints": ">=v0.1.0"},
        ],
    }]);
    let mut lock = v1beta1::Lock::new("lock");
    lock.packages = serde_json::from_value(packages.clone())?;

    let created = create_and_observe(&Api::all(client.clone()), &lock).await?;
    assert_eq!(created.packages, lock.packages);
    assert_eq!(created.namespace(), None);

    let older: v1alpha1::Lock = Api::all(client.clone()).get("lock").await?;
    assert_eq!(older.uid(), created.uid());
    assert_eq!(serde_json::to_value(&older.packages)?, packages);

    let crds = Api::<CustomResourceDefinition>::all(client);
    let status = crds.get("locks.pkg.crossplane.io").await?.status;
    let stored_versions = status.and_then(|status| status.stored_versions);
    assert_eq!(stored_versions, Some(vec!["v1beta1".to_owned()]));
    Ok(())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e types"]
async fn controller_config_holds_kubernetes_own_types() -> Result<()> {
    let client = cluster_with(ControllerConfig::crd()).await?;
    let api = Api::<ControllerConfig>::all(client.clone());
    let toleration = Toleration {
        key: Some("dedicated".into()),
        toleration_seconds: Some(30),
        ..Toleration::default()
    };
    let spec = ControllerConfigSpec::new()
        .with_replicas(2)
        .with_tolerations(vec![toleration]);
    let config = ControllerConfig::new("tuned").with_spec(spec);

    let created = create_and_observe(&api, &config).await?;
    assert_eq!(created.spec, config.spec);
    assert_eq!(
        stored(&client, &api).await?["spec"],
        json!({"replicas": 2, "tolerations": [{"key": "dedicated", "tolerationSeconds": 30}]})
    );
    Ok(())
}

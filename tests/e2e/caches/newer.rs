//! The generated types beside the server, before and after its CRD gains fields.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Result, bail};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ApiResource, DynamicObject, Patch, PatchParams, PostParams};
use kube::{Api, Client};
use serde_json::{Value, from_value, json};
use tokio::time::{sleep, timeout};

use super::caches::patch::shop_example_com::v1::CachePatch;
use super::caches::shop_example_com::v1::{Cache, CacheSpec, cache};
use crate::requests::PATIENCE;

pub async fn verdicts_and_defaults_are_the_server_s(client: &Client) -> Result<()> {
    let (api, params) = (
        Api::<Cache>::default_namespaced(client.clone()),
        PostParams::default(),
    );
    let sent = Cache::new("s", CacheSpec::new("r:1"));
    let stored = api.create(&params, &sent).await?;
    assert_eq!(stored.spec.tuning, Some(sent.spec.tuning_or_default()));

    let condition = |status: &str, reason: &str| json!({"type": "Ready", "status": status, "reason": reason, "message": "", "lastTransitionTime": "2026-01-01T00:00:00Z"});
    for (status, count) in [
        (
            json!({"phase": "Bogus", "conditions": [condition("true", "")]}),
            3,
        ),
        (
            json!({"conditions": [condition("True", "Up"), condition("False", "Down")]}),
            1,
        ),
        (
            json!({"phase": "Ready", "conditions": [condition("True", "Up")]}),
            0,
        ),
    ] {
        let mut cache = stored.clone().with_status(from_value(status)?);
        cache.spec.replicas = Some(99);
        let theirs = match api.replace_status("s", &params, &cache).await {
            Ok(_) => BTreeSet::new(),
            Err(kube::Error::Api(status)) => {
                let causes = status
                    .details
                    .into_iter()
                    .flat_map(|details| details.causes);
                causes
                    .map(|cause| cause.field)
                    .filter(|field| field != "<nil>")
                    .collect()
            }
            Err(error) => bail!(error),
        };
        assert_eq!(theirs.len(), count, "{theirs:?}");
        for verdict in [
            cache.validate_status(),
            cache.validate_status_update(&stored),
        ] {
            let errors = verdict
                .err()
                .into_iter()
                .flat_map(|invalid| invalid.errors().to_vec());
            assert_eq!(
                BTreeSet::from_iter(errors.map(|error| error.path().to_string())),
                theirs
            );
        }
    }
    Ok(())
}

pub async fn nothing_is_erased(client: &Client) -> Result<()> {
    let raw = upgrade_and_store(client).await?;
    let (api, params) = (
        Api::<Cache>::default_namespaced(client.clone()),
        PostParams::default(),
    );
    let is_whole = async |step: &str| -> Result<Value> {
        let data = raw.get("n").await?.data;
        let kept = json!([
            data["spec"]["tls"],
            data["spec"]["ports"][0]["exposure"],
            data["status"]["endpoint"]
        ]);
        assert_eq!(
            kept,
            json!([{"required": true}, "Private", "n:1"]),
            "{step}"
        );
        Ok(data)
    };

    let mine = CachePatch::extract(&api.get("n").await?, "owner")?;
    api.patch("n", &PatchParams::apply("owner"), &Patch::Apply(mine))
        .await?;
    is_whole("extract").await?;

    let mut cache = api.get("n").await?;
    assert_eq!(
        cache.unknown_fields.paths(),
        ["spec.ports[0].exposure", "spec.tls", "status.endpoint"]
    );
    cache.spec.replicas = Some(2);
    api.replace("n", &params, &cache).await?;
    assert_eq!(is_whole("replace").await?["spec"]["replicas"], 2);

    let patches = Api::<CachePatch>::default_namespaced(client.clone());
    let mut patch = patches.get("n").await?;
    patch.spec.get_or_insert_default().replicas = 3.into();
    patches.replace("n", &params, &patch).await?;
    assert_eq!(
        is_whole("replace through a patch").await?["spec"]["replicas"],
        3
    );

    let mut cache = api.get("n").await?;
    cache.status.get_or_insert_default().phase = Some(cache::Phase::Ready);
    let before = api.replace_status("n", &params, &cache).await?;
    assert_eq!(
        is_whole("replace_status").await?["status"]["phase"],
        "Ready"
    );

    let mut after = before.clone();
    after
        .spec
        .ports
        .get_or_insert_default()
        .push(cache::Port::new("b", 2));
    after.metadata.labels.get_or_insert_default().remove("old");
    let changes = Patch::Merge(CachePatch::between(&before, &after));
    let patched = api.patch("n", &PatchParams::default(), &changes).await?;
    assert_eq!(patched.metadata.labels, after.metadata.labels);
    assert_eq!(
        is_whole("between").await?["spec"]["ports"][1]["exposure"],
        "Public"
    );
    Ok(())
}

/// Gives v1 three more fields, and stores the object `n` with them.
async fn upgrade_and_store(client: &Client) -> Result<Api<DynamicObject>> {
    let crds = Api::<CustomResourceDefinition>::all(client.clone());
    let mut crd = json!(crds.get("caches.shop.example.com").await?);
    let versions = crd["spec"]["versions"].as_array_mut().unwrap();
    let v1 = versions
        .iter_mut()
        .find(|version| version["name"] == "v1")
        .unwrap();
    let fields = &mut v1["schema"]["openAPIV3Schema"]["properties"];
    fields["status"]["properties"]["endpoint"] = json!({"type": "string"});
    let spec = &mut fields["spec"]["properties"];
    spec["tls"] = json!({"type": "object", "properties": {"required": {"type": "boolean"}}});
    spec["ports"]["items"]["properties"]["exposure"] =
        json!({"type": "string", "default": "Public"});
    crds.replace(
        "caches.shop.example.com",
        &PostParams::default(),
        &from_value(crd)?,
    )
    .await?;

    let raw = Api::<DynamicObject>::default_namespaced_with(
        client.clone(),
        &ApiResource::erase::<Cache>(&()),
    );
    let object = Patch::Apply(json!({
        "apiVersion": "shop.example.com/v1",
        "kind": "Cache",
        "metadata": {"name": "n", "labels": {"kept": "1", "old": "2"}},
        "spec": {"image": "r:1", "tls": {"required": true}, "ports": [{"name": "a", "number": 1, "exposure": "Private"}]},
    }));
    let stored = async {
        while raw
            .patch("n", &PatchParams::apply("owner"), &object)
            .await
            .is_err()
        {
            sleep(Duration::from_millis(100)).await;
        }
    };
    timeout(PATIENCE, stored).await?;
    let status = Patch::Merge(json!({"status": {"endpoint": "n:1"}}));
    raw.patch_status("n", &PatchParams::default(), &status)
        .await?;
    Ok(raw)
}

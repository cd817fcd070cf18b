//! Patch types and `JsonSchema` against a real API server. Run with `cargo xtask e2e patches`.

use anyhow::Result;
use crd2rs_workspace::pumps::example_com::v1::{Pump, PumpSpec, Valve, pump};
use crd2rs_workspace::pumps::patch::example_com::v1::{PumpPatch, PumpSpecPatch, PumpStatusPatch};
use crd2rs_workspace::pumps::patch::example_com::v1beta1;
use crd2rs_workspace::pumps::patch::k8s::meta_v1::ConditionPatch;
use crd2rs_workspace::pumps::patch::{Error, Field};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use kube::api::{ApiResource, DynamicObject, ListParams, Patch, PatchParams, PostParams};
use kube::{Api, Client, CustomResource, CustomResourceExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, from_value, json};

use crate::cluster::cluster_with;

fn patch(name: &str, spec: Value) -> Result<PumpPatch> {
    Ok(PumpPatch::new(name)
        .in_namespace("default")
        .with_spec(from_value(spec)?))
}

async fn apply(api: &Api<Pump>, manager: &str, patch: &PumpPatch) -> Result<Pump> {
    let name = patch.metadata.name.as_deref().unwrap_or_default();
    Ok(api
        .patch(name, &PatchParams::apply(manager), &Patch::Apply(patch))
        .await?)
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e patches"]
async fn patches_serve_apply_merge_and_list() -> Result<()> {
    let client = cluster_with(Pump::crd()).await?;
    let api = Api::<Pump>::default_namespaced(client.clone());
    two_managers_keep_their_own_fields(&api).await?;
    status_is_applied_and_extracted_apart(&api).await?;
    null_removes_in_a_merge_patch(&api).await?;
    another_version_is_no_guess(&api, client).await
}

async fn two_managers_keep_their_own_fields(api: &Api<Pump>) -> Result<()> {
    let owner = |uid: &str| OwnerReference {
        api_version: "v1".into(),
        kind: "ConfigMap".into(),
        name: uid.into(),
        uid: uid.into(),
        ..Default::default()
    };
    let first = json!({
        "tank": "north",
        "note": null,
        "extra": {"a": {"b": [1]}},
        "filter": {},
        "flows": {"in": 1},
        "pipes": [{"name": "a", "width": 1}],
        "route": ["x", "y"],
        "site": {"row": 1},
        "tags": ["a"],
    });
    let second = json!({
        "speed": 0,
        "extra": {"a": {"c": 2}},
        "filter": {"brand": "b"},
        "flows": {"out": 2},
        "pipes": [{"name": "a", "side": "right", "width": 2}],
        "tags": ["b"],
    });
    let mut patches = Vec::new();
    for (manager, spec) in [("first", first), ("second", second)] {
        let own = patch("p", spec)?
            .with_label(manager, "yes")
            .with_finalizer(format!("example.com/{manager}"));
        patches.push((manager, own.with_owner_reference(owner(manager))));
    }
    apply(api, patches[0].0, &patches[0].1).await?;
    let live = apply(api, patches[1].0, &patches[1].1).await?;
    assert_eq!((&*live.spec.tank, live.spec.speed), ("north", Some(0)));
    assert_eq!(live.spec.extra, Some(json!({"a": {"b": [1], "c": 2}})));
    assert_eq!(json!(live.spec.filter), json!({"brand": "b", "mesh": 5}));
    assert_eq!(json!(live.spec.tags), json!(["a", "b"]));
    for (manager, sent) in &patches {
        let extracted = PumpPatch::extract(&live, manager)?;
        assert_eq!(json!(extracted), json!(sent));
        assert_eq!(apply(api, manager, &extracted).await?, live);
    }
    Ok(())
}

async fn status_is_applied_and_extracted_apart(api: &Api<Pump>) -> Result<()> {
    let mut status = PumpStatusPatch::new().with_litres(3);
    status.set_condition(
        ConditionPatch::new()
            .with_type("Ready")
            .with_status("True")
            .with_reason("Wet")
            .with_message(""),
    );
    let sent = PumpPatch::new("p")
        .in_namespace("default")
        .with_status(status);
    let live = api
        .patch_status("p", &PatchParams::apply("first"), &Patch::Apply(&sent))
        .await?;
    assert_eq!(PumpPatch::extract_status(&live, "first")?, sent);
    assert_eq!(PumpPatch::extract(&live, "first")?.status, Field::Unset);
    Ok(())
}

async fn null_removes_in_a_merge_patch(api: &Api<Pump>) -> Result<()> {
    let spec = PumpSpecPatch {
        speed: Field::Null,
        flows: Field::Value([("in".to_owned(), None)].into()),
        ..PumpSpecPatch::new()
    };
    let live = api
        .patch(
            "p",
            &PatchParams::default(),
            &Patch::Merge(PumpPatch::new("p").with_spec(spec)),
        )
        .await?;
    assert_eq!((&*live.spec.tank, live.spec.speed), ("north", None));
    assert_eq!(json!(live.spec.flows), json!({"out": 2}));
    Ok(())
}

/// The older version requires nothing, so it also stores an object that `Pump` cannot read.
async fn another_version_is_no_guess(api: &Api<Pump>, client: Client) -> Result<()> {
    let old = v1beta1::PumpPatch::new("old").with_spec(json!({"speed": 1}));
    let older = Api::<v1beta1::PumpPatch>::default_namespaced(client.clone());
    older
        .patch("old", &PatchParams::apply("me"), &Patch::Apply(old))
        .await?;
    assert!(api.list(&ListParams::default()).await.is_err());
    let listed = Api::<PumpPatch>::default_namespaced(client)
        .list(&ListParams::default())
        .await?
        .items;
    assert_eq!(listed.len(), 2);
    let recorded = "example.com/v1beta1".to_owned();
    assert_eq!(
        PumpPatch::extract(&listed[0], "me"),
        Err(Error::OtherVersion { recorded })
    );
    Ok(())
}

#[derive(CustomResource, Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[kube(group = "own.example.com", version = "v1", kind = "Station")]
struct StationSpec {
    pump: PumpSpec,
    spare: Option<PumpSpec>,
    mode: Option<pump::Mode>,
    valve: Option<Valve>,
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e patches"]
async fn a_derived_crd_keeps_the_rules_of_the_types_in_it() -> Result<()> {
    let client = cluster_with(Station::crd()).await?;
    let api = Api::<DynamicObject>::all_with(client, &ApiResource::erase::<Station>(&()));
    let create = async |mut spec: Value| {
        spec["pump"]["tank"] = spec["pump"].get("tank").cloned().unwrap_or("t".into());
        let object = json!({"apiVersion": "own.example.com/v1", "kind": "Station", "metadata": {"name": "s"}, "spec": spec});
        let dry_run = PostParams {
            dry_run: true,
            ..Default::default()
        };
        api.create(&dry_run, &from_value(object).unwrap())
            .await
            .map(|created| created.data)
    };
    let valve = Valve::new("v").with_annotation("a", "1").choose_ball(true);
    let spec = json!({"pump": {"speed": 10, "extra": [1], "filter": {}}, "mode": {"kind": "steady"}, "valve": valve});
    let stored = create(spec).await?;
    assert_eq!(
        stored["spec"]["pump"],
        json!({"tank": "t", "speed": 10, "extra": [1], "filter": {"mesh": 5}})
    );
    assert_eq!(stored["spec"]["valve"], json!(valve));
    for refused in [
        json!({"pump": {"speed": 11}}),
        json!({"pump": {"tank": "dry"}}),
        json!({"pump": {"power": {}}}),
        json!({"pump": {"tags": ["a", "a"]}}),
        json!({"spare": {"tank": "dry"}}),
        json!({"mode": {"kind": "timed"}}),
        json!({"valve": Valve::new("v")}),
    ] {
        let outcome = create(refused.clone()).await;
        assert!(
            matches!(outcome, Err(kube::Error::Api(status)) if status.code == 422),
            "{refused}"
        );
    }
    Ok(())
}

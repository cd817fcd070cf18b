//! A program on what the second release added to the library, the runtime and the generated code.

use anyhow::Result;
use crd2rs::{Face, Generator, TypeRule};
use crd2rs_runtime::terraform::Provider;
use crd2rs_runtime::validate::{BuiltInKind, Kubernetes, NotServed, Request, Validator};
use crd2rs_schema::{FieldPath, Form, Schema};
use k8s_openapi::api::core::v1::{HostAlias, Toleration};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use serde_json::json;
use stoves::kitchen_example_com::shared::Countdown;
use stoves::kitchen_example_com::v1::{Stove, StoveSpec, StoveStatus, hood, stove};
use stoves::patch::kitchen_example_com::v1::{
    StovePatch, StovePatchList, StoveSpecPatch, StoveStatusPatch, stove::GasRingPatch,
};
use stoves::patch::{Error, Field, Live, k8s::core_v1::HostAliasPatch};

mod stoves {
    include!(concat!(env!("OUT_DIR"), "/stoves.rs"));
}

const FOLDER: &str = "tests/frozen/second";

#[test]
fn the_lock_is_read_whole_and_left_as_it_is() -> Result<()> {
    let project = Generator::from_config(format!("{FOLDER}/crd2rs.toml"))?;
    assert_eq!(project.locked(true).generate()?.warnings(), []);
    // A first run would give `Cover` to `spec.cover`, which came later.
    let spec = StoveSpec::new("acme")
        .with_cover(stove::SpecCover::Shut)
        .with_oven(stove::Oven::new().with_cover(stove::Cover::new().with_glass(true)))
        .with_timer(Countdown::new());
    let _: Option<Vec<HostAlias>> = spec.host_aliases;
    let _: (Option<Vec<stove::Burners>>, Option<Vec<stove::GasRing>>) = (spec.burners, None);
    let _: hood::Overrun = hood::Countdown::new();
    Ok(())
}

#[test]
fn the_library() -> Result<()> {
    let generated = Generator::new()
        .input(format!("{FOLDER}/crds"))
        .exclude("hoods.*")
        .lock(format!("{FOLDER}/crd2rs.lock"))
        .locked(false)
        .with(Face::Patch)
        .builders(false)
        .conversions(false)
        .k8s_openapi("0.27")
        .kubernetes("1.34")
        .terraform_resources(false)
        .rule(TypeRule::at("Stove", "spec.oven").shared_name("Chamber"))
        .generate()?;
    assert_eq!(generated.summary().kind_versions, 1);
    assert!(generated.source().unwrap().contains("pub struct Chamber"));
    Ok(())
}

#[test]
fn helpers() -> Result<()> {
    let fuel = stove::Fuel::new().choose_gas("town").choose_volts(230);
    assert!(matches!(
        fuel.choice(),
        Some(stove::choice::Fuel::Volts(230))
    ));
    let mut status = StoveStatus::new();
    assert!(status.set_condition(stove::Condition::new("True", "Lit")));
    assert!(status.condition("Lit").is_some() && status.remove_condition("Lit"));

    let spec = StoveSpec::from(stove::required::Spec {
        brand: "acme".into(),
    });
    let object = Stove::new("corner", spec)
        .with_label("a", "b")
        .with_annotation("c", "d")
        .with_finalizer("e")
        .with_owner_reference(OwnerReference::default());
    assert_eq!(json!(object.metadata.finalizers), json!(["e"]));
    assert_eq!(
        (Stove::SINGULAR, Stove::SHORT_NAMES, Stove::CATEGORIES),
        ("stove", &["st"][..], &["kitchen"][..])
    );

    let own = stove::Toleration::from(Toleration::default()).with_zone("a");
    let error: stoves::support::ConversionError = Toleration::try_from(own).unwrap_err();
    assert_eq!(error.field(), "zone");
    Ok(())
}

#[test]
fn patches() -> Result<()> {
    let mut spec = StoveSpecPatch::new()
        .with_burners(vec![GasRingPatch::new().with_name("left")])
        .with_host_aliases(vec![HostAliasPatch::new()]);
    spec.heat = Field::Null;
    *spec.brand.get_or_insert_default() += "acme";
    assert_eq!(
        spec.brand.get_mut().cloned(),
        spec.brand.clone().into_option()
    );
    assert!(matches!(
        (&spec.fuel, spec.heat.get()),
        (Field::Unset, None)
    ));
    let patch = StovePatch::new("corner")
        .in_namespace("default")
        .with_spec(spec)
        .with_status(StoveStatusPatch::new());
    assert_eq!(
        json!(patch)["spec"],
        json!({"brand": "acme", "burners": [{"name": "left"}], "heat": null, "hostAliases": [{}]})
    );
    let list: StovePatchList = serde_json::from_value(json!({"items": [patch]}))?;
    let incomplete = Stove::try_from(list.items[0].clone());
    assert!(
        matches!(incomplete, Err(Error::Missing { field, .. }) if field == "spec.hostAliases[0].ip")
    );

    let mut live = json!(StovePatch::from(Stove::new(
        "corner",
        StoveSpec::new("acme")
    )));
    live["metadata"]["managedFields"] = json!([
        {"manager": "me", "operation": "Apply", "apiVersion": "kitchen.example.com/v1", "fieldsV1": {"f:spec": {"f:brand": {}}}},
        {"manager": "old", "operation": "Apply", "apiVersion": "kitchen.example.com/v0", "fieldsV1": {}},
    ]);
    let live: Stove = serde_json::from_value(live)?;
    fn mine(live: &impl Live<StovePatch>) -> Result<[StovePatch; 2]> {
        Ok([
            StovePatch::extract(live, "me")?,
            StovePatch::extract_status(live, "me")?,
        ])
    }
    let specs = mine(&live)?.map(|patch| patch.spec);
    let brand = StoveSpecPatch::new().with_brand("acme");
    assert_eq!(specs, [Field::Value(brand), Field::Unset]);
    assert!(matches!(
        StovePatch::extract(&live, "old"),
        Err(Error::OtherVersion { .. })
    ));
    Ok(())
}

#[test]
fn the_runtime() -> Result<()> {
    let version: Kubernetes = "1.36".parse().map_err(anyhow::Error::msg)?;
    assert!((Kubernetes::OLDEST..=Kubernetes::NEWEST).contains(&version));
    assert_eq!(
        [Kubernetes::OLDEST, Kubernetes::default()].map(|one| one.to_string()),
        ["1.33", "1.34"]
    );
    let crd = json!(Stove::crd());
    let old = json!(Stove::new("corner", StoveSpec::new("acme")));
    let mut new = old.clone();
    new["spec"]["heat"] = "${HEAT}".into();
    let (validator, request) = (
        Validator::for_kubernetes(&crd, "v1", version)?,
        Request::new(new).replacing(old),
    );
    assert!(validator.answer(request.clone()).is_err());
    validator.answer(request.with_placeholders(|text| text.starts_with('$')))?;

    let maps = BuiltInKind::find("v1", "ConfigMap", version)?.unwrap();
    assert!(maps.is_namespaced() && maps.answer(Request::new(json!({"data": 1}))).is_err());
    let _: NotServed = BuiltInKind::find("batch/v1beta1", "CronJob", version).unwrap_err();

    let root = Schema::new(&crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]);
    let name = root.at(&FieldPath::parse("spec.burners[].name")).unwrap();
    assert!(matches!(name.form(), Form::String));

    let _ = Provider::new()
        .with_crd(crd, ["v1"])
        .with_error("no")
        .resources(true);
    let _ = async || crd2rs_runtime::kubeconfig::load(None, Some("staging")).await;
    Ok(())
}

#[test]
fn cargo_features() -> Result<()> {
    let manifest: toml::Table = std::fs::read_to_string("runtime/Cargo.toml")?.parse()?;
    for feature in ["built-in", "kubeconfig", "terraform-resources"] {
        assert!(manifest["features"].get(feature).is_some(), "{feature}");
    }
    Ok(())
}

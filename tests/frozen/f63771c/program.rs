// Uses every face of `harbour`, which the including module names.

use anyhow::Result;
use crd2rs_runtime::pulumi::testing::MemoryMonitor;
use crd2rs_runtime::pulumi::{Output, ResourceOptions};
use crd2rs_runtime::validate::{Reason, Step};
use harbour::core::v1::Buoy;
use harbour::harbour_example_com::v1::{Berth, BerthStatus, Ferry, FerrySpec, ferry};
use harbour::harbour_example_com::v1beta1;
use harbour::sea_example_com::v1alpha1::Tide;
use k8s_openapi::api::core::v1::{EnvVar, Toleration};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn whole_ferry() -> Value {
    json!({
        "apiVersion": "harbour.example.com/v1", "kind": "Ferry",
        "metadata": {"name": "skua", "namespace": "north"},
        "spec": {
            "cabins": [{"name": "aft", "beds": 2}], "captain": {"licence": "a/1", "mate": null},
            "cargo": {"cars": 3, "liveStock": [null]}, "crossingTime": "90m", "decks": 3,
            "draught": 5.25, "env": [{"name": "A", "value": "b"}], "fares": {"adult": {"euros": 9}},
            "flag": null, "fuel": "2Ki", "gate": "east", "launchedAt": "1999-01-02T03:04:05.60+01:00",
            "log": {"any": ["thing"]}, "motto": null, "nightly": true,
            "permit": {"apiVersion": "v1", "kind": "Note", "metadata": {"name": "n"}, "data": "x"},
            "radio": "192.0.2.1", "route": {"from": "Bergen", "via": ["Os"]},
            "tolerations": [{"key": "storm", "tolerationSeconds": 60}], "type": "high-speed",
        },
        "status": {"decks": 3, "conditions": [{
            "lastTransitionTime": "2031-03-04T05:06:07Z", "message": "", "reason": "Calm",
            "status": "True", "type": "Sailing",
        }]},
    })
}

fn bare_ferry() -> Ferry {
    let captain = ferry::Captain::new("a/1".into(), None);
    Ferry::new("skua", FerrySpec::new(captain, ferry::Crossing::new("Bergen"))).in_namespace("north")
}

#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned>(object: Value) -> T {
    let typed: T = serde_json::from_value(object.clone()).unwrap();
    assert_eq!(json!(typed), object);
    typed
}

#[test]
fn plain_types() {
    let spec = round_trip::<Ferry>(whole_ferry()).spec;
    let _: (&Option<Vec<EnvVar>>, &Option<Vec<Toleration>>) = (&spec.env, &spec.tolerations);
    assert_eq!((spec.radio, spec.flag), (Some([192, 0, 2, 1].into()), Some(None)));
    assert_eq!(spec.r#type, Some(v1beta1::ferry::Type::HighSpeed));
    assert!(spec.route < ferry::Crossing::new("Oslo"));

    let bare = bare_ferry().spec;
    assert_eq!((bare.decks_or_default(), bare.draught_or_default()), (2, 4.5));
    assert_eq!((bare.nightly_or_default(), bare.type_or_default()), (false, ferry::Type::Car));

    let tide: Tide = round_trip(json!({
        "apiVersion": "sea.example.com/v1alpha1", "kind": "Tide", "metadata": {},
        "spec": {"metres": 2.5, "rising": true}, "moonPhase": "full",
    }));
    assert_eq!(tide.additional_fields["moonPhase"], "full");
    let buoy: Buoy = round_trip(json!({
        "apiVersion": "v1", "kind": "Buoy", "metadata": {},
        "chain": {"length": 1, "next": {"length": 2, "colour": "Red", "weight": "5k"}},
    }));
    assert_eq!(buoy.chain.unwrap().next.unwrap().length, 2_i32);

    assert_eq!(Ferry::crd().spec.versions.len(), 2);
    let description = &json!(Ferry::crd())["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["description"];
    assert_eq!(description, "Carries cars across the fjörd.");
    assert_eq!(json!(schemars::schema_for!(Berth))["required"], json!(["metadata", "status"]));
}

#[test]
fn validation() -> Result<()> {
    let whole: Ferry = serde_json::from_value(whole_ferry())?;
    assert!(whole.validate()?.is_empty());
    let mut old = bare_ferry();
    old.apply_defaults()?;
    assert_eq!(old.spec.decks, Some(2));
    let refusal = whole.validate_update(&old).unwrap_err();
    assert_eq!(refusal.to_string(), "spec: the route is fixed");

    old.spec.cabins = Some(vec![ferry::Cabins::new("aft").with_beds(0)]);
    let refusal = old.validate().unwrap_err();
    let [error] = refusal.errors() else { panic!("{refusal}") };
    let key = |name: &str| Step::Key(name.to_owned());
    assert_eq!(error.path().steps(), [key("spec"), key("cabins"), Step::Index(0), key("beds")]);
    assert_eq!((&*error.path().to_string(), error.reason()), ("spec.cabins[0].beds", Reason::Invalid));
    assert!(Buoy::new("system:north").validate()?.is_empty());
    Ok(())
}

#[test]
fn pulumi() -> Result<()> {
    use harbour::pulumi::ObjectMetaArgs;
    use harbour::pulumi::harbour_example_com::v1 as wrapped;
    use harbour::pulumi::k8s::core_v1::EnvVarArgs;

    let berth = Berth::new("one", BerthStatus::Free).with_id("B1");
    let recording = MemoryMonitor::new().with_object(&berth).update(|ctx| {
        let state = wrapped::BerthState::new();
        let berth = wrapped::Berth::get(ctx, "berth", "one", state, ResourceOptions::new());
        let captain = ferry::Captain::new("a/1".into(), Some("Kari".into()));
        let cargo = wrapped::ferry::CargoArgs::new()
            .with_additional_fields(std::collections::BTreeMap::from([("hay".to_owned(), json!(7))]));
        let spec = wrapped::FerrySpecArgs::new(captain, wrapped::ferry::CrossingArgs::new("Bergen"))
            .with_cabins(vec![wrapped::ferry::CabinsArgs::new(berth.k8s_id())])
            .with_cargo(cargo.with_cars(3))
            .with_env(vec![EnvVarArgs::new("KEY").with_value(Output::secret("hush".to_owned()))])
            .with_fares(std::collections::BTreeMap::from([("adult".to_owned(), ferry::Fares::new().with_euros(9.5))]))
            .with_gate(4)
            .with_launched_at("2031-03-04T05:06:07Z");
        let args = wrapped::FerryArgs::new(spec).with_metadata(ObjectMetaArgs::new().with_name("skua"));
        let ferry: wrapped::FerryOutput = wrapped::Ferry::new(ctx, "ferry", args, ResourceOptions::new());
        ctx.export("cabin", ferry.spec().cabins().index(0).name());
        ctx.export("fare", ferry.spec().fares().get("adult").euros());
        ctx.export("rest", ferry.spec().cargo().additional_fields());
        ctx.export("urn", ferry.urn());
        Ok(())
    })?;
    let ferry = recording.resource("ferry").unwrap();
    assert_eq!(ferry.type_token, "kubernetes:harbour.example.com/v1:Ferry");
    assert_eq!(ferry.inputs.secret_paths(), ["/spec/env/0/value"]);
    let exports = json!({"cabin": "B1", "fare": 9.5, "rest": {"hay": 7}, "urn": recording.urn("ferry")});
    assert_eq!(recording.exports.to_json(), exports);
    Ok(())
}

#[test]
fn terraform() -> Result<()> {
    use harbour::terraform::harbour_example_com::v1::{BerthManifest, FerryManifest};

    let mut whole: Ferry = serde_json::from_value(whole_ferry())?;
    let data = FerryManifest.read(whole.clone().into())?;
    whole.status = None;
    assert_eq!(serde_yaml::from_str::<Ferry>(data.yaml.as_ref().unwrap())?, whole);
    assert_eq!(FerryManifest.metadata(), "k8s_harbour_example_com_ferry_v1_manifest");
    assert!(FerryManifest.schema().attribute("spec.captain.mate").unwrap().is_null_when_unset());

    let berth = Berth::new("one", BerthStatus::Taken).with_yaml("own");
    let data = BerthManifest.read(berth.clone().into())?;
    assert_eq!(data.k8s_yaml.as_deref(), Some("own"));
    assert_eq!(Berth::from((data, BerthStatus::Taken)), berth);
    Ok(())
}

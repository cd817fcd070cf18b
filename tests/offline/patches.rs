//! Patch types, without a server.

use std::sync::Arc;

use crd2rs_workspace::pumps::example_com::v1::{Pump, PumpList, PumpSpec};
use crd2rs_workspace::pumps::patch::example_com::v1::{PumpPatch, PumpPatchList, PumpSpecPatch};
use crd2rs_workspace::pumps::patch::k8s::core_v1::HostAliasPatch;
use crd2rs_workspace::pumps::patch::{Error, Field};
use crd2rs_workspace::steered;
use k8s_openapi::api::core::v1::HostAlias;
use serde_json::{Value, from_value, json};

#[test]
fn only_what_was_set_is_written() {
    let patch = PumpPatch::new("p")
        .in_namespace("a")
        .with_spec(PumpSpecPatch::new().with_speed(0));
    let expected = json!({
        "apiVersion": "example.com/v1",
        "kind": "Pump",
        "metadata": {"name": "p", "namespace": "a"},
        "spec": {"speed": 0},
    });
    assert_eq!(json!(patch), expected);
    assert_eq!(from_value::<PumpPatch>(expected).unwrap(), patch);
}

#[test]
fn a_field_and_an_entry_can_be_null() {
    let mut spec = PumpSpecPatch::new().with_flows([("in".to_owned(), 1)].into());
    spec.speed = Field::Null;
    spec.extra = Field::Null;
    spec.flows
        .get_or_insert_default()
        .insert("out".to_owned(), None);
    let expected = json!({"extra": null, "flows": {"in": 1, "out": null}, "speed": null});
    assert_eq!(json!(spec), expected);
    assert_eq!(from_value::<PumpSpecPatch>(expected).unwrap(), spec);
}

#[test]
fn a_field_converts_from_what_is_in_hand() {
    let spec = json!({"tank": "t", "filter": {"mesh": 1}, "flows": {"in": 1}, "hostAliases": [{"ip": "a"}], "pipes": [{"name": "a"}]});
    let plain: PumpSpec = from_value(spec.clone()).unwrap();
    let patch = PumpSpecPatch {
        tank: plain.tank.as_str().into(),
        note: None::<&str>.into(),
        speed: plain.speed.into(),
        filter: plain.filter.unwrap().into(),
        power: plain.power.into(),
        flows: plain.flows.into(),
        host_aliases: plain.host_aliases.into(),
        pipes: plain.pipes.unwrap().into(),
        ..PumpSpecPatch::new()
    };
    assert_eq!(json!(patch), spec);
    assert_eq!(patch.speed, Field::Unset);

    use crd2rs_workspace::small::{home_example_com::v1::kettle::Mode, patch};
    let mode: patch::Field<Mode> = "keep-warm".into();
    assert_eq!(mode.get(), Some(&Mode::KeepWarm));
}

#[test]
fn a_reused_type_has_no_required_field_either() {
    let alias = HostAliasPatch::new().with_hostnames(vec!["a".to_owned()]);
    let spec = PumpSpecPatch::new()
        .with_tank("t")
        .with_host_aliases(vec![alias]);
    assert_eq!(json!(spec)["hostAliases"], json!([{"hostnames": ["a"]}]));
    let error = PumpSpec::try_from(spec).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the patch lacks `hostAliases[0].ip`, which is required"
    );
    assert_eq!(
        json!(HostAliasPatch::from(HostAlias::default())),
        json!({"ip": ""})
    );
}

#[test]
fn a_patch_converts_from_and_to_its_plain_type() {
    let spec = json!({"tank": "t", "note": null, "extra": {"a": null}, "flows": {"a": 1}, "pipes": [{"name": "a"}]});
    let plain = Pump::new("p", from_value(spec).unwrap());
    let patch = PumpPatch::from(plain.clone());
    assert_eq!(json!(patch), json!(plain));
    assert_eq!(Pump::try_from(patch), Ok(plain));

    let missing = |field: &str| {
        Err(Error::Missing {
            field: field.to_owned(),
        })
    };
    assert_eq!(Pump::try_from(PumpPatch::new("p")), missing("spec"));
    let spec = PumpSpecPatch {
        tank: Field::Null,
        ..PumpSpecPatch::new()
    };
    assert_eq!(
        Pump::try_from(PumpPatch::new("p").with_spec(spec)),
        missing("spec.tank")
    );
    let spec = PumpSpecPatch {
        speed: Field::Null,
        ..PumpSpecPatch::new().with_tank("t")
    };
    assert_eq!(PumpSpec::try_from(spec), Ok(PumpSpec::new("t")));
}

#[test]
fn a_type_of_the_user_s_own_stays_in_a_patch() {
    use steered::patch::awkward_example_com::v1::SampleSpecPatch;
    let json = json!({"labels": {"a": "::1", "b": null}, "note": null, "retry": {"limit": 3}});
    let spec: SampleSpecPatch = from_value(json.clone()).unwrap();
    assert_eq!(spec.retry.get().unwrap().limit.get(), Some(&3_u8));
    assert_eq!(json!(spec), json);
}

#[test]
fn an_object_from_before_a_requirement_is_read() {
    let list = json!({"metadata": {}, "items": [{"spec": {"tank": "t"}}, {"spec": {"speed": 1}}]});
    assert!(from_value::<PumpList>(list.clone()).is_err());
    let items = from_value::<PumpPatchList>(list).unwrap().items;
    assert_eq!(
        Vec::from_iter(items.into_iter().map(|item| Pump::try_from(item).is_ok())),
        [true, false]
    );
}

fn live(entries: Value) -> Pump {
    let metadata = json!({"name": "p", "namespace": "a", "uid": "1", "managedFields": entries});
    from_value(json!({"metadata": metadata, "spec": {"tank": "t", "speed": 1}})).unwrap()
}

fn entry(operation: &str, api_version: &str) -> Value {
    json!({"manager": "me", "operation": operation, "apiVersion": api_version, "fieldsV1": {"f:spec": {"f:speed": {}}}})
}

#[test]
fn only_an_apply_is_extracted() {
    let nothing = PumpPatch::new("p").in_namespace("a");
    let applied = live(json!([entry("Apply", "example.com/v1")]));
    let expected = nothing
        .clone()
        .with_spec(PumpSpecPatch::new().with_speed(1));
    assert_eq!(
        PumpPatch::extract(&Arc::new(applied.clone()), "me"),
        Ok(expected.clone())
    );
    assert_eq!(
        PumpPatch::extract(&PumpPatch::from(applied.clone()), "me"),
        Ok(expected)
    );
    assert_eq!(PumpPatch::extract(&applied, "you"), Ok(nothing.clone()));
    assert_eq!(
        PumpPatch::extract_status(&applied, "me"),
        Ok(nothing.clone())
    );
    assert_eq!(
        PumpPatch::extract(&live(json!([entry("Update", "example.com/v1")])), "me"),
        Ok(nothing)
    );

    let recorded = "example.com/v1beta1".to_owned();
    assert_eq!(
        PumpPatch::extract(&live(json!([entry("Apply", &recorded)])), "me"),
        Err(Error::OtherVersion { recorded })
    );
}

//! Types from `tests/fixtures/loose`, whose schemas leave things open.

use std::collections::BTreeMap;

use crd2rs_workspace::loose::loose_example_com::v1::{Lamp, Mount, MountSpec, lamp, probe, tenant};
use k8s_openapi::api::core::v1::{EnvFromSource, LocalObjectReference};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

fn object(kind: &str, spec: Value) -> Value {
    json!({"apiVersion": "loose.example.com/v1", "kind": kind, "metadata": {"name": "a"}, "spec": spec})
}

#[test]
fn an_empty_name_is_written_only_where_it_is_required() {
    let input = json!({
        "secretRef": {},
        "imagePullSecrets": [{"name": "a"}, {"name": ""}],
        "envFrom": [{"configMapRef": {}, "secretRef": {"name": ""}}, {"configMapRef": {"name": "b"}}],
    });
    let spec: MountSpec = serde_json::from_value(input.clone()).unwrap();
    assert_eq!(spec.secret_ref, Some(LocalObjectReference::default()));
    let _: &Option<Vec<LocalObjectReference>> = &spec.image_pull_secrets;
    let _: &Option<Vec<EnvFromSource>> = &spec.env_from;
    assert_eq!(serde_json::to_value(&spec).unwrap(), input);
    let mut cbor = Vec::new();
    ciborium::into_writer(&spec, &mut cbor).unwrap();
    assert_eq!(ciborium::from_reader::<Value, _>(&cbor[..]).unwrap(), input);
    Mount::new("a").with_spec(spec).validate().unwrap();
}

#[test]
fn a_node_with_several_types_holds_each() {
    for spec in [
        json!({"rooms": "study", "shade": false, "tags": {"a": "b"}}),
        json!({"rooms": ["study"], "shade": {"colour": "red"}, "tags": ["a"]}),
    ] {
        let input = object("Lamp", spec);
        let lamp: Lamp = serde_json::from_value(input.clone()).unwrap();
        assert_eq!(serde_json::to_value(&lamp).unwrap(), input);
        lamp.validate().unwrap();
    }
    for spec in [json!({"rooms": 1}), json!({"rooms": [1]})] {
        let lamp: Lamp = serde_json::from_value(object("Lamp", spec)).unwrap();
        lamp.validate().unwrap_err();
    }
    // Its alternatives speak only of objects, so it is still a struct.
    assert_eq!(lamp::Bulb::new().with_watts(40).watts, Some(40));
}

#[test]
fn a_flattened_struct_takes_its_own_keys() {
    #[derive(Serialize, Deserialize)]
    struct Beside<T> {
        #[serde(flatten)]
        known: T,
        #[serde(flatten)]
        rest: BTreeMap<String, Value>,
    }
    let text = r#"{"secretRef":{"name":"x"},"z":1}"#;
    let spec: Beside<MountSpec> = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&spec).unwrap(), text);

    let mut input = object("Mount", json!({}));
    input["z"] = 1.into();
    let root: Beside<Mount> = serde_json::from_value(input).unwrap();
    assert_eq!(root.rest, [("z".to_owned(), 1.into())].into());
}

#[test]
fn values_that_differ_only_in_case_have_names_that_say_so() {
    use tenant::Dimming;
    let released = [Dimming::Fade2, Dimming::Fade];
    assert_eq!([Dimming::FadeLowercase, Dimming::FadeCapitalized], released);
    assert_eq!(released.map(|value| value.to_string()), ["fade", "Fade"]);
    assert!(matches!(
        tenant::Spec::new().dimming_or_default(),
        Dimming::FadeLowercase
    ));
}

#[test]
fn a_type_may_have_the_name_of_a_derive() {
    let spec = probe::Spec::new()
        .with_debug(probe::Debug::new().with_step("a"))
        .with_hash(probe::Hash::Long);
    let text = format!("{:?}", spec.clone());
    assert!(text.contains("Breakpoint { step: Some(\"a\") }"), "{text}");
    assert_ne!(spec, spec.clone().with_clone(probe::Clone::new()));
}

//! The code that `tests/fixtures/steered.toml` asks for.

use std::collections::HashSet;
use std::net::Ipv4Addr;

use crd2rs_workspace::steered::awkward_example_com::v1::{
    Sample, SampleSpec, WordSpec, envelope, sample, word, workload,
};
use serde_json::{Value, json};

#[test]
fn a_pinned_name_chooses_first() {
    let server = word::Server {
        tls: Some(word::Tls {
            cert: Some("a".into()),
        }),
    };
    let client = word::Client {
        tls: Some(word::ClientTls {
            ca: Some("b".into()),
        }),
    };
    let spec: WordSpec = word::Dictionary {
        server: Some(server),
        client: Some(client),
        ..Default::default()
    };
    let wire = json!({"server": {"tls": {"cert": "a"}}, "client": {"tls": {"ca": "b"}}});
    assert_eq!(serde_json::to_value(spec).unwrap(), wire);
}

#[test]
fn a_renamed_kubernetes_type_is_generated() {
    let spec: workload::Spec =
        serde_json::from_value(json!({"tolerations": [{"key": "k"}]})).unwrap();
    assert_eq!(
        spec.tolerations.unwrap(),
        [workload::OwnToleration {
            key: Some("k".into()),
            ..Default::default()
        }]
    );
}

#[test]
fn replaced_types_round_trip() {
    let owner = |team: Value| json!({"name": "n", "team": team, "since": "2024-05-06T07:08:09Z"});
    let full = json!({"count": 1, "labels": {"a": "127.0.0.1"}, "note": "x", "retry": {"limit": 3}, "owner": owner("t".into())});
    for wire in [
        full.clone(),
        json!({"note": null, "owner": owner(Value::Null)}),
        json!({}),
    ] {
        let spec: SampleSpec = serde_json::from_value(wire.clone()).unwrap();
        assert_eq!(serde_json::to_value(spec).unwrap(), wire);
    }
    let spec: SampleSpec = serde_json::from_value(full).unwrap();
    assert_eq!(
        (spec.count, spec.note, spec.retry.unwrap().limit),
        (Some(1_i32), Some(Some('x')), 3_u8)
    );
    assert_eq!(spec.labels.unwrap()["a"], Ipv4Addr::LOCALHOST);
}

#[test]
fn a_replaced_types_error_names_the_path() {
    let error = |spec: Value| {
        serde_json::from_value::<Sample>(json!({"spec": spec}))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error(json!({"labels": {"a": "x"}})),
        "invalid IP address syntax for `spec.labels`"
    );
    assert_eq!(
        error(json!({"retry": {}})),
        "missing field `limit` (`spec.retry.limit`)"
    );
}

#[test]
fn derives_go_where_the_fields_allow() {
    let specs = HashSet::from([WordSpec::new(), WordSpec::new()]);
    assert_eq!(specs.len(), 1);
    assert!(sample::Level::Low < sample::Level::High);
}

#[test]
fn json_schemas_have_the_wire_names() {
    let keys =
        |object: &Value| Vec::from_iter(object["properties"].as_object().unwrap().keys().cloned());
    let sample = schemars::schema_for!(Sample).to_value();
    assert_eq!(keys(&sample), ["apiVersion", "kind", "metadata", "spec"]);
    let spec = &sample["properties"]["spec"];
    assert!(keys(spec).contains(&"takenAt".to_owned()));
    assert_eq!(spec["properties"]["level"]["enum"], json!(["low", "high"]));

    let settings = schemars::schema_for!(envelope::Settings).to_value();
    assert_eq!(keys(&settings), ["additionalFields"]);
    assert_eq!(settings["x-kubernetes-preserve-unknown-fields"], true);
}

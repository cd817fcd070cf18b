use std::sync::Arc;

use serde_json::{Value, json};

use super::Awaited;
use crate::deploy::Unmet;
use crate::prepared::PreparedKind;
use crate::validate::{BuiltInKind, Kubernetes};

fn gate() -> PreparedKind {
    let object = |properties| json!({"type": "object", "properties": properties});
    let text = json!({"type": "string"});
    let conditions =
        json!({"type": "array", "items": object(json!({"type": text, "status": text}))});
    let status = object(json!({
        "phase": {"type": "string", "enum": ["Ready", "NotReady"]},
        "openDoors": {"type": "integer"},
        "parents": {"type": "array", "items": object(json!({"conditions": conditions}))},
        "notes": {"x-kubernetes-preserve-unknown-fields": true},
    }));
    let version =
        json!({"name": "v1", "schema": {"openAPIV3Schema": object(json!({"status": status}))}});
    PreparedKind::of(
        &Arc::new(
            json!({"spec": {"group": "example.com", "names": {"kind": "Gate"}, "versions": [version]}}),
        ),
        "v1",
    )
}

#[test]
fn a_wait_that_can_never_end_is_refused() {
    for (wait, cause) in [
        (
            json!({"condition": "Ready"}),
            "a Gate has no status.conditions",
        ),
        (json!({"rollout": true}), "only a Deployment"),
        (
            json!({"timeout": "1m"}),
            "needs a condition, fields or a rollout",
        ),
        (
            json!({"fields": {"status.phaze": "Ready"}}),
            "did you mean \"phase\"?",
        ),
        (
            json!({"fields": {"status.phase": "Done"}}),
            "is one of [\"Ready\",\"NotReady\"]",
        ),
        (json!({"fields": {"status.phase": "^D"}}), "is one of"),
        (json!({"fields": {"status.phase[0]": "*"}}), "not a list"),
        (
            json!({"fields": {"status.openDoors": "many"}}),
            "is a whole number",
        ),
        (
            json!({"fields": {"status.parents": "a"}}),
            "not a single value",
        ),
        (
            json!({"fields": {"status.parents[?(@.name=='a')]": "*"}}),
            "no field \"name\"",
        ),
        (json!({"fields": {"status.[": "*"}}), "is not a path"),
        (json!({"fields": {"": "*"}}), "is not a path"),
    ] {
        let error = Awaited::new(&wait, &gate(), &Value::Null)
            .err()
            .unwrap()
            .detail;
        assert!(error.contains(cause), "{wait}: {error}");
    }
}

#[test]
fn a_field_holds_only_with_its_whole_and_current_value() {
    let parent = |status, observed| json!({"conditions": [{"type": "Other"}, {"type": "Accepted", "status": status, "observedGeneration": observed}]});
    let live = json!({
        "metadata": {"generation": 2, "labels": {"a.b/c": "d"}},
        "status": {"phase": "NotReady", "openDoors": 3, "notes": {"list": [true]}, "parents": [parent("True", 2), parent("True", 1), parent("False", 2)]},
    });
    for (path, value, holds) in [
        ("status.phase", json!("Ready"), false),
        ("{.status.phase}", json!("NotReady"), true),
        ("status.phase", json!("^Not"), true),
        ("status.open_doors", json!(3), true),
        ("status.openDoors", json!("3"), true),
        ("status.notes.list[0]", json!(true), true),
        ("status.notes.list[1]", json!("*"), false),
        ("status.parents", json!("*"), true),
        ("metadata.labels[\"a.b/c\"]", json!("d"), true),
        ("metadata.labels.a\\.b/c", json!("d"), true),
        (
            "status.parents[0].conditions[?(@.type==\"Accepted\")].status",
            json!("True"),
            true,
        ),
        (
            "status.parents[0].conditions[?(@.type == 'Missing')].status",
            json!("True"),
            false,
        ),
        (
            "status.parents[1].conditions[?(@.type==Accepted)].status",
            json!("True"),
            false,
        ),
        (
            "status.parents[*].conditions[?(@.type==\"Accepted\")].status",
            json!("True"),
            false,
        ),
    ] {
        let awaited =
            Awaited::new(&json!({"fields": {path: value}}), &gate(), &Value::Null).unwrap();
        assert_eq!(awaited.check(&live).is_ok(), holds, "{path}");
    }
}

#[test]
fn a_rollout_ends_when_kubectl_says_so() {
    let stuck = json!([{"type": "Available", "status": "True"}, {"type": "Progressing", "reason": "ProgressDeadlineExceeded"}]);
    let partition = json!({"rollingUpdate": {"partition": 1}});
    for (kind, strategy, mut status, expected) in [
        (
            "Deployment",
            json!({}),
            json!({"replicas": 2, "updatedReplicas": 2, "availableReplicas": 2}),
            "done",
        ),
        (
            "Deployment",
            json!({}),
            json!({"replicas": 2, "updatedReplicas": 2, "availableReplicas": 2, "observedGeneration": 1}),
            "waits",
        ),
        (
            "Deployment",
            json!({}),
            json!({"replicas": 3, "updatedReplicas": 2, "availableReplicas": 2}),
            "waits",
        ),
        (
            "Deployment",
            json!({}),
            json!({"replicas": 2, "updatedReplicas": 2, "availableReplicas": 1}),
            "waits",
        ),
        (
            "Deployment",
            json!({}),
            json!({"conditions": stuck}),
            "failed",
        ),
        (
            "Deployment",
            json!({}),
            json!({"conditions": stuck, "observedGeneration": 1}),
            "waits",
        ),
        ("DaemonSet", json!({}), json!({}), "done"),
        (
            "DaemonSet",
            json!({}),
            json!({"desiredNumberScheduled": 2, "updatedNumberScheduled": 2, "numberAvailable": 1}),
            "waits",
        ),
        (
            "DaemonSet",
            json!({"type": "OnDelete"}),
            json!({}),
            "failed",
        ),
        (
            "StatefulSet",
            partition.clone(),
            json!({"readyReplicas": 2, "updatedReplicas": 1}),
            "done",
        ),
        (
            "StatefulSet",
            partition,
            json!({"readyReplicas": 2}),
            "waits",
        ),
        (
            "StatefulSet",
            json!({}),
            json!({"readyReplicas": 2, "currentRevision": "a", "updateRevision": "b"}),
            "waits",
        ),
    ] {
        status["observedGeneration"] = status["observedGeneration"].as_i64().unwrap_or(2).into();
        let live = json!({"kind": kind, "metadata": {"generation": 2}, "spec": {"replicas": 2, "updateStrategy": strategy}, "status": status});
        let definition = BuiltInKind::find("apps/v1", kind, Kubernetes::default())
            .unwrap()
            .unwrap()
            .definition();
        let awaited = Awaited::new(
            &json!({"rollout": true}),
            &PreparedKind::of(&Arc::new(definition), "v1"),
            &Value::Null,
        )
        .unwrap();
        let outcome = match awaited.check(&live) {
            Ok(()) => "done",
            Err(Unmet::SoFar(_)) => "waits",
            Err(Unmet::ForGood(_)) => "failed",
        };
        assert_eq!(outcome, expected, "{live}");
    }
}

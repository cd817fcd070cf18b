//! A wait for a rollout, which is judged as `kubectl rollout status` judges it.

use serde_json::Value;

use crate::deploy::Unmet;
use crate::prepared::PreparedKind;

const ON_DELETE: &str = "the strategy OnDelete has no rollout";

pub(super) fn check_possible(kind: &PreparedKind, manifest: &Value) -> Result<(), String> {
    if kind.group() != "apps" || !["Deployment", "DaemonSet", "StatefulSet"].contains(&kind.kind())
    {
        return Err("only a Deployment, a DaemonSet or a StatefulSet has a rollout".to_owned());
    }
    match is_on_delete(manifest) {
        true => Err(ON_DELETE.to_owned()),
        false => Ok(()),
    }
}

fn is_on_delete(object: &Value) -> bool {
    object["spec"]["updateStrategy"]["type"] == "OnDelete"
}

pub(super) fn check(live: &Value) -> Result<(), Unmet> {
    let (spec, status) = (&live["spec"], &live["status"]);
    let number = |value: &Value| value.as_i64().unwrap_or_default();
    let count = |key: &str| number(&status[key]);
    let reach = |key: &str, goal: i64, state: &str| match count(key) {
        count if count < goal => Err(Unmet::SoFar(format!(
            "its rollout has {count} of {goal} pods {state}"
        ))),
        _ => Ok(()),
    };
    let wait_if = |is_pending: bool, cause: &str| {
        if is_pending {
            Err(Unmet::SoFar(cause.to_owned()))
        } else {
            Ok(())
        }
    };
    if is_on_delete(live) {
        return Err(Unmet::ForGood(ON_DELETE.to_owned()));
    }
    wait_if(
        count("observedGeneration") < number(&live["metadata"]["generation"]),
        "its rollout has not started",
    )?;
    let replicas = number(&spec["replicas"]);
    match live["kind"].as_str() {
        Some("Deployment") => {
            let mut conditions = status["conditions"].as_array().into_iter().flatten();
            if conditions.any(|one| {
                one["type"] == "Progressing" && one["reason"] == "ProgressDeadlineExceeded"
            }) {
                return Err(Unmet::ForGood(
                    "its rollout exceeded its progress deadline".to_owned(),
                ));
            }
            reach("updatedReplicas", replicas, "updated")?;
            wait_if(
                count("replicas") > count("updatedReplicas"),
                "its rollout has old pods left",
            )?;
            reach("availableReplicas", count("updatedReplicas"), "available")
        }
        Some("DaemonSet") => {
            reach(
                "updatedNumberScheduled",
                count("desiredNumberScheduled"),
                "updated",
            )?;
            reach(
                "numberAvailable",
                count("desiredNumberScheduled"),
                "available",
            )
        }
        _ => {
            reach("readyReplicas", replicas, "ready")?;
            match &spec["updateStrategy"]["rollingUpdate"] {
                Value::Null => wait_if(
                    status["updateRevision"] != status["currentRevision"],
                    "its rollout has old pods left",
                ),
                rolling => rolling["partition"].as_i64().map_or(Ok(()), |kept| {
                    reach("updatedReplicas", replicas - kept, "updated")
                }),
            }
        }
    }
}

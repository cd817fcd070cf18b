//! Tolerations, with values worked out from their rules.

#![cfg(feature = "tolerations")]

use std::time::Duration;

use crd2rs_runtime::tolerations::arangodb::{self, Mode, ServerGroup};
use crd2rs_runtime::tolerations::{Stay, add, merge, no_execute};
use k8s_openapi::api::core::v1::Toleration;
use serde_json::{Value, json};

fn seconds(count: u64) -> Stay {
    Stay::For(Duration::from_secs(count))
}

fn toleration(fields: Value) -> Toleration {
    serde_json::from_value(fields).unwrap()
}

#[test]
fn no_execute_lasts_for_a_duration_or_forever() {
    assert_eq!(
        json!(no_execute("k", Stay::Forever)),
        json!({"key": "k", "operator": "Exists", "effect": "NoExecute"})
    );
    for (duration, expected) in [
        (Duration::ZERO, 0),
        (Duration::from_millis(1999), 1),
        (Duration::MAX, i64::MAX),
    ] {
        assert_eq!(
            no_execute("k", Stay::For(duration)).toleration_seconds,
            Some(expected)
        );
    }
}

#[test]
fn one_that_is_there_stays_as_it_is() {
    let mut list = vec![no_execute("k", seconds(5)), toleration(json!({"key": "k"}))];
    let before = list.clone();
    assert!(!add(&mut list, no_execute("k", Stay::Forever)));
    assert!(!add(
        &mut list,
        toleration(json!({"key": "k", "operator": "Equal", "value": ""}))
    ));
    assert_eq!(list, before);
    for other in [
        json!({"key": "j"}),
        json!({"key": "k", "operator": "Exists"}),
        json!({"key": "k", "value": "v"}),
        json!({"key": "k", "effect": "NoSchedule"}),
    ] {
        assert!(add(&mut list, toleration(other)));
    }
    assert_eq!(list.len(), 6);
}

#[test]
fn merging_keeps_the_first_of_each() {
    let [a1, a2, b1, b2] = [("a", 1), ("a", 2), ("b", 1), ("b", 2)]
        .map(|(key, count)| no_execute(key, seconds(count)));
    assert_eq!(
        merge([vec![a1.clone()], vec![b1.clone(), a2], vec![b2]]),
        [a1, b1]
    );
}

#[test]
fn arangodb_presets() {
    use ServerGroup::{Agents, Coordinators, DbServers, Other, Single, SyncMasters, SyncWorkers};
    for (mode, single) in [
        (Mode::Single, Stay::Forever),
        (Mode::ActiveFailover, seconds(300)),
        (Mode::Cluster, seconds(300)),
    ] {
        for (group, stay) in [
            (Single, single),
            (Agents, Stay::Forever),
            (DbServers, seconds(300)),
            (Coordinators, seconds(15)),
            (SyncMasters, seconds(15)),
            (SyncWorkers, seconds(60)),
            (Other, seconds(60)),
        ] {
            let keys = [
                "node.kubernetes.io/not-ready",
                "node.kubernetes.io/unreachable",
                "node.alpha.kubernetes.io/unreachable",
            ];
            assert_eq!(
                arangodb::preset(mode, group),
                keys.map(|key| no_execute(key, stay)),
                "{mode:?} {group:?}"
            );
        }
    }
}

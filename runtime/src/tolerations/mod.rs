//! Tolerations for nodes that fail, on k8s-openapi's type, so they suit a pod and any CRD that
//! reuses it.
//!
//! ```
//! use std::time::Duration;
//!
//! use crd2rs_runtime::tolerations::{self, Stay};
//! use k8s_openapi::api::core::v1::PodSpec;
//!
//! let mut pod = PodSpec::default();
//! let list = pod.tolerations.get_or_insert_default();
//! tolerations::add(list, tolerations::no_execute(tolerations::NOT_READY, Stay::Forever));
//! tolerations::add_all(list, tolerations::node_failures(Stay::For(Duration::from_secs(30))));
//! let seconds: Vec<_> = list.iter().map(|one| one.toleration_seconds).collect();
//! assert_eq!(seconds, [None, Some(30), Some(30)]);
//! ```

pub mod arangodb;

use std::time::Duration;

use k8s_openapi::api::core::v1::Toleration;

/// The taint of a node that is not ready.
pub const NOT_READY: &str = "node.kubernetes.io/not-ready";
/// The taint of a node that the control plane cannot reach.
pub const UNREACHABLE: &str = "node.kubernetes.io/unreachable";
/// What old versions of Kubernetes call [`UNREACHABLE`].
pub const ALPHA_UNREACHABLE: &str = "node.alpha.kubernetes.io/unreachable";

/// How long a pod stays on a node that has the taint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stay {
    /// This long, rounded down to whole seconds.
    For(Duration),
    /// It is never evicted for this taint.
    Forever,
}

/// Tolerates the `NoExecute` taint with this key, whatever its value.
pub fn no_execute(key: impl Into<String>, stay: Stay) -> Toleration {
    Toleration {
        key: Some(key.into()),
        operator: Some("Exists".to_owned()),
        effect: Some("NoExecute".to_owned()),
        toleration_seconds: match stay {
            Stay::For(duration) => Some(duration.as_secs().try_into().unwrap_or(i64::MAX)),
            Stay::Forever => None,
        },
        ..Toleration::default()
    }
}

/// Tolerates [`NOT_READY`], [`UNREACHABLE`] and [`ALPHA_UNREACHABLE`], in that order.
pub fn node_failures(stay: Stay) -> Vec<Toleration> {
    [NOT_READY, UNREACHABLE, ALPHA_UNREACHABLE]
        .map(|key| no_execute(key, stay))
        .into()
}

/// Appends the toleration and returns `true`, unless the list has one with the same key, operator,
/// value and effect. That one stays as it is, with its own duration.
///
/// As in Kubernetes, a field that is not set is empty, and an empty operator is `Equal`.
pub fn add(list: &mut Vec<Toleration>, toleration: Toleration) -> bool {
    let is_new = list
        .iter()
        .all(|present| identity(present) != identity(&toleration));
    if is_new {
        list.push(toleration);
    }
    is_new
}

/// Calls [`add`] for each, in order.
pub fn add_all(list: &mut Vec<Toleration>, tolerations: impl IntoIterator<Item = Toleration>) {
    for toleration in tolerations {
        add(list, toleration);
    }
}

/// The first list as it is, with [`add_all`] of each later one.
pub fn merge(
    lists: impl IntoIterator<Item = impl IntoIterator<Item = Toleration>>,
) -> Vec<Toleration> {
    let mut lists = lists.into_iter();
    let mut merged = Vec::from_iter(lists.next().into_iter().flatten());
    add_all(&mut merged, lists.flatten());
    merged
}

fn identity(toleration: &Toleration) -> [&str; 4] {
    let Toleration {
        key,
        operator,
        value,
        effect,
        ..
    } = toleration;
    let [key, operator, value, effect] =
        [key, operator, value, effect].map(|field| field.as_deref().unwrap_or_default());
    [
        key,
        if operator.is_empty() {
            "Equal"
        } else {
            operator
        },
        value,
        effect,
    ]
}

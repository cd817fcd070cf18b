//! How long each server of an ArangoDB deployment waits for a failed node, as ArangoDB's operator
//! has it.

use std::time::Duration;

use k8s_openapi::api::core::v1::Toleration;

use super::{Stay, node_failures};

/// How a deployment is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// One server.
    Single,
    /// A leader and its followers.
    ActiveFailover,
    /// Agents, DB servers and coordinators.
    Cluster,
}

/// The job of a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ServerGroup {
    /// Stays forever in [`Mode::Single`], and otherwise 5 minutes.
    Single,
    /// Stay forever.
    Agents,
    /// Stay 5 minutes.
    DbServers,
    /// Stay 15 seconds.
    Coordinators,
    /// Stay 15 seconds.
    SyncMasters,
    /// Stay 1 minute.
    SyncWorkers,
    /// Any other server. It stays 1 minute.
    Other,
}

/// The [`node_failures`] for a server of this group.
pub fn preset(mode: Mode, group: ServerGroup) -> Vec<Toleration> {
    node_failures(match (group, mode) {
        (ServerGroup::Agents, _) | (ServerGroup::Single, Mode::Single) => Stay::Forever,
        (ServerGroup::DbServers | ServerGroup::Single, _) => Stay::For(Duration::from_secs(5 * 60)),
        (ServerGroup::Coordinators | ServerGroup::SyncMasters, _) => {
            Stay::For(Duration::from_secs(15))
        }
        (ServerGroup::SyncWorkers | ServerGroup::Other, _) => Stay::For(Duration::from_secs(60)),
    })
}

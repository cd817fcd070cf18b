//! Managed resources: one for each version of each kind, and `k8s_crd`.

mod calls;
mod cluster;
mod crd;
mod drift;
mod journal;
mod messages;
mod object;
mod resource;
mod schema;
mod settings;
mod values;
mod waiting;

pub(super) use self::calls::Resources;
pub(super) use self::cluster::Cluster;

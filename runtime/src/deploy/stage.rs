//! The order in which kinds are deployed.

use super::ObjectId;

/// Nothing in a stage needs anything in the same or a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Namespaces,
    Definitions,
    Identities,
    /// The server checks a binding against its role.
    Bindings,
    /// These change or limit what comes later, as a StorageClass does a claim.
    Policies,
    Configuration,
    /// A pod learns of the services that are there when it starts.
    Services,
    Workloads,
    /// The server calls a workload for these, so they would block everything until it runs.
    Extensions,
    CustomResources,
}

/// The groups that are Kubernetes' own and end in `.k8s.io`. CRDs use that ending too.
const BUILT_IN: [&str; 14] = [
    "authentication",
    "authorization",
    "certificates",
    "coordination",
    "discovery",
    "events",
    "flowcontrol.apiserver",
    "internal.apiserver",
    "networking",
    "node",
    "resource",
    "scheduling",
    "storage",
    "storagemigration",
];

impl Stage {
    pub fn of(id: &ObjectId) -> Self {
        let group = id.group.strip_suffix(".k8s.io");
        match (group.unwrap_or(&id.group), &*id.kind) {
            ("", "Namespace") => Self::Namespaces,
            ("apiextensions", _) => Self::Definitions,
            ("", "ServiceAccount") | ("rbac.authorization", "Role" | "ClusterRole") => {
                Self::Identities
            }
            ("rbac.authorization", "RoleBinding" | "ClusterRoleBinding") => Self::Bindings,
            ("", "LimitRange" | "ResourceQuota")
            | ("networking", "IngressClass" | "NetworkPolicy")
            | ("node" | "scheduling" | "storage", _) => Self::Policies,
            ("", "ConfigMap" | "PersistentVolume" | "PersistentVolumeClaim" | "Secret")
            | ("resource", _) => Self::Configuration,
            ("", "Service") => Self::Services,
            ("admissionregistration" | "apiregistration", _) => Self::Extensions,
            (name, _)
                if !id.group.contains('.') || (group.is_some() && BUILT_IN.contains(&name)) =>
            {
                Self::Workloads
            }
            _ => Self::CustomResources,
        }
    }
}

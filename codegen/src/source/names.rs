//! The API server's rules for the names in a CRD. They also keep those names safe as paths.

use crd2rs_schema::names::{self, Fault};

pub(super) fn check_group(group: &str) -> Result<(), String> {
    let lacks_dot = (!group.contains('.')).then_some("must be a domain with at least one dot");
    check(
        group,
        "a valid group",
        names::subdomain(group).or(lacks_dot),
    )
}

/// A built-in group needs no dot, so its module could take a name that the output has already.
pub(super) fn check_published_group(group: &str) -> Result<(), String> {
    const TAKEN: [&str; 11] = [
        "core",
        "default",
        "ext",
        "k8s",
        "lib",
        "patch",
        "pulumi",
        "std",
        "support",
        "terraform",
        "validate",
    ];
    match group {
        "" => Ok(()),
        _ if group.contains('.') => check_group(group),
        _ if TAKEN.contains(&group) => Err(format!("the group {group:?} has a reserved name")),
        _ => check_label(group),
    }
}

/// Checks the name of a version or a plural.
pub(super) fn check_label(name: &str) -> Result<(), String> {
    check(name, "valid", names::dns1035_label(name))
}

pub(crate) fn check_kind(kind: &str) -> Result<(), String> {
    check(kind, "a valid kind", names::kind(kind))
}

pub(super) fn check_scope(scope: &str) -> Result<(), String> {
    match scope {
        "Namespaced" | "Cluster" => Ok(()),
        _ => Err(format!(
            "{scope:?} is not a scope: it must be Namespaced or Cluster"
        )),
    }
}

fn check(name: &str, what: &str, fault: Fault) -> Result<(), String> {
    fault.map_or(Ok(()), |fault| {
        Err(format!("{name:?} is not {what}: it {fault}"))
    })
}

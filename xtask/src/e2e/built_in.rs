//! Built-in kinds, generated from a live server for the tests and programs of the root package.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use anyhow::Result;

use crate::cluster::Cluster;
use crate::workspace::{self, output};

const KINDS: &str = "Namespace,CustomResourceDefinition,ServiceAccount,Role,RoleBinding,\
    ClusterRole,ClusterRoleBinding,ConfigMap,Secret,PersistentVolumeClaim,Pod,\
    ReplicationController,Deployment,StatefulSet,DaemonSet,Job,Service,Ingress,\
    HorizontalPodAutoscaler";

/// Runs `crd2rs gen --from-cluster`, and returns a Cargo command under which the root package has
/// the result as its module `built_in`.
pub fn cargo_with_kinds_of(cluster: &Cluster) -> Result<Command> {
    // This builds the binary as `cargo test --workspace` does, so that build is reused.
    output(workspace::cargo(workspace::root()).args(["build", "--workspace", "--test", "cli"]))?;
    let mut crd2rs =
        Command::new(std::env::current_exe()?.with_file_name(format!("crd2rs{EXE_SUFFIX}")));
    let empty = tempfile::tempdir()?;
    crd2rs
        .args(["gen", "--with=validate,pulumi", "--from-cluster", KINDS])
        .current_dir(&empty);
    let module = workspace::root().join("target/built_in.rs");
    workspace::write_if_changed(&module, &output(cluster.give_to(&mut crd2rs))?)?;

    let mut cargo = workspace::cargo(workspace::root());
    cargo.env("CRD2RS_E2E_BUILT_IN", module);
    Ok(cargo)
}

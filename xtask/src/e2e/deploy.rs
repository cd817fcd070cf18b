//! The suite `deploy`: built-in kinds, the deployer and the installer example.

use anyhow::{Result, ensure};

use super::cargo::{build_example, run_ignored_tests};
use super::{Cluster, built_in};
use crate::workspace::output;

pub fn run() -> Result<()> {
    let cluster = Cluster::start()?;
    run_ignored_tests(built_in::cargo_with_kinds_of(&cluster)?, "deploy", &cluster)?;
    drop(cluster);

    let cluster = Cluster::start()?;
    let installer = build_example(built_in::cargo_with_kinds_of(&cluster)?, "installer")?;
    for (action, wanted) in [
        ("deploy", "Lock lock: created"),
        ("deploy", "Service packages/gateway: unchanged"),
        ("undeploy", "ControllerConfig patient: deleted"),
    ] {
        let shown = output(
            cluster
                .give_to(&mut std::process::Command::new(&installer))
                .arg(action),
        )?;
        ensure!(
            shown.contains(wanted),
            "`installer {action}` should show {wanted:?}:\n{shown}"
        );
    }
    println!("the installer example: ok");

    let _controllers = cluster.start_controllers()?;
    run_ignored_tests(
        built_in::cargo_with_kinds_of(&cluster)?,
        "namespaces",
        &cluster,
    )
}

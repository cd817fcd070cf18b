//! Waits for fields and for rollouts.

use std::process::Stdio;

use anyhow::{Result, ensure};
use serde_json::json;

use super::cli::APPLY;
use super::lamps::{Lamps, Scenario};

pub const SCENARIOS: [Scenario; 2] = [
    ("a wait for fields", fields),
    ("a wait for a rollout", rollout),
];

fn fields(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    lamps.define(|crd| crd.replace("conditions: {", "sockets: {"))?;
    let wait = |wait: &str| {
        lamps.configure(
            "desk",
            &format!("spec = {{ max_watts = 40 }}\nwait_for = {{ {wait} }}"),
        )
    };
    wait(r#"condition = "Accepted""#)?;
    workspace.fail(&["plan"], &["has no status.conditions"])?;
    wait(
        r#"fields = { "status.hoursLit" = 7, "status.sockets[?(@.type=='Accepted')].status" = "True" }"#,
    )?;
    let mut apply = workspace.command(APPLY).stdout(Stdio::null()).spawn()?;
    lamps.wait_until_there("desk")?;
    lamps.patch("desk", r#"{"status": {"hoursLit": 7}}"#)?;
    ensure!(apply.try_wait()?.is_none(), "it did not wait");
    lamps.patch(
        "desk",
        r#"{"status": {"sockets": [{"type": "Accepted", "status": "True"}]}}"#,
    )?;
    ensure!(apply.wait()?.success());
    wait(r#"fields = { "status.hours_lit" = 8 }, timeout = "1s""#)?;
    workspace
        .fail(APPLY, &["its status.hours_lit is 7"])
        .map(drop)
}

/// kubectl gives the same verdict on each status.
fn rollout(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    lamps.connect()?;
    let name = lamps.add_tables()?;
    let spec = r#"spec = { selector = { match_labels = { a = "b" } }, template = { metadata = { labels = { a = "b" } }, spec = { containers = [{ name = "web", image = "web" }] } } }"#;
    lamps.configure_built_in("apps_deployment", &name, spec)?;
    workspace.apply()?;
    lamps.configure_built_in(
        "apps_deployment",
        &name,
        &format!("{spec}\nwait_for = {{ rollout = true, timeout = \"1s\" }}"),
    )?;
    for (replicas, reason, refusal) in [
        (
            2,
            "ProgressDeadlineExceeded",
            Some("exceeded its progress deadline"),
        ),
        (2, "ReplicaSetUpdated", Some("old pods left")),
        (1, "NewReplicaSetAvailable", None),
    ] {
        let conditions = json!([{"type": "Available", "status": "True"}, {"type": "Progressing", "status": "True", "reason": reason}]);
        let status = json!({"status": {
            "observedGeneration": 1, "replicas": replicas, "updatedReplicas": 1, "readyReplicas": 1, "availableReplicas": 1, "conditions": conditions,
        }});
        cluster.kubectl(
            &[
                "patch",
                "deployment",
                &name,
                "--subresource=status",
                "--type=merge",
                "--patch",
                &status.to_string(),
            ],
            "",
        )?;
        let kubectl = cluster.kubectl(
            &["rollout", "status", "deployment", &name, "--watch=false"],
            "",
        );
        ensure!(kubectl.is_ok_and(|said| said.contains("successfully")) == refusal.is_none());
        match refusal {
            Some(cause) => workspace.fail(APPLY, &[cause])?,
            None => workspace.apply()?,
        };
    }
    Ok(())
}

//! The replacement of a tainted object, for which the CLIs drop the provider's private state.

use anyhow::{Result, ensure};

use super::cli::APPLY;
use super::lamps::{Lamps, Scenario};

pub const SCENARIOS: [Scenario; 4] = [
    ("a tainted object's namesake", namesake),
    ("a tainted object that another has changed", changed),
    ("a tainted object in another cluster", other_cluster),
    ("a tainted object that is slow to go", slow_to_go),
];

const SAVED_PLAN: &[&str] = &["apply", "replacement"];

fn plan_replacement(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    lamps.configure(
        "desk",
        "spec = { max_watts = 40 }\ndestroy_timeout = \"1s\"",
    )?;
    workspace.apply()?;
    lamps.taint()?;
    workspace
        .succeed(&["plan", "-out=replacement"], &["is tainted"])
        .map(drop)
}

fn namesake(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    plan_replacement(lamps)?;
    lamps.kubectl("delete", "desk", &[])?;
    lamps.create_by_hand("desk")?;
    let theirs = lamps.get("desk")?;
    workspace.fail(SAVED_PLAN, &["will not touch", "already exists"])?;
    ensure!(lamps.get("desk")? == theirs);
    Ok(())
}

fn changed(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    plan_replacement(lamps)?;
    lamps.patch("desk", r#"{"spec": {"maxWatts": 60}}"#)?;
    workspace.succeed(SAVED_PLAN, &["1 added, 0 changed, 1 destroyed"])?;
    ensure!(lamps.get("desk")?["spec"]["maxWatts"] == 40);
    Ok(())
}

fn other_cluster(
    lamps @ Lamps {
        workspace, spare, ..
    }: &Lamps,
) -> Result<()> {
    plan_replacement(lamps)?;
    let crd = fs_err::read_to_string(workspace.path("lamp.yaml"))?;
    spare.kubectl(&["create", "--filename=-"], &crd)?;
    spare.wait_for_crds()?;
    lamps.send(spare, &["create"], "desk", "{maxWatts: 40}")?;
    let theirs = || spare.kubectl(&["get", &lamps.crd_name(), "desk", "--output=json"], "");
    let before = theirs()?;
    fs_err::copy(spare.kubeconfig(), workspace.path("kubeconfig"))?;
    workspace.fail(SAVED_PLAN, &["is in another cluster"])?;
    ensure!(theirs()? == before);

    lamps.connect()?;
    workspace.succeed(APPLY, &["1 added, 0 changed, 1 destroyed"])?;
    workspace.ensure_empty_plan()
}

/// After a delete that fails, the state has only the private state of the plan.
fn slow_to_go(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    plan_replacement(lamps)?;
    lamps.patch(
        "desk",
        r#"{"metadata": {"finalizers": ["example.com/unplug"]}}"#,
    )?;
    workspace.fail(SAVED_PLAN, &["example.com/unplug"])?;
    lamps.patch("desk", r#"{"metadata": {"finalizers": null}}"#)?;
    lamps.create_by_hand("desk")?;
    let theirs = lamps.get("desk")?;
    workspace.fail(APPLY, &["already exists"])?;
    ensure!(lamps.get("desk")? == theirs);
    Ok(())
}

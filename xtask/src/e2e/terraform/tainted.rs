//! The replacement of a tainted object, for which the CLIs drop the provider's private state.

use anyhow::{Result, ensure};

use super::cli::{APPLY, UNREFRESHED};
use super::lamps::{Lamps, Scenario};

pub const SCENARIOS: [Scenario; 5] = [
    ("a tainted object's namesake", namesake),
    ("a tainted object that another has changed", changed),
    ("a tainted object in another cluster", other_cluster),
    ("a tainted object with no refresh", unrefreshed),
    ("a tainted object that is slow to go", slow_to_go),
];

const SAVED_PLAN: &[&str] = &["apply", "replacement"];
const REPLACED: &[&str] = &["1 added, 0 changed, 1 destroyed"];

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
    workspace.succeed(SAVED_PLAN, REPLACED)?;
    ensure!(lamps.get("desk")?["spec"]["maxWatts"] == 40);
    Ok(())
}

fn other_cluster(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    plan_replacement(lamps)?;
    let ensure_untouched = lamps.create_in_spare("desk")?;
    lamps.connect_to(lamps.spare)?;
    workspace.fail(SAVED_PLAN, &["is in another cluster"])?;
    ensure_untouched()?;

    lamps.connect()?;
    workspace.succeed(APPLY, REPLACED)?;
    workspace.ensure_empty_plan()
}

fn unrefreshed(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    plan_replacement(lamps)?;
    let ensure_untouched = lamps.create_in_spare("floor")?;
    lamps.connect_to(lamps.spare)?;
    workspace.fail(UNREFRESHED, &["Make a plan that refreshes"])?;
    // After the CRD has failed, a lamp that depends on it could not show that it still knows its cluster.
    let lamp = fs_err::read_to_string(workspace.path("lamp.tf"))?;
    workspace.write("lamp.tf", lamp.replace("k8s_crd.lamps", ""))?;
    workspace.fail(&["plan"], &["desk is in another cluster"])?;
    let names = lamps
        .spare
        .kubectl(&["get", &lamps.crd_name(), "--output=name"], "")?;
    ensure!(!names.contains("desk"), "the spare cluster has {names}");
    ensure_untouched()?;

    lamps.connect()?;
    workspace.succeed(UNREFRESHED, REPLACED)?;
    workspace.ensure_empty_plan()
}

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

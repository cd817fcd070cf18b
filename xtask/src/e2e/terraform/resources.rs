//! Managed resources, against a real API server.

use std::process::{Child, Stdio};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::cli::{APPLY, DESTROY};
use super::lamps::{Lamps, Scenario};
use super::relay::Relay;

pub const SCENARIOS: [Scenario; 6] = [
    ("planning and drift", drift),
    ("importing and destroying", ownership),
    ("waiting and cut-off applies", interruptions),
    ("a changing CRD", upgrades),
    ("what Terraform itself adds", meta_arguments),
    ("the provider's settings", settings),
];

const PLAIN: &str = "spec = { max_watts = 40 }";
const READY: &str =
    r#"{"status": {"hoursLit": 7, "conditions": [{"type": "Ready", "status": "True"}]}}"#;

fn drift(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    let spec =
        r#"spec = { max_watts = 40, note = "a", memory = "1024Mi", bulbs = [{ name = "left" }] }"#;
    lamps.configure("desk", &spec.replace("note", "code"))?;
    workspace.fail(&["plan"], &["spec: the code"])?;
    lamps.configure("desk", spec)?;
    ensure!(workspace.run(&["plan"])?.contains("2 to add"));
    lamps.connect()?;
    workspace.apply()?;

    lamps.patch("desk", r#"{"metadata": {"labels": {"a": "b"}}, "spec": {"memory": "1Gi", "colour": "red", "bulbs": [{"name": "right"}, {"name": "left"}]}}"#)?;
    lamps.patch("desk", READY)?;
    workspace.ensure_empty_plan()?;
    lamps.configure("desk", &spec.replace("1024Mi", "1048576Ki"))?;
    workspace.ensure_empty_plan()?;
    lamps.configure("desk", &spec.replace("40", "30"))?;
    workspace.fail(&["plan"], &["spec.max_watts: may only rise"])?;

    lamps.configure("desk", spec)?;
    lamps.patch("desk", r#"{"spec": {"note": "b"}}"#)?;
    workspace.fail(
        APPLY,
        &[
            "\"b\" -> \"a\"",
            "\"other\"",
            ".spec.note",
            "force_conflicts",
        ],
    )?;
    lamps.set_provider("force_conflicts = true")?;
    workspace.apply()?;
    let live = &lamps.get("desk")?["spec"];
    ensure!(
        live["note"] == "a" && live["colour"] == "red" && live["bulbs"][1].is_object(),
        "{live}"
    );

    lamps.kubectl("delete", "desk", &[])?;
    ensure!(
        workspace
            .apply()?
            .contains("1 added, 0 changed, 0 destroyed")
    );
    lamps.configure("wall", &spec.replace("40", "30"))?;
    ensure!(
        workspace
            .apply()?
            .contains("1 added, 0 changed, 1 destroyed")
    );
    ensure!(lamps.get("desk").is_err());
    let config = fs_err::read_to_string(workspace.path("lamp.tf"))?;
    workspace.write("lamp.tf", config.replace("\"default\"", "\"kube-public\""))?;
    ensure!(
        workspace
            .apply()?
            .contains("1 added, 0 changed, 1 destroyed")
    );
    ensure!(lamps.get("wall").is_err());
    lamps.kubectl("get", "wall", &["--namespace=kube-public"])?;
    workspace.run(DESTROY)?;
    ensure!(
        lamps
            .cluster
            .kubectl(&["get", "crd", &lamps.crd_name()], "")
            .is_err()
    );
    Ok(())
}

fn ownership(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    lamps.set_provider("force_conflicts = true")?;
    workspace.apply()?;
    lamps.create_by_hand("desk")?;
    lamps.create_by_hand("theirs")?;
    lamps.configure("desk", PLAIN)?;
    // Its own CRD is another's too, once the state has forgotten it.
    fs_err::remove_file(workspace.path("terraform.tfstate"))?;
    workspace.fail(APPLY, &["already exists", "import"])?;
    workspace.run(&["import", "k8s_crd.lamps", &lamps.crd_name()])?;
    workspace.fail(
        APPLY,
        &["Lamp default/desk already exists", "\"default/desk\""],
    )?;
    lamps.write(
        "import.tf",
        "import {\nto = LAMP_v1.it\nid = \"default/desk\"\n}",
    )?;
    ensure!(
        workspace
            .apply()?
            .contains("1 imported, 0 added, 1 changed")
    );
    lamps.configure(
        "desk",
        "spec = { max_watts = 60 }\ndestroy_timeout = \"1s\"",
    )?;
    workspace.apply()?;
    workspace.ensure_empty_plan()?;
    ensure!(
        lamps.get("desk")?["spec"] == json!({"maxWatts": 60, "colour": "white", "note": "mine"})
    );

    lamps.patch(
        "desk",
        r#"{"metadata": {"finalizers": ["example.com/unplug"]}}"#,
    )?;
    workspace.fail(DESTROY, &["example.com/unplug"])?;
    lamps.patch("desk", r#"{"metadata": {"finalizers": null}}"#)?;
    workspace.fail(DESTROY, &["would delete Lamp default/theirs"])?;
    lamps.kubectl("delete", "theirs", &[])?;
    workspace.run(DESTROY).map(drop)
}

fn interruptions(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    let waiting = format!("{PLAIN}\nwait_for = {{ condition = \"Ready\" }}");
    let start = |name| -> Result<(Child, Value)> {
        let apply = workspace
            .command(APPLY)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok((apply, lamps.wait_until_there(name)?))
    };
    lamps.connect()?;
    lamps.configure("desk", &waiting)?;
    lamps.write(
        "output.tf",
        "output \"hours\" { value = try(LAMP_v1.it.status.hours_lit, 0) }",
    )?;
    let (mut apply, created) = start("desk")?;
    apply.kill().and_then(|()| apply.wait())?;
    lamps.patch("desk", READY)?;
    workspace.apply()?;
    ensure!(lamps.get("desk")?["metadata"]["uid"] == created["metadata"]["uid"]);
    ensure!(workspace.run(&["output", "-raw", "hours"])? == "7");

    // A rule lets `maxWatts` only rise, so this one cannot be taken over.
    lamps.configure("porch", &waiting)?;
    let (mut apply, _) = start("porch")?;
    apply.kill().and_then(|()| apply.wait())?;
    lamps.configure("porch", "spec = { max_watts = 30 }")?;
    workspace.fail(APPLY, &["may only rise", "is tainted now"])?;
    workspace.apply()?;
    ensure!(lamps.get("porch")?["spec"]["maxWatts"] == 30);

    lamps.configure("wall", &waiting)?;
    let (mut apply, _) = start("wall")?;
    ensure!(apply.try_wait()?.is_none(), "it did not wait");
    lamps.patch("wall", READY)?;
    ensure!(apply.wait()?.success());
    // An update that gives up is tried again.
    lamps.configure(
        "wall",
        &waiting.replace("\"Ready\"", "\"Warm\", timeout = \"1s\""),
    )?;
    for _ in 0..2 {
        workspace.fail(APPLY, &["after 1s", "no condition Warm"])?;
    }

    let relay = Relay::start(cluster)?;
    workspace.write("kubeconfig", &relay.kubeconfig)?;
    lamps.configure(
        "floor",
        &waiting.replace("\"Ready\"", "\"Ready\", timeout = \"3s\""),
    )?;
    let (mut apply, _) = start("floor")?;
    relay.cut();
    ensure!(!apply.wait()?.success());
    lamps.connect()?;
    lamps.configure("floor", PLAIN)?;
    workspace.apply()?;
    workspace.ensure_empty_plan()
}

fn upgrades(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    lamps.configure_in("v1beta1", "desk", "spec = { max_watts = 40, note = \"a\" }")?;
    workspace.apply()?;
    let uid = lamps.get("desk")?["metadata"]["uid"].take();
    let state: Value = fs_err::read_to_string(workspace.path("terraform.tfstate"))?.parse()?;
    ensure!(state["resources"][1]["instances"][0]["schema_version"] == 1);

    let newer = |crd: &str| {
        crd.replace("note:", "shade:").replace(
            "            status:\n",
            "            label: {type: string}\n            status:\n",
        )
    };
    let fields = "spec = { max_watts = 40, shade = \"paper\" }\nlabel = \"new\"";
    lamps.define(newer)?;
    lamps.configure_in("v1beta1", "desk", fields)?;
    ensure!(
        workspace
            .apply()?
            .contains("0 added, 2 changed, 0 destroyed")
    );

    lamps.define(|crd| newer(crd).replace("v1beta1, served: true", "v1beta1, served: false"))?;
    lamps.configure("desk", fields)?;
    lamps.write(
        "moved.tf",
        "moved {\nfrom = LAMP_v1beta1.it\nto = LAMP_v1.it\n}",
    )?;
    ensure!(
        workspace
            .apply()?
            .contains("0 added, 1 changed, 0 destroyed")
    );

    // A version that the cluster does not serve yet takes the place of the one that was last applied.
    lamps.define(|crd| crd.replace("name: v1beta1", "name: v2"))?;
    lamps.configure_in("v2", "desk", PLAIN)?;
    lamps.write("moved.tf", "moved {\nfrom = LAMP_v1.it\nto = LAMP_v2.it\n}")?;
    workspace.apply()?;
    workspace.ensure_empty_plan()?;
    ensure!(lamps.get("desk")?["metadata"]["uid"] == uid);
    let edit = r#"[{"op": "add", "path": "/spec/names/shortNames", "value": ["lp"]}, {"op": "add", "path": "/spec/versions/0/deprecated", "value": true}]"#;
    lamps.cluster.kubectl(
        &[
            "patch",
            "crd",
            &lamps.crd_name(),
            "--type=json",
            "--patch",
            edit,
        ],
        "",
    )?;
    ensure!(workspace.run(&["plan"])?.contains("0 to add, 1 to change"));
    Ok(())
}

fn meta_arguments(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    let configure = |note: &str, memory: &str| {
        let bulbs = "tolist([{ name = \"left\" }, { name = sensitive(\"hunter2\") }])";
        let spec = format!(
            "spec = {{ max_watts = 40, note = \"{note}\", memory = {memory}, bulbs = {bulbs} }}"
        );
        lamps.configure(
            "desk",
            &format!("{spec}\nlifecycle {{ ignore_changes = [spec.max_watts] }}"),
        )
    };
    configure("a", "\"1Gi\"")?;
    workspace.apply()?;
    lamps.patch("desk", r#"{"spec": {"maxWatts": 60}}"#)?;
    configure("b", "\"1Gi\"")?;
    workspace.apply()?;
    ensure!(lamps.get("desk")?["spec"]["maxWatts"] == 60);

    // It is unknown in the plan, and then turns out to be no change.
    lamps.write(
        "later.tf",
        "resource \"terraform_data\" \"later\" { input = \"1024Mi\" }",
    )?;
    configure("b", "terraform_data.later.output")?;
    workspace.apply()?;
    lamps.patch("desk", r#"{"spec": {"bulbs": [{"name": "hunter2"}]}}"#)?;
    let plan = workspace.run(&["plan", "-destroy"])?;
    ensure!(!plan.contains("hunter2"), "{plan}");
    Ok(())
}

fn settings(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    let mut config: Value = fs_err::read_to_string(cluster.kubeconfig())?.parse()?;
    config["current-context"] = "another".into();
    workspace.write("named", config.to_string())?;
    lamps.configure("desk", PLAIN)?;
    let named = "config_path = \"~/named\"\nconfig_context = \"e2e\"";
    lamps.set_provider(&format!("{named}\noffline = true"))?;
    workspace.fail(APPLY, &["2 to add", "offline = true"])?;
    lamps.set_provider(named)?;
    workspace.apply()?;

    lamps.set_provider(&format!("{named}\nfield_manager = \"lighting\""))?;
    lamps.configure("desk", "spec = { max_watts = 60 }")?;
    lamps.define(|crd| crd.replace("note:", "shade:"))?;
    workspace.apply()?;
    let entries = lamps.get("desk")?["metadata"]["managedFields"].take();
    ensure!(
        entries[0]["manager"] == "lighting" && entries[1].is_null(),
        "{entries}"
    );
    Ok(())
}

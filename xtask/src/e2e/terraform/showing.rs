//! Values that no plan and no error may show.

use anyhow::{Result, ensure};
use serde_json::json;

use super::cli::APPLY;
use super::lamps::{Lamps, Scenario};

pub const SCENARIOS: [Scenario; 4] = [
    ("secrets", secrets),
    ("a piece of a value in a rule's message", pieces),
    ("a sensitive item that has moved", moved_items),
    ("a Secret's data source", rendered_secrets),
];

const WORD: &str = "locals { word = sensitive(\"hunter2\") }";

fn ensure_hidden(said: String) -> Result<()> {
    ensure!(
        !said.contains("hunter2") && !said.contains("aHVudGVy"),
        "{said}"
    );
    Ok(())
}

fn secrets(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    lamps.connect()?;
    let name = lamps.add_built_in(&["api/v1"], &["Secret", "Service"])?;
    let built_in = |kind, body| lamps.configure_built_in(kind, &name, body);
    // In a file of its own, since the CLIs print the lines around a mistake.
    lamps.write(
        "word.tf",
        "locals { word = sensitive(\"hunter2\") }\nlocals { plain = \"hunter2!\" }",
    )?;
    lamps.configure("desk", "spec = { max_watts = 40, code = local.word }")?;
    ensure_hidden(workspace.fail(APPLY, &["the code (hidden) is short"])?)?;
    lamps.configure("desk", "spec = { max_watts = 40 }")?;
    built_in(
        "service",
        "spec = { ports = [{ port = 80 }], external_name = \"${local.word}!\", type = \"ExternalName\" }",
    )?;
    ensure_hidden(workspace.fail(APPLY, &["spec.external_name: "])?)?;
    // Only the server knows its range of addresses.
    lamps.write(
        "address.tf",
        "locals { address = sensitive(\"192.0.2.77\") }",
    )?;
    built_in(
        "service",
        "spec = { ports = [{ port = 80 }], cluster_ip = local.address }",
    )?;
    let said = workspace.fail(
        APPLY,
        &[&format!("Service \"{name}\" is invalid"), "(hidden)"],
    )?;
    ensure!(!said.contains("192.0.2"), "{said}");
    built_in("secret", "data = { word = local.plain }")?;
    ensure_hidden(workspace.fail(APPLY, &["base64"])?)?;

    built_in(
        "secret",
        "string_data = { word = local.plain }\nimmutable = false",
    )?;
    ensure_hidden(workspace.apply()?)?;
    workspace.ensure_empty_plan()?;
    cluster.kubectl(
        &[
            "patch",
            "secret",
            &name,
            "--patch",
            r#"{"stringData": {"word": "hunter2?"}}"#,
        ],
        "",
    )?;
    let plan = workspace.run(&["plan"])?;
    ensure!(plan.contains("1 to change"), "{plan}");
    ensure_hidden(plan)?;

    // Go stores this `false`, so it is drift when it goes.
    built_in("secret", "immutable = false")?;
    lamps.configure("desk", "spec = { max_watts = 40, note = local.word }")?;
    workspace.apply()?;
    cluster.kubectl(
        &[
            "patch",
            "secret",
            &name,
            "--patch",
            r#"{"immutable": null}"#,
        ],
        "",
    )?;
    ensure!(workspace.run(&["plan"])?.contains("1 to change"));
    lamps.define(|crd| {
        crd.replace(
            "note: {type: string}",
            "note: {type: array, items: {type: string}}",
        )
    })?;
    lamps.configure("desk", "spec = { max_watts = 40, note = [] }")?;
    ensure_hidden(workspace.fail(APPLY, &["-replace"])?)
}

fn pieces(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    lamps.write("word.tf", WORD)?;
    workspace.apply()?;
    lamps.configure(
        "desk",
        r#"spec = { max_watts = 40, dsn = "admin:${local.word}@db" }"#,
    )?;
    ensure_hidden(workspace.fail(&["plan"], &["spec.dsn: remove (hidden)"])?)?;
    // Now only the cluster has the rule.
    lamps.define(|crd| crd.replace("!self.contains('@')", "true"))?;
    let config = fs_err::read_to_string(workspace.path("lamp.tf"))?;
    workspace.write(
        "lamp.tf",
        config.replace("depends_on = [k8s_crd.lamps]", ""),
    )?;
    let target = format!(
        "-target={}.it",
        config.split('"').nth(1).unwrap_or_default()
    );
    ensure_hidden(workspace.fail(
        &["apply", "-auto-approve", &target],
        &["is invalid", "remove (hidden)"],
    )?)
}

fn moved_items(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    lamps.write("word.tf", WORD)?;
    let spec =
        r#"spec = { max_watts = 40, args = ["--x", "--password=${local.word}"], note = "a" }"#;
    lamps.configure("desk", spec)?;
    workspace.apply()?;
    lamps.patch(
        "desk",
        r#"{"spec": {"args": ["--x --password=hunter2"], "note": "hunter2"}}"#,
    )?;
    ensure_hidden(workspace.succeed(&["plan"], &["1 to change"])?)?;

    // What stands for a hidden value is never sent.
    let ignoring = "lifecycle { ignore_changes = [spec.args, spec.note] }";
    lamps.configure("desk", &format!("{}\n{ignoring}", spec.replace("40", "50")))?;
    ensure_hidden(workspace.apply()?)?;
    lamps.ensure_spec(
        "desk",
        json!({"args": ["--x --password=hunter2"], "note": "hunter2"}),
    )?;
    lamps.configure("desk", &spec.replace("40", "50"))?;
    lamps.set_provider("force_conflicts = true")?;
    ensure_hidden(workspace.apply()?)?;
    lamps.ensure_spec(
        "desk",
        json!({"args": ["--x", "--password=hunter2"], "note": "a"}),
    )
}

fn rendered_secrets(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.add_built_in(&["api/v1"], &["Secret"])?;
    lamps.write("word.tf", "locals { word = \"hunter2\" }")?;
    let source = r#"
        data "k8s_secret_v1_manifest" "it" {
          metadata    = { name = "a", namespace = "default" }
          string_data = { word = local.word }
        }
        resource "terraform_data" "copy" { triggers_replace = data.k8s_secret_v1_manifest.it.yaml }"#;
    lamps.write("data.tf", source)?;
    ensure_hidden(workspace.succeed(&["plan"], &["(sensitive value)"])?)?;
    lamps.write(
        "output.tf",
        "output \"it\" { value = data.k8s_secret_v1_manifest.it.yaml }",
    )?;
    ensure_hidden(workspace.fail(&["plan"], &["refers to sensitive values"])?)
}

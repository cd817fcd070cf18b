//! `replace_on_immutable`.

use anyhow::{Result, ensure};

use super::cli::APPLY;
use super::lamps::{Lamps, Scenario};

pub const SCENARIOS: [Scenario; 2] = [
    ("a change that a rule forbids", rules),
    ("a change that only the server forbids", built_in),
];

const ON: &str = "replace_on_immutable = true";
const REPLACED: &str = "1 added, 0 changed, 1 destroyed";
const UPDATED: &str = "0 added, 1 changed, 0 destroyed";

fn rules(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    let configure = |watts: &str, more: &str| {
        lamps.configure("desk", &format!("spec = {{ max_watts = {watts} }}\n{more}"))
    };
    configure("40", "")?;
    workspace.apply()?;
    configure("30", "")?;
    workspace.fail(&["plan"], &["may only rise", ON])?;
    configure("30, code = \"short\"", ON)?;
    workspace.fail(&["plan"], &["is short"])?;
    configure("30", ON)?;
    workspace.succeed(APPLY, &[REPLACED])?;
    configure("50", ON)?;
    workspace.succeed(APPLY, &[UPDATED])?;

    // The plan was an update, so this apply deletes nothing.
    let uid = lamps.get("desk")?["metadata"]["uid"].take();
    lamps.write(
        "later.tf",
        r#"resource "terraform_data" "later" { input = 20 }"#,
    )?;
    configure("terraform_data.later.output", ON)?;
    workspace.fail(APPLY, &["may only rise"])?;
    ensure!(lamps.get("desk")?["metadata"]["uid"] == uid);
    workspace.succeed(APPLY, &[REPLACED]).map(drop)
}

fn built_in(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    let name = lamps.add_tables()?;
    let configure = |kind: &str, spec: &str, pod: &str| {
        let template = format!(
            r#"template = {{ metadata = {{ labels = {{ a = "b" }} }}, spec = {{ containers = [{{ name = "web", image = "web" }}], {pod} }} }}"#
        );
        lamps.configure_built_in(
            kind,
            &name,
            &format!("spec = {{ {template}, {spec} }}\n{ON}"),
        )
    };
    configure("batch_job", "", r#"restart_policy = "Never""#)?;
    workspace.apply()?;
    configure(
        "batch_job",
        "",
        r#"restart_policy = "Never", hostname = "other""#,
    )?;
    workspace.succeed(APPLY, &[REPLACED])?;

    // A plain apply is refused here, but the provider's update is not.
    let selector = r#"selector = { match_labels = { a = "b" } }"#;
    configure("apps_deployment", selector, "")?;
    workspace.apply()?;
    configure(
        "apps_deployment",
        &format!(r#"{selector}, strategy = {{ type = "Recreate" }}"#),
        "",
    )?;
    workspace.succeed(APPLY, &[UPDATED]).map(drop)
}

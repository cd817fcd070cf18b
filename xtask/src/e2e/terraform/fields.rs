//! Plans that have to come true, field by field.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::cli::APPLY;
use super::lamps::{Lamps, Scenario};

pub const SCENARIOS: [Scenario; 10] = [
    ("an ignored field", ignored),
    ("fields that leave an imported object", imported),
    ("a narrowed atomic struct", narrowed),
    ("an emptied object", emptied),
    ("another spelling of a duration", respelt),
    ("a repeated rule", repeated_rule),
    ("a rival for an attribute's name", rivals),
    ("a default that blocks a change", blocking_default),
    ("an imported Deployment", imported_deployment),
    ("the checks of a built-in kind", built_in_checks),
];

fn configure(lamps: &Lamps, fields: &str) -> Result<()> {
    lamps.configure("desk", &format!("spec = {{ max_watts = 40, {fields} }}"))
}

/// Applies these fields, which the lamp must then have as `expected`, with an empty plan.
fn apply(lamps: &Lamps, fields: &str, expected: Value) -> Result<()> {
    configure(lamps, fields)?;
    lamps.workspace.apply()?;
    lamps.ensure_spec("desk", expected)?;
    lamps.workspace.ensure_empty_plan()
}

fn ignored(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    let configure = |note| {
        let spec = format!("spec = {{ max_watts = 40, replicas = 1, note = \"{note}\" }}");
        lamps.configure(
            "desk",
            &format!("{spec}\nlifecycle {{ ignore_changes = [spec.replicas] }}"),
        )
    };
    let scale = |count: u32, force| {
        lamps.send(
            cluster,
            &["apply", "--server-side", "--field-manager=scaler", force],
            "desk",
            &format!("{{replicas: {count}}}"),
        )
    };
    lamps.connect()?;
    configure("a")?;
    workspace.apply()?;
    scale(3, "--force-conflicts")?;
    for (note, count, provider) in [("b", 4, ""), ("c", 9, "force_conflicts = true")] {
        lamps.set_provider(provider)?;
        configure(note)?;
        workspace.run(&["plan", "-out=plan"])?;
        scale(count, "--force-conflicts=false")?;
        workspace.run(&["apply", "plan"])?;
        lamps.ensure_spec("desk", json!({"note": note, "replicas": count}))?;
    }

    // A change between the plan and the apply is drift, and not the server's doing.
    self::configure(lamps, "note = \"c\", code = \"123456789\"")?;
    workspace.succeed(
        &["plan", "-out=plan"],
        &["spec.replicas stays in the cluster", "scaler"],
    )?;
    lamps.patch("desk", r#"{"spec": {"note": "late"}}"#)?;
    workspace.run(&["apply", "plan"])?;
    workspace
        .succeed(&["plan"], &["\"late\" -> \"c\""])
        .map(drop)
}

fn imported(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    lamps.connect()?;
    workspace.apply()?;
    lamps.send(cluster, &["create"], "desk", "{maxWatts: 40, note: theirs, tags: {a: x, b: x, never: x, shared: x}, bulbs: [{name: l}, {name: r}]}")?;
    lamps.send(
        cluster,
        &["apply", "--server-side", "--field-manager=operator"],
        "desk",
        "{tags: {shared: x}}",
    )?;
    let before = lamps.get("desk")?;
    lamps.write(
        "import.tf",
        "import {\nto = LAMP_v1.it\nid = \"default/desk\"\n}",
    )?;
    apply(
        lamps,
        r#"tags = { a = "x", b = "x", shared = "x" }, bulbs = [{ name = "l" }]"#,
        json!({"note": "theirs", "tags": before["spec"]["tags"], "bulbs": before["spec"]["bulbs"]}),
    )?;
    ensure!(
        lamps.get("desk")? == before,
        "the import changed the object"
    );

    configure(lamps, r#"tags = { a = "y" }"#)?;
    workspace.succeed(
        APPLY,
        &["spec.tags.shared stays in the cluster", "operator"],
    )?;
    let rest = json!({"note": "theirs", "tags": {"a": "y", "never": "x", "shared": "x"}, "bulbs": [{"name": "r", "isLit": true}]});
    lamps.ensure_spec("desk", rest)?;
    workspace.ensure_empty_plan()
}

fn narrowed(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    lamps.set_provider("force_conflicts = true")?;
    apply(lamps, "room = {}", json!({"room": {}}))?;
    lamps.patch("desk", r#"{"spec": {"room": {"wing": "east"}}}"#)?;
    workspace.succeed(&["plan"], &["1 to change"])?;
    apply(lamps, "room = {}", json!({"room": {}}))
}

fn emptied(lamps: &Lamps) -> Result<()> {
    lamps.connect()?;
    let full = json!({"mode": "timed", "timer": {"minutes": 5}, "tags": {"a": "x"}, "bulbs": [{"name": "l", "isLit": true}]});
    let fill = || {
        apply(
            lamps,
            r#"mode = "timed", timer = { minutes = 5 }, tags = { a = "x" }, bulbs = [{ name = "l" }]"#,
            full.clone(),
        )
    };
    fill()?;
    // A rule refuses either half of this change by itself.
    apply(
        lamps,
        r#"mode = "on", timer = {}, tags = {}, bulbs = []"#,
        json!({"mode": "on", "timer": {}, "tags": {}, "bulbs": []}),
    )?;
    let entries = lamps.get("desk")?["metadata"]["managedFields"].take();
    ensure!(entries[1].is_null(), "{entries}");
    fill()?;
    apply(lamps, "", json!({}))
}

fn respelt(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    apply(
        lamps,
        r#"warm_up = "2h", note = "2h""#,
        json!({"warmUp": "2h", "note": "2h"}),
    )?;
    lamps.patch("desk", r#"{"spec": {"warmUp": "2h0m0s"}}"#)?;
    workspace.ensure_empty_plan()?;
    apply(
        lamps,
        r#"warm_up = "2h", note = "120m""#,
        json!({"warmUp": "2h0m0s", "note": "120m"}),
    )
}

fn repeated_rule(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    let rule = "{rule: self >= oldSelf, message: may only rise}";
    lamps.connect()?;
    lamps.define(|crd| {
        crd.replace(
            rule,
            &format!("{rule}, {rule}, {}", rule.replace("rise", "grow")),
        )
    })?;
    workspace.apply()?;
    fs_err::remove_file(workspace.path("terraform.tfstate"))?;
    workspace.run(&["import", "k8s_crd.lamps", &lamps.crd_name()])?;
    workspace.ensure_empty_plan()
}

fn rivals(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    crate::workspace::output(
        workspace.prepare(std::process::Command::new(lamps.crd2rs).arg("provider")),
    )?;
    apply(lamps, r#"proxy_url = "a""#, json!({"proxyUrl": "a"}))?;
    lamps.define(|crd| {
        crd.replace(
            "proxyUrl:",
            "proxyURL: {type: string}\n                proxyUrl:",
        )
    })?;
    apply(lamps, r#"proxy_url = "b""#, json!({"proxyUrl": "b"}))?;
    fs_err::remove_file(workspace.path("crd2rs.lock"))?;
    workspace.fail(
        &["plan"],
        &["means another field", "write spec.proxy_url_2"],
    )?;
    apply(lamps, r#"proxy_url_2 = "c""#, json!({"proxyUrl": "c"}))
}

fn deployment(app: &str, container: &str, more: &str) -> String {
    let labels = format!("{{ app = \"{app}\" }}");
    let template = format!(
        "{{ metadata = {{ labels = {labels} }}, spec = {{ containers = [{{ name = \"web\", image = \"web:1\", {container} }}] }} }}"
    );
    format!("spec = {{ selector = {{ match_labels = {labels} }}, template = {template}, {more} }}")
}

fn live_deployment(lamps: &Lamps, name: &str) -> Result<Value> {
    Ok(lamps
        .cluster
        .kubectl(&["get", "deployment", name, "--output=json"], "")?
        .parse()?)
}

fn blocking_default(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    lamps.connect()?;
    let name = lamps.add_built_in(&["apis/apps/v1"], &["Deployment"])?;
    let configure =
        |more| lamps.configure_built_in("apps_deployment", &name, &deployment(&name, "", more));
    let recreate = "strategy = { type = \"Recreate\" }";
    configure("")?;
    workspace.apply()?;
    configure(recreate)?;
    workspace.apply()?;
    let live = live_deployment(lamps, &name)?;
    ensure!(
        live["spec"]["strategy"] == json!({"type": "Recreate"})
            && live["metadata"]["generation"] == 2,
        "{live}"
    );

    // What someone has chosen is no default, and neither is another manager's container drift.
    configure("")?;
    workspace.apply()?;
    let theirs = r#"{"spec": {"strategy": {"rollingUpdate": {"maxSurge": 3}}, "template": {"spec": {"containers": [{"name": "proxy", "image": "proxy:1"}]}}}}"#;
    cluster.kubectl(
        &[
            "patch",
            "deployment",
            &name,
            "--field-manager=other",
            "--patch",
            theirs,
        ],
        "",
    )?;
    workspace.ensure_empty_plan()?;
    configure(recreate)?;
    workspace
        .fail(
            APPLY,
            &[&format!(
                "Deployment.apps \"{name}\" is invalid: spec.strategy.rollingUpdate"
            )],
        )
        .map(drop)
}

fn imported_deployment(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    lamps.connect()?;
    let name = lamps.add_built_in(&["apis/apps/v1"], &["Deployment"])?;
    let env = json!([{"name": "POD", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}, {"name": "OLD", "value": "1"}, {"name": "THEIRS", "value": "1"}]);
    let web = json!({"name": "web", "image": "web:1", "env": env, "livenessProbe": {"httpGet": {"port": 80}}});
    let template = json!({"metadata": {"labels": {"app": name}}, "spec": {"containers": [web, {"name": "proxy", "image": "proxy:1"}]}});
    let spec = json!({"selector": {"matchLabels": {"app": name}}, "template": template});
    let object = json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec});
    cluster.kubectl(&["create", "--filename=-"], &object.to_string())?;
    let before = live_deployment(lamps, &name)?;

    let configure = |container: &str, more| {
        lamps.configure_built_in(
            "apps_deployment",
            &name,
            &deployment(&name, container, more),
        )
    };
    let pod = r#"{ name = "POD", value_from = { field_ref = { field_path = "metadata.name" } } }"#;
    lamps.write(
        "import.tf",
        &format!("import {{\nto = k8s_apps_deployment_v1.it\nid = \"default/{name}\"\n}}"),
    )?;
    configure(
        &format!(
            r#"env = [{pod}, {{ name = "OLD", value = "1" }}], liveness_probe = {{ http_get = {{ port = 80 }} }}"#
        ),
        "",
    )?;
    workspace.apply()?;
    workspace.ensure_empty_plan()?;
    ensure!(
        live_deployment(lamps, &name)? == before,
        "the import changed the object"
    );

    for more in ["", "strategy = { type = \"Recreate\" }"] {
        configure(&format!("env = [{pod}]"), more)?;
        workspace.apply()?;
    }
    let mut expected = before["spec"]["template"].clone();
    let web = &mut expected["spec"]["containers"][0];
    web["env"].as_array_mut().map(|env| env.remove(1));
    web.as_object_mut()
        .map(|fields| fields.remove("livenessProbe"));
    let live = live_deployment(lamps, &name)?;
    ensure!(live["spec"]["template"] == expected, "{live}");
    workspace.ensure_empty_plan()
}

fn built_in_checks(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    let name = lamps.add_built_in(&["apis/apps/v1"], &["Deployment"])?;
    let configure = |app, container| {
        lamps.configure_built_in("apps_deployment", &name, &deployment(app, container, ""))
    };
    configure(
        "a",
        r#"ports = [{ container_port = 70000 }], resources = { limits = { memory = "2GB" } }, volume_mounts = [{ name = "no", mount_path = "/a" }]"#,
    )?;
    workspace.fail(
        &["plan"],
        &[
            "ports[0].container_port: ",
            "limits[\"memory\"]: ",
            "volume_mounts[0].name: ",
        ],
    )?;

    // A check that needs an unknown value waits for it.
    lamps.write(
        "later.tf",
        "resource \"terraform_data\" \"later\" { input = \"a\" }",
    )?;
    let unknown_label = deployment("a", "", "").replacen("\"a\"", "terraform_data.later.output", 1);
    lamps.configure_built_in("apps_deployment", &name, &unknown_label)?;
    workspace.apply()?;
    configure("b", "")?;
    workspace.succeed(
        &["plan"],
        &[
            "will refuse this update",
            "spec.selector: cannot change",
            "-replace",
        ],
    )?;
    workspace
        .succeed(
            &[
                "apply",
                "-auto-approve",
                "-replace=k8s_apps_deployment_v1.it",
            ],
            &["1 added, 0 changed, 1 destroyed"],
        )
        .map(drop)
}

//! `k8s_manifest`, and the move to it from `kubernetes_manifest`.

use anyhow::{Result, ensure};
use serde_json::json;

use super::cli::{APPLY, DESTROY};
use super::data_sources::fixture;
use super::lamps::{Lamps, Scenario};

pub const SCENARIOS: [Scenario; 5] = [
    ("a manifest's checks and drift", drift),
    ("which object a manifest stands for", identity),
    ("built-in kinds and a CRD as manifests", built_in),
    ("a move from kubernetes_manifest", moving),
    (
        "whole metadata, and fields with a resource's own names",
        metadata,
    ),
];

/// As `kubectl get` prints it, less its namespace.
const LAMP: &str = "apiVersion: GROUP.example/v1beta1\nkind: Lamp\nmetadata: {name: desk, creationTimestamp: null, resourceVersion: '7'}\n\
    spec: {maxWatts: 40, note: a, colour: null, memory: 1024Mi, bulbs: [{name: left}]}\nstatus: {hoursLit: 1}\n";
const FILE: &str = r#"manifest = yamldecode(file("desk.yaml"))"#;

fn configure(lamps: &Lamps, yaml: &str, body: &str) -> Result<()> {
    lamps.write("desk.yaml", yaml)?;
    lamps.write(
        "lamp.tf",
        &format!("resource \"k8s_manifest\" \"it\" {{\ndepends_on = [k8s_crd.lamps]\n{body}\n}}"),
    )
}

fn drift(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    configure(lamps, &LAMP.replace("note: a", "nose: a, mode: 1.10"), FILE)?;
    workspace.fail(
        &["plan"],
        &[
            "manifest.spec: has no attribute \"nose\"",
            "manifest.spec.mode: must be a string",
        ],
    )?;
    configure(lamps, &LAMP.replace("note: a", "dsn: 'hunter2@db'"), FILE)?;
    let said = workspace.fail(&["plan"], &["manifest.spec.dsn: remove (hidden)"])?;
    ensure!(!said.contains("hunter2"), "{said}");
    lamps.define(|crd| crd.replace("v1beta1, served", "v1beta1, deprecated: true, served"))?;
    configure(lamps, LAMP, FILE)?;
    workspace.succeed(&["plan"], &["2 to add", "goes to `default`"])?;
    lamps.connect()?;
    lamps.write(
        "output.tf",
        r#"output "uid" { value = k8s_manifest.it.uid }"#,
    )?;
    workspace.succeed(APPLY, &["v1beta1 Lamp is deprecated"])?;
    let uid = workspace.run(&["output", "-raw", "uid"])?;
    lamps.patch("desk", r#"{"spec": {"memory": "1Gi", "colour": "red", "bulbs": [{"name": "right"}, {"name": "left"}]}}"#)?;
    workspace.ensure_empty_plan()?;

    lamps.patch("desk", r#"{"spec": {"note": "b"}}"#)?;
    lamps.set_provider("force_conflicts = true")?;
    configure(lamps, LAMP, &format!("{FILE}\nforce_conflicts = false"))?;
    workspace.fail(APPLY, &["\"b\" -> \"a\"", "\"other\""])?;
    lamps.set_provider("")?;
    configure(
        lamps,
        &LAMP.replace("v1beta1", "v1"),
        &format!("{FILE}\nforce_conflicts = true"),
    )?;
    workspace.succeed(APPLY, &["0 added, 1 changed, 0 destroyed"])?;
    let live = lamps.get("desk")?;
    ensure!(
        live["metadata"]["uid"] == *uid
            && live["spec"]["note"] == "a"
            && live["spec"]["colour"] == "red",
        "{live}"
    );
    workspace.ensure_empty_plan()
}

fn identity(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    workspace.apply()?;
    lamps.create_by_hand("desk")?;
    let uid = lamps.get("desk")?["metadata"]["uid"].take();
    configure(lamps, LAMP, FILE)?;
    workspace.fail(
        APPLY,
        &[
            "already exists",
            "v1beta1,kind=Lamp,namespace=default,name=desk",
        ],
    )?;
    lamps.write("import.tf", "import {\nto = k8s_manifest.it\nid = \"apiVersion=GROUP.example/v1,kind=Lamp,namespace=default,name=desk\"\n}")?;
    workspace.succeed(APPLY, &["1 imported, 0 added, 1 changed"])?;
    workspace.ensure_empty_plan()?;
    lamps.write("import.tf", "")?;

    // Not even its kind is known in the plan.
    lamps.write(
        "later.tf",
        r#"resource "terraform_data" "later" { input = file("desk.yaml") }"#,
    )?;
    let later = "manifest = yamldecode(terraform_data.later.output)";
    configure(lamps, &LAMP.replace("note: a", "note: b"), later)?;
    workspace.apply()?;
    configure(
        lamps,
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: GROUP}}",
        later,
    )?;
    workspace.fail(APPLY, &["has to be replaced"])?;
    let live = lamps.get("desk")?;
    ensure!(
        live["metadata"]["uid"] == uid && live["spec"]["note"] == "b",
        "{live}"
    );
    workspace
        .succeed(APPLY, &["1 added, 0 changed, 1 destroyed"])
        .map(drop)
}

fn built_in(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    lamps.connect()?;
    lamps.write(
        "crd.tf",
        r#"resource "k8s_manifest" "crd" { manifest = yamldecode(file("lamp.yaml")) }"#,
    )?;
    let configure = |yaml: &str| {
        lamps.write("desk.yaml", yaml)?;
        lamps.write(
            "lamp.tf",
            &format!(
                "resource \"k8s_manifest\" \"it\" {{\ndepends_on = [k8s_manifest.crd]\n{FILE}\n}}"
            ),
        )
    };
    configure(
        "{apiVersion: v1, kind: Secret, metadata: {name: GROUP}, stringData: {word: hunter2}}",
    )?;
    let said = workspace.fail(&["plan"], &["k8s_secret_v1", "terraform.kubernetes"])?;
    ensure!(!said.contains("hunter2"), "{said}");
    configure("{apiVersion: apps/v1, kind: Deploymen, metadata: {name: a}}")?;
    workspace.fail(&["plan"], &["did you mean \"Deployment\""])?;
    let service = "{apiVersion: v1, kind: Service, metadata: {name: GROUP}, spec: {selector: {a: b}, ports: [{port: 80, targetPort: 8080}]}}";
    configure(&service.replace("port: 80", "port: 70000"))?;
    workspace.fail(&["plan"], &["manifest.spec.ports[0].port: "])?;
    configure(service)?;
    workspace.apply()?;
    workspace.ensure_empty_plan()?;
    let name = lamps
        .crd_name()
        .split('.')
        .nth(1)
        .unwrap_or_default()
        .to_owned();
    cluster.kubectl(
        &[
            "patch",
            "service",
            &name,
            "--patch",
            r#"{"spec": {"selector": {"c": "d"}}}"#,
        ],
        "",
    )?;
    workspace.succeed(&["plan"], &["0 to add, 1 to change"])?;

    configure(LAMP)?;
    lamps.define(|crd| crd.replace("warmUp:", "coolDown:"))?;
    workspace.succeed(APPLY, &["has breaking changes", "spec.warmUp"])?;
    lamps.create_by_hand("theirs")?;
    workspace
        .fail(DESTROY, &["would delete Lamp default/theirs"])
        .map(drop)
}

/// The state is one that hashicorp/kubernetes wrote. The CLI wants some program for that provider, and never asks it.
fn moving(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    lamps.connect()?;
    lamps.add_tables()?;
    workspace.use_in_place(lamps.crd2rs, &["k8s", "kubernetes"])?;
    lamps.write("crd.tf", "")?;
    for (file, name) in [
        ("moved.tf", "main.tf"),
        ("moved.tfstate", "terraform.tfstate"),
        ("moved.yaml", "moved.yaml"),
    ] {
        lamps.write(name, &fs_err::read_to_string(fixture(file))?)?;
    }
    let file = format!("--filename={}", workspace.path("moved.yaml").display());
    cluster.kubectl(
        &["apply", "--server-side", "--field-manager=Terraform", &file],
        "",
    )?;
    let versions = || {
        cluster.kubectl(
            &[
                "get",
                &file,
                "--output=jsonpath={.items[*].metadata['uid','resourceVersion']}",
            ],
            "",
        )
    };
    let before = versions()?;
    let said = workspace.succeed(APPLY, &["0 added, 0 changed, 0 destroyed"])?;
    ensure!(
        versions()? == before && !said.contains("aHVudGVy"),
        "{said}"
    );
    workspace.ensure_empty_plan()?;

    let yaml = fs_err::read_to_string(workspace.path("moved.yaml"))?;
    workspace.write("moved.yaml", yaml.replace("8080", "9090"))?;
    workspace.succeed(APPLY, &["0 added, 1 changed, 0 destroyed"])?;
    workspace.succeed(DESTROY, &["2 destroyed"]).map(drop)
}

fn metadata(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    lamps.define(|crd| {
        crd.replace(
            "            status:\n",
            "            uid: {type: integer}\n            status:\n",
        )
    })?;
    let owner = r#"{ api_version = "apiextensions.k8s.io/v1", kind = "CustomResourceDefinition", name = k8s_crd.lamps.name, uid = k8s_crd.lamps.uid }"#;
    let configure = |finalizers: &str| {
        let metadata = format!(
            r#"name = "desk", namespace = "default", finalizers = {finalizers}, owner_references = [{owner}]"#
        );
        let body = format!("metadata = {{ {metadata} }}\nspec = {{ max_watts = 40 }}\nuid = 7");
        let output =
            r#"output "it" { value = [LAMP_v1.it.k8s_uid, data.LAMP_v1_manifest.it.yaml] }"#;
        lamps.write("lamp.tf", &format!("resource \"LAMP_v1\" \"it\" {{\n{body}\n}}\ndata \"LAMP_v1_manifest\" \"it\" {{\n{body}\n}}\n{output}"))
    };
    configure(r#"["example.com/drain"]"#)?;
    let said = workspace.succeed(APPLY, &["- example.com/drain", "ownerReferences:"])?;
    let live = lamps.get("desk")?;
    let uid = live["metadata"]["uid"].as_str().unwrap_or("none");
    ensure!(
        live["uid"] == 7
            && live["metadata"]["ownerReferences"][0]["uid"].is_string()
            && said.contains(uid),
        "{live}"
    );
    lamps.patch(
        "desk",
        r#"{"metadata": {"finalizers": ["example.com/theirs", "example.com/drain"]}}"#,
    )?;
    workspace.ensure_empty_plan()?;
    configure("[]")?;
    workspace.apply()?;
    ensure!(lamps.get("desk")?["metadata"]["finalizers"] == json!(["example.com/theirs"]));
    lamps.patch("desk", r#"{"metadata": {"finalizers": null}}"#)?;
    workspace.ensure_empty_plan()
}

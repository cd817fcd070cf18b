//! Objects that no apply may change or delete.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::cli::{APPLY, DESTROY, UNREFRESHED};
use super::lamps::{Lamps, Scenario};
use crate::cluster::Cluster;
use crate::workspace::output;

pub const SCENARIOS: [Scenario; 7] = [
    ("a namesake in another cluster", other_cluster),
    ("an object that was made again by hand", namesake),
    ("two resources for one object", twins),
    ("a name that is unknown in the plan", unknown_name),
    ("an import with unknown settings", blind_import),
    ("what a CRD's upgrade breaks", crd_upgrades),
    ("a namespace with other objects", namespace),
];

const PLAIN: &str = "spec = { max_watts = 40 }";

/// A kubeconfig with the contexts `a` and `b`.
pub fn both_contexts(clusters: [&Cluster; 2], current: &str) -> Result<String> {
    let mut all = json!({"apiVersion": "v1", "kind": "Config", "current-context": current, "clusters": [], "users": [], "contexts": []});
    for (name, cluster) in ["a", "b"].into_iter().zip(clusters) {
        let own =
            fs_err::read_to_string(cluster.kubeconfig())?.replace("\"e2e\"", &format!("{name:?}"));
        let mut own: Value = own.parse()?;
        for list in ["clusters", "users", "contexts"] {
            all[list]
                .as_array_mut()
                .into_iter()
                .for_each(|entries| entries.push(own[list][0].take()));
        }
    }
    Ok(all.to_string())
}

fn other_cluster(
    lamps @ Lamps {
        workspace,
        cluster,
        spare,
        ..
    }: &Lamps,
) -> Result<()> {
    let use_context = |name| workspace.write("kubeconfig", both_contexts([cluster, spare], name)?);
    let ensure_untouched = lamps.create_in_spare("desk")?;
    use_context("a")?;
    lamps.configure("desk", PLAIN)?;
    workspace.apply()?;
    workspace.run(&["plan", "-destroy", "-out=destroy"])?;

    use_context("b")?;
    let words = ["is in another cluster", "config_context"];
    workspace.fail(&["apply", "destroy"], &words)?;
    workspace.fail(DESTROY, &words)?;
    lamps.set_provider("config_path = \"kubeconfig\"")?;
    workspace.fail(&["destroy", "-auto-approve", "-refresh=false"], &words)?;
    lamps.set_provider("")?;
    ensure!(workspace.resources()? == ["lamps", "it"]);
    for (variable, value) in [
        ("KUBE_CTX", "a".into()),
        ("KUBE_CONFIG_PATH", cluster.kubeconfig()),
    ] {
        output(
            workspace
                .command(&["plan", "-detailed-exitcode"])
                .env(variable, value),
        )?;
    }

    lamps.set_provider("config_context = \"b\"")?;
    workspace.fail(APPLY, &["stays where it is", "already exists"])?;
    workspace.run(DESTROY)?;
    ensure_untouched()?;
    lamps.get("desk").map(drop)
}

fn namesake(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    lamps.set_provider("force_conflicts = true")?;
    lamps.configure("desk", PLAIN)?;
    workspace.apply()?;
    lamps.configure("desk", "spec = { max_watts = 60 }")?;
    workspace.run(&["plan", "-out=update"])?;
    lamps.kubectl("delete", "desk", &[])?;
    lamps.create_by_hand("desk")?;
    let theirs = lamps.get("desk")?;
    workspace.fail(&["apply", "update"], &["Make a new plan"])?;
    lamps.write("lamp.tf", "")?;
    workspace.succeed(UNREFRESHED, &["will not touch"])?;
    ensure!(lamps.get("desk")? == theirs);
    Ok(())
}

fn twins(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    workspace.apply()?;
    lamps.write("aliases.tf", "provider \"k8s\" { alias = \"twin\" }")?;
    for (name, parallelism, second) in [
        ("one", 1, ""),
        ("ten", 10, ""),
        ("alias", 10, "provider = k8s.twin"),
    ] {
        let resource = |version, more| {
            format!(
                "resource \"LAMP_{version}\" \"{name}\" {{\nmetadata = {{ name = \"{name}\", namespace = \"default\" }}\n{PLAIN}\n{more}\n}}\n"
            )
        };
        lamps.write(
            "lamp.tf",
            &(resource("v1", "") + &resource("v1beta1", second)),
        )?;
        workspace.fail(
            &[
                "apply",
                "-auto-approve",
                &format!("-parallelism={parallelism}"),
            ],
            &["already exists"],
        )?;
        let stored = workspace.resources()?;
        ensure!(stored == ["lamps", name], "{stored:?}");
    }
    Ok(())
}

fn unknown_name(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    // The name is unknown in every plan.
    let name = |name: &str| {
        lamps.write(
            "name.tf",
            &format!("locals {{ name = timestamp() == \"\" ? \"\" : \"{name}\" }}"),
        )
    };
    let configure = |name| lamps.configure(name, PLAIN);
    lamps.connect()?;
    name("desk")?;
    configure("${local.name}")?;
    workspace.apply()?;
    let uid = lamps.get("desk")?["metadata"]["uid"].take();
    workspace.succeed(APPLY, &["1 to change, 0 to destroy"])?;

    name("wall")?;
    workspace.fail(APPLY, &["has to be replaced", "replace_triggered_by"])?;
    ensure!(lamps.get("desk")?["metadata"]["uid"] == uid && lamps.get("wall").is_err());
    workspace.succeed(
        APPLY,
        &["must be replaced", "1 added, 0 changed, 1 destroyed"],
    )?;
    ensure!(lamps.get("desk").is_err());
    configure("floor")?;
    workspace
        .succeed(&["plan", "-refresh=false"], &["must be replaced"])
        .map(drop)
}

fn blind_import(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    workspace.apply()?;
    lamps.configure("desk", PLAIN)?;
    lamps.write(
        "import.tf",
        "import {\nto = LAMP_v1.it\nid = \"default/desk\"\n}",
    )?;
    workspace.fail(APPLY, &["Cannot import"])?;
    lamps.write(
        "later.tf",
        "resource \"terraform_data\" \"context\" { input = \"e2e\" }",
    )?;
    lamps.set_provider("config_context = terraform_data.context.output")?;
    workspace.fail(APPLY, &["settings are not known yet"])?;
    ensure!(lamps.get("desk").is_err());
    Ok(())
}

fn crd_upgrades(lamps @ Lamps { workspace, .. }: &Lamps) -> Result<()> {
    lamps.connect()?;
    workspace.apply()?;
    lamps.define(|crd| crd.replace("note:", "shade:"))?;
    workspace.succeed(
        &["plan"],
        &["has breaking changes", "field-removed: v1 spec.note"],
    )?;
    lamps.define(|crd| crd.replace("name: v1\n", "name: v2\n"))?;
    workspace.fail(
        &["plan"],
        &["cannot be installed", "drops the stored version v1"],
    )?;
    lamps.define(|crd| crd.replace("self >= oldSelf", "self >= 'text'"))?;
    workspace.fail(&["plan"], &["cannot be installed", "does not compile"])?;
    lamps.define(|crd| {
        crd.replace(
            "note: {type: string}",
            "note: {type: string, description: Free text.}",
        )
    })?;
    let said = workspace.succeed(&["plan"], &["1 to change"])?;
    ensure!(!said.contains("breaking"), "{said}");
    Ok(())
}

fn namespace(
    lamps @ Lamps {
        workspace, cluster, ..
    }: &Lamps,
) -> Result<()> {
    lamps.connect()?;
    let name = lamps.add_built_in(&["api/v1"], &["Namespace"])?;
    let body = format!("metadata = {{ name = \"{name}\" }}\ndestroy_timeout = \"1s\"");
    lamps.write(
        "crd.tf",
        &format!("resource \"k8s_namespace_v1\" \"it\" {{\n{body}\n}}"),
    )?;
    workspace.apply()?;
    let settings = |verb| cluster.kubectl(&[verb, "configmap", "theirs", "--namespace", &name], "");
    settings("create")?;
    workspace.fail(DESTROY, &["would delete ConfigMap theirs"])?;
    settings("delete")?;
    // No controller runs that would finish the job.
    workspace.fail(DESTROY, &["it is being deleted"]).map(drop)
}

//! `crd2rs provider`, and the binary as a provider of data sources.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::cli::Workspace;
use crate::cluster::Cluster;
use crate::programs::Program;
use crate::workspace;

/// The first three blocks of the manual's page, with only two programs on `PATH`.
pub fn first_example(cli: Program, crd2rs: &Path, cluster: &Cluster) -> Result<()> {
    let page = fs_err::read_to_string(workspace::root().join("docs/terraform.md"))?;
    let blocks = page
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| Some(block.split_once('\n')?.1));
    let [crd, main, script] = <[_; 3]>::try_from(Vec::from_iter(blocks.take(3)))
        .ok()
        .context("there is no example")?;
    let (workspace, bin) = (Workspace::empty(cli)?, tempfile::tempdir()?);
    fs_err::remove_file(workspace.path("providers.tf.json"))?;
    fs_err::copy(cluster.kubeconfig(), workspace.path("kubeconfig"))?;
    workspace.write("kettle.yaml", crd)?;
    workspace.write("main.tf", main)?;
    for (name, program) in [
        ("crd2rs", crd2rs.to_owned()),
        ("terraform", which::which(cli.name)?),
    ] {
        fs_err::copy(program, bin.path().join(format!("{name}{EXE_SUFFIX}")))?;
    }
    let mut shell = Command::new(which::which("sh")?);
    workspace::output(
        workspace.prepare(
            shell
                .args(["-ec", script])
                .env("PATH", env::join_paths([bin.path()])?),
        ),
    )?;
    let litres = cluster.kubectl(
        &[
            "get",
            "kettle.example.com",
            "tea",
            "--output=jsonpath={.spec.litres}",
        ],
        "",
    )?;
    ensure!(litres == "1.5", "the kettle has {litres} litres");

    let (_, promise) = page
        .split_once("the plan fails with `")
        .context("the example has no mistake")?;
    workspace.write("main.tf", main.replace("1.5", "5"))?;
    workspace.fail(&["plan"], &Vec::from_iter(promise.split('`').take(1)))?;
    workspace.write("main.tf", main)?;
    workspace.run(&["destroy", "-auto-approve"]).map(drop)
}

/// A workspace of a compiled provider goes over to the binary, and then to a newer one.
pub fn switching(cli: Program, crd2rs: &Path, released: &Path) -> Result<()> {
    let config = fs_err::read_to_string(workspace::frozen().join("main.tf"))?;
    let workspace = Workspace::new(cli, released, "main.tf", &config)?;
    workspace.apply()?;
    workspace.install(crd2rs)?;
    workspace.fail(&["plan"], &["crd2rs.toml: there is no such file"])?;
    workspace.write("crd2rs.toml", "inputs = ['broken.yaml']")?;
    workspace.write("broken.yaml", "a: 1\nkind: [")?;
    workspace.fail(&["plan"], &["broken.yaml:2: "])?;

    let settings = format!(
        "inputs = [{}]\n",
        serde_json::json!(workspace::frozen().join("crds"))
    );
    workspace.write("crd2rs.toml", &settings)?;
    workspace.write("offline.tf", "provider \"k8s\" { offline = true }")?;
    workspace.ensure_empty_plan()?;
    workspace.apply()?;
    workspace.write(
        "main.tf",
        config.replace("licence =", "licence = \"a/1\", lisence ="),
    )?;
    workspace.fail(&["validate"], &["has no attribute \"lisence\""])?;
    workspace.write("crd2rs.toml", settings + "terraform.strict = false")?;
    workspace.ensure_empty_plan()?;

    workspace.install(&another_build(crd2rs, &workspace)?)?;
    workspace.ensure_empty_plan()
}

fn another_build(crd2rs: &Path, workspace: &Workspace) -> Result<PathBuf> {
    let newer = workspace.path(&format!("newer{EXE_SUFFIX}"));
    fs_err::copy(crd2rs, &newer)?;
    fs_err::write(&newer, [fs_err::read(crd2rs)?, b"newer".to_vec()].concat())?;
    Ok(newer)
}

/// A project outlives two others that share its cache, one of them with another build. Each starts with `-chdir`.
pub fn shared_cache(cli: Program, crd2rs: &Path) -> Result<()> {
    let (cache, first) = (tempfile::tempdir()?, Workspace::empty(cli)?);
    let run = |project: &Workspace, args: &[&str]| {
        let mut command = cli.command();
        project
            .prepare(&mut command)
            .current_dir(&cache)
            .env("TF_PLUGIN_CACHE_DIR", cache.path());
        workspace::output(
            command
                .arg(format!("-chdir={}", project.path("").display()))
                .args(args),
        )
    };
    let init = |project: &Workspace, crd2rs: &Path| {
        project.write("crd2rs.toml", "terraform.kubernetes = '1.34'")?;
        workspace::output(project.prepare(Command::new(crd2rs).arg("provider")))?;
        run(project, &["init", "-plugin-dir=terraform.d/plugins"])
    };
    first.write(
        "main.tf",
        r#"resource "k8s_namespace_v1" "it" { metadata = { name = "a" } }"#,
    )?;
    init(&first, crd2rs)?;
    init(&Workspace::empty(cli)?, crd2rs)?;
    init(&Workspace::empty(cli)?, &another_build(crd2rs, &first)?)?;
    run(&first, &["plan"]).map(drop)
}

//! The CPU time of `crd2rs validate --render` on a Flux repository, beside that of its builds alone.

use std::path::Path;

use anyhow::{Result, ensure};

use super::meter::Usage;
use super::shared::Bench;
use super::table::{Table, ratio};
use crate::binary::Binary;
use crate::programs::{self, KUSTOMIZE};
use crate::workspace::write_if_changed;

const APPS: usize = 99;
const RUNS: usize = 3;
const TARGET: f64 = 1.3;

const BASE: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: example.com/web:${VERSION}
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 100m, memory: '${MEMORY:=64Mi}'}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}
";

pub fn run(bench: &mut Bench) -> Result<()> {
    programs::require([KUSTOMIZE])?;
    let (program, dir) = (Binary::of_this_checkout()?, tempfile::tempdir()?);
    let folders = write_repository(dir.path())?;
    let builds = Usage::best_of(RUNS, || {
        let mut total = Usage::default();
        for folder in &folders {
            let (output, usage) = bench.meter.run(
                KUSTOMIZE
                    .command()
                    .args(["build", folder])
                    .current_dir(&dir),
            )?;
            ensure!(output.status.success(), "{folder} does not build");
            total += usage;
        }
        Ok(total)
    })?;
    let ours = Usage::best_of(RUNS, || {
        let mut command = program.command();
        command.args([
            "validate",
            "--kubernetes=1.34",
            "--render",
            "--skip=Kustomization",
        ]);
        let (output, usage) = bench.meter.run(command.current_dir(&dir))?;
        let report = String::from_utf8_lossy(&output.stdout);
        ensure!(
            report == format!("{} valid, 0 invalid, {APPS} skipped\n", 3 * APPS),
            "{report}"
        );
        Ok(usage)
    })?;

    let table = Table::start(
        "Rendering",
        "100 kustomizations",
        &["builds alone", "crd2rs", "ratio"],
    );
    for (name, theirs, ours) in [
        ("CPU s", builds.cpu_seconds, ours.cpu_seconds),
        ("wall s", builds.wall_seconds, ours.wall_seconds),
    ] {
        table.row(
            name,
            &[
                format!("{theirs:.2}"),
                format!("{ours:.2}"),
                ratio(ours, theirs),
            ],
        );
    }
    bench.targets.at_most(
        "CPU time of `--render` over that of its builds",
        ours.cpu_seconds / builds.cpu_seconds,
        TARGET,
    );
    Ok(())
}

/// Gives the folders that are built.
fn write_repository(root: &Path) -> Result<Vec<String>> {
    let write = |path: &str, text: &str| write_if_changed(&root.join(path), text);
    write("base/kustomization.yaml", "resources: [web.yaml]")?;
    write("base/web.yaml", BASE)?;
    let names = Vec::from_iter((0..APPS).map(|number| format!("app{number}")));
    write(
        "cluster/kustomization.yaml",
        &format!("resources: [{}.yaml]", names.join(".yaml, ")),
    )?;
    for name in &names {
        let spec = format!(
            "path: ./apps/{name}, sourceRef: {{kind: GitRepository, name: flux-system}}, postBuild: {{substitute: {{VERSION: '1'}}}}"
        );
        let flux = format!(
            "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {{name: {name}}}\nspec: {{{spec}}}"
        );
        write(&format!("cluster/{name}.yaml"), &flux)?;
        let parts = "resources: [../../base]\nreplicas: [{name: web, count: 2}]\nconfigMapGenerator: [{name: web, literals: [hue=red]}]";
        write(
            &format!("apps/{name}/kustomization.yaml"),
            &format!("namespace: {name}\n{parts}"),
        )?;
    }
    Ok(names
        .iter()
        .map(|name| format!("apps/{name}"))
        .chain(["cluster".to_owned()])
        .collect())
}

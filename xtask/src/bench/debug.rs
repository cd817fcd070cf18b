//! The cost of a debug build beside kopium's. It has no target: `previous` guards it.

use anyhow::{Result, ensure};

use super::builder::uncached;
use super::meter::Usage;
use super::shared::Bench;
use super::table::{Table, ratio};
use super::{builds, ours};
use crate::scratch::Profile;
use crate::workspace::{self, write_if_changed};

/// What a controller depends on, whichever generator it uses.
const CONTROLLER: &str = r#"[package]
name = "controller"
edition = "2024"

[workspace]

[dependencies]
k8s-openapi = { version = "*", features = ["latest"] }
kube = { version = "*", features = ["derive", "runtime"] }
tokio = { version = "1", features = ["macros", "rt-multi-thread"] }
"#;

pub fn run(bench: &mut Bench) -> Result<()> {
    let projects = bench.options.projects()?;
    let rows = builds::compare(bench, "Debug build", &projects, Profile::Dev, |_, _| Ok(()))?;
    let compared = projects
        .iter()
        .zip(rows)
        .filter(|(_, [kopium, _])| kopium.kinds > 0);
    let mut rows = Vec::from_iter(
        compared.map(|(project, costs)| (&project.name, costs.map(|cost| cost.usage.cpu_seconds))),
    );
    rows.sort_by(|(_, [a, _]), (_, [b, _])| a.total_cmp(b));

    let libraries = libraries_seconds(bench)?;
    let title = format!(
        "A controller's first debug build, of which its libraries take {libraries:.0} CPU s"
    );
    let table = Table::start(
        &title,
        "project",
        &["CPU s, kopium", "CPU s, crd2rs", "ratio"],
    );
    for (rank, row) in [
        ("median", rows.get(rows.len() / 2)),
        ("largest", rows.last()),
    ] {
        if let Some((name, types)) = row {
            let [kopium, ours] = types.map(|types| libraries + types);
            table.row(
                &format!("{name} ({rank})"),
                &[
                    format!("{kopium:.0}"),
                    format!("{ours:.0}"),
                    ratio(ours, kopium),
                ],
            );
        }
    }
    Ok(())
}

fn libraries_seconds(bench: &Bench) -> Result<f64> {
    let dir = tempfile::tempdir()?;
    write_if_changed(&dir.path().join("Cargo.toml"), CONTROLLER)?;
    write_if_changed(&dir.path().join("src/lib.rs"), "")?;
    fs_err::copy(
        workspace::root().join("Cargo.lock"),
        dir.path().join("Cargo.lock"),
    )?;
    workspace::output(workspace::cargo(dir.path()).arg("fetch"))?;
    let mut cargo = uncached(workspace::cargo(dir.path()));
    let (output, usage) =
        bench
            .meter
            .run(cargo.args(["build", "--offline", "--target-dir=target"]))?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(usage.cpu_seconds)
}

/// For tuning the generator. The last project's workspace stays in `target/bench` for a profiler.
pub fn run_without_kopium(bench: &Bench) -> Result<()> {
    let projects = bench.options.projects()?;
    let table = Table::start(
        "Debug build of crd2rs's types",
        "project",
        &["kinds", "CPU s", "peak MB"],
    );
    let row = |name: &str, kinds: usize, usage: Usage| {
        let cpu = format!("{:.2}", usage.cpu_seconds);
        let peak = format!("{:.0}", usage.peak_megabytes);
        table.row(name, &[kinds.to_string(), cpu, peak]);
    };
    let (mut kinds, mut total) = (0, Usage::default());
    for project in &projects {
        let (written, usage) = ours::build(&bench.builder, project, Profile::Dev)?;
        row(&project.name, written.kinds, usage);
        kinds += written.kinds;
        total += usage;
    }
    row("**total**", kinds, total);
    Ok(())
}

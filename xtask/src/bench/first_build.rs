//! What the face `validate` and a build script add to a project's first debug build, beside the last release.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use walkdir::WalkDir;

use super::meter::best_in_turns;
use super::shared::Bench;
use super::table::{Table, ratio};
use crate::binary::Binary;
use crate::project::Project;
use crate::released;
use crate::scratch::Profile;
use crate::workspace::{self, write_if_changed};

const ROUNDS: usize = 3;
/// Jobs that run side by side can slow each other, and the ways overlap differently.
const ONE_JOB: &str = "--jobs=1";
/// It is of the usual size. A run that lacks it takes its first project.
const PROJECT: &str = "cert-manager";

const MANIFEST: &str = r#"[package]
name = "program"
edition = "2024"

[workspace]

[dependencies]
k8s-openapi = { version = "0.29", features = ["latest"] }
serde = "1"
serde_json = { version = "1", features = ["float_roundtrip"] }
"#;

#[derive(Clone, Copy)]
enum Way {
    Plain,
    Validate,
    BuildScript,
}

const VALIDATE_ALLOWED: f64 = 0.5;
const BUILD_SCRIPT_ALLOWED: f64 = 0.6;
/// Less would take hand-written code in place of serde's derive or of encoding_rs.
const BUILD_SCRIPT_REACHED: f64 = 0.7;

pub fn run(bench: &mut Bench) -> Result<()> {
    let projects = bench.options.projects()?;
    let project = projects
        .iter()
        .find(|project| project.name == PROJECT)
        .or(projects.first())
        .context("there is no project")?;
    let sides = [
        (
            Binary::of_the_release(Profile::Release)?,
            released::source()?,
        ),
        (Binary::of_this_checkout()?, workspace::root().to_owned()),
    ];
    let dir = tempfile::tempdir()?;
    let (target, mut programs) = (dir.path().join("target"), Vec::new());
    for (binary, source) in &sides {
        for way in [Way::Plain, Way::Validate, Way::BuildScript] {
            let folder = dir.path().join(programs.len().to_string());
            write_program(&folder, project, way, binary, source)?;
            workspace::output(workspace::cargo(&folder).arg("fetch"))?;
            // Every way has it, and its noise would hide the differences.
            workspace::output(build(&folder, &target).arg("--package=k8s-openapi"))?;
            programs.push(folder);
        }
    }
    let prebuilt = files_in(&target)?;
    let [old_plain, old_validate, old_script, plain, validate, script] =
        best_in_turns::<6>(ROUNDS, |index| {
            let (output, usage) = bench
                .meter
                .run(build(&programs[index], &target).arg(ONE_JOB))?;
            let log = String::from_utf8_lossy(&output.stderr);
            ensure!(
                output.status.success() && !log.contains("Compiling k8s-openapi"),
                "{log}"
            );
            files_in(&target)?
                .difference(&prebuilt)
                .try_for_each(fs_err::remove_file)?;
            Ok(usage)
        })?;

    let release = released::COMMIT;
    let table = Table::start(
        &format!("A first build of {}, CPU s", project.name),
        "added by",
        &[release, "now", "ratio"],
    );
    let row = |name: &str, old: f64, new: f64| {
        table.row(
            name,
            &[format!("{old:.1}"), format!("{new:.1}"), ratio(new, old)],
        );
        let what = format!("CPU time that {name} adds to a first build, as a share of {release}'s");
        (what, new / old)
    };
    let (what, share) = row("`validate`", old_validate - old_plain, validate - plain);
    bench.targets.at_most(&what, share, VALIDATE_ALLOWED);
    let (what, share) = row("`build.rs`", old_script - old_plain, script - plain);
    bench
        .targets
        .out_of_reach(&what, share, BUILD_SCRIPT_ALLOWED, BUILD_SCRIPT_REACHED);
    Ok(())
}

fn write_program(
    folder: &Path,
    project: &Project,
    way: Way,
    binary: &Binary,
    source: &Path,
) -> Result<()> {
    let (crds, path) = (std::path::absolute(project.crds())?, |name| {
        json!(source.join(name))
    });
    let (mut manifest, mut module) = (MANIFEST.to_owned(), "mod crds;");
    let mut generate = binary.command();
    generate
        .current_dir(folder)
        .arg("gen")
        .arg(&crds)
        .arg("--out=src/crds");
    match way {
        Way::Plain => {}
        Way::Validate => {
            manifest += &format!(
                "crd2rs-runtime = {{ path = {}, features = ['validate'] }}\n",
                path("runtime")
            );
            generate.arg("--with=validate");
        }
        Way::BuildScript => {
            manifest += &format!(
                "\n[build-dependencies]\ncrd2rs = {{ path = {}, default-features = false }}\n",
                path("codegen")
            );
            let script = format!(
                "fn main() {{ crd2rs::Generator::new().input({crds:?}).build(\"crds.rs\").unwrap() }}"
            );
            write_if_changed(&folder.join("build.rs"), &script)?;
            module = r#"mod crds { include!(concat!(env!("OUT_DIR"), "/crds.rs")); }"#;
        }
    }
    write_if_changed(&folder.join("Cargo.toml"), &manifest)?;
    write_if_changed(&folder.join("src/lib.rs"), &format!("pub {module}"))?;
    fs_err::copy(source.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    workspace::output(&mut generate).map(drop)
}

fn build(folder: &Path, target: &Path) -> Command {
    let mut cargo = super::builder::uncached(workspace::cargo(folder));
    cargo
        .args(["build", "--offline", "--target-dir"])
        .arg(target);
    cargo
}

fn files_in(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let entries = WalkDir::new(folder)
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .filter(|entry| !entry.file_type().is_dir())
        .map(|entry| entry.into_path())
        .collect())
}

//! Compares `crd2rs names --kopium` with the types that kopium makes.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use crd2rs::Generator;
use regex::Regex;

use super::program::Program;
use crate::kopium::{self, Calls};
use crate::project::Project;
use crate::scratch::{Scratch, Target};
use crate::{e2e, workspace};

const COVERED: f64 = 0.99;
const MISSES_SHOWN: usize = 3;

pub fn run(projects: &[Project]) -> Result<()> {
    let scratch = Scratch::open("names", Target::DEFAULT)?;
    let crd2rs = e2e::build_command(workspace::cargo(workspace::root()))?;
    let (mut found, mut all) = (0, 0);
    for project in projects {
        let mut names = Command::new(&crd2rs);
        names
            .current_dir(scratch.dir())
            .args(["names", "--kopium", "--module=library"]);
        let module = workspace::output(names.arg(project.crds()))?;
        compile(&module, project, &scratch).with_context(|| project.name.clone())?;
        let (count, missing) = missing_names(&module, project)?;
        let examples = &missing[..missing.len().min(MISSES_SHOWN)];
        println!(
            "{}: {} of {count} {examples:?}",
            project.name,
            count - missing.len()
        );
        (found, all) = (found + count - missing.len(), all + count);
    }
    println!("{found} of kopium's {all} types have their name");
    ensure!(
        all > 0 && found as f64 >= COVERED * all as f64,
        "that is too few"
    );
    Ok(())
}

fn compile(module: &str, project: &Project, scratch: &Scratch) -> Result<()> {
    let library = scratch.place(&project.name);
    let generator = Generator::new()
        .input(project.crds())
        .out(&library.library_dir);
    generator
        .crate_name(&library.library_package)
        .generate()?
        .write()?;
    let mut program = Program::default();
    program.add(&format!("mod kopium {{\n{module}}}\n"));
    program.compile(scratch, &library, &[])
}

/// How many types kopium makes, and the names of those that their kind's part of `module` lacks.
fn missing_names(module: &str, project: &Project) -> Result<(usize, Vec<String>)> {
    let parts = module
        .split("\n// ")
        .filter_map(|part| part.split_once('\n'));
    let by_kind = BTreeMap::from_iter(parts);
    let given = Regex::new(r"pub (?:use .*\b(\w+);|type (\w+))")?;
    let defined = Regex::new(r"(?m)^pub (?:struct|enum) (\w+)")?;
    let (mut count, mut missing) = (0, Vec::new());
    for (kind, call) in &mut Calls::new(project)?.by_kind {
        let source = String::from_utf8(call.output()?.stdout)?;
        let lines = by_kind.get(&*kind.to_string()).copied().unwrap_or_default();
        let ours = Vec::from_iter(
            given
                .captures_iter(lines)
                .map(|found| found.extract::<1>().1[0]),
        );
        let root =
            kopium::has_root(&source).then(|| kopium::root_type(&source).unwrap_or(&kind.kind));
        let theirs = defined
            .captures_iter(&source)
            .map(|found| found.extract::<1>().1[0]);
        for name in theirs.chain(root) {
            count += 1;
            missing.extend((!ours.contains(&name)).then(|| name.to_owned()));
        }
    }
    Ok((count, missing))
}

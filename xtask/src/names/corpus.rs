//! The names of a first run on the corpus.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use crd2rs::{Face, Generated, Generator};
use crd2rs_schema::Schema;
use regex::Regex;

use super::output::{Field, Output, last, parent};
use super::program::Program;
use crate::project::{self, KindId, Project};
use crate::scratch::{Scratch, Target};
use crate::{program, workspace};

const FACES: [&str; 3] = ["validate", "pulumi", "terraform"];
const SHARE_WITH_THE_AUTHORS_NAME: f64 = 0.85;

#[derive(Default)]
struct Items {
    described: usize,
    named: usize,
}

pub fn run(corpus: &Path) -> Result<()> {
    let scratch = Scratch::open("names", Target::DEFAULT)?;
    let release = program::Program::of_the_release()?;
    let (mut items, mut names) = (Items::default(), 0);
    for project in project::find(&[corpus.to_owned()])? {
        let generated = Generator::new().input(project.crds()).generate()?;
        let output = Output::parse(generated.source().unwrap_or_default())?;
        let mut check = || {
            check_homes(&generated, &output)?;
            items.count(&project, &generated, &output)?;
            released_names(&release, &project, &generated, &output, &scratch)
        };
        let kept = check().with_context(|| project.name.clone())?;
        println!("{}: {kept} released names compile", project.name);
        names += kept;
    }
    let Items { described, named } = items;
    println!(
        "{names} released names compile; {named} of {described} described items have their authors' name"
    );
    ensure!(
        named as f64 >= described as f64 * SHARE_WITH_THE_AUTHORS_NAME,
        "that is too few"
    );
    Ok(())
}

/// A kind's types are defined in `shared`, or in a module of that kind in any version.
fn check_homes(generated: &Generated, output: &Output) -> Result<()> {
    for kind in generated.kinds() {
        let root = output.resolve("", &kind.path);
        for (path, field) in output
            .fields(&root)
            .iter()
            .filter(|(_, field)| field.is_generated)
        {
            let home = last(parent(&field.definition));
            ensure!(
                [last(parent(&root)), "shared"].contains(&home),
                "{root}'s {path} is {}",
                field.definition
            );
        }
    }
    Ok(())
}

/// Compiles a program that names every type of the release's output, each for one of its fields.
fn released_names(
    release: &program::Program,
    project: &Project,
    generated: &Generated,
    output: &Output,
    scratch: &Scratch,
) -> Result<usize> {
    let mut command = release.command();
    command
        .current_dir(scratch.dir())
        .arg("gen")
        .arg(project.crds());
    let old = Output::parse(&workspace::output(
        command.args(["--with", &FACES.join(",")]),
    )?)?;
    let mut places = BTreeMap::new();
    for kind in generated.kinds() {
        let (root, fields) = (output.resolve("", &kind.path), output.fields(&kind.path));
        let by_steps =
            |field: &Field| Vec::from_iter(field.steps.iter().map(|(ident, _)| ident.clone()));
        let now = BTreeMap::from_iter(fields.values().map(|field| (by_steps(field), field)));
        for field in old.fields(&kind.path).values() {
            let steps = now.get(&by_steps(field)).map(|field| field.steps.clone());
            places.insert(
                (parent(&root).to_owned(), field.definition.clone()),
                steps.map(|steps| (root.clone(), steps)),
            );
        }
    }
    let mut program = Program::default();
    for name in &old.names {
        match places.get(&(parent(name).to_owned(), old.resolve("", name))) {
            Some(Some((root, steps))) => program.name_for_a_field(name, root, steps),
            _ => program.name(name),
        }
    }
    let library = scratch.place(&project.name);
    let generator = Generator::new()
        .input(project.crds())
        .runtime(workspace::root().join("runtime"));
    let generator = Face::ALL.iter().copied().fold(generator, Generator::with);
    generator
        .out(&library.library_dir)
        .crate_name(&library.library_package)
        .generate()?
        .write()?;
    program.compile(scratch, &library, &FACES)?;
    Ok(program.names)
}

impl Items {
    /// An item counts if its type is generated, and its description starts with a name and a verb.
    fn count(&mut self, project: &Project, generated: &Generated, output: &Output) -> Result<()> {
        let (schemas, start) = (
            project.schemas()?,
            Regex::new(r"^([A-Z][A-Za-z0-9]+) [a-z]+s\b")?,
        );
        for kind in generated.kinds() {
            let fields = output.fields(&kind.path);
            let root = Schema::new(&schemas[&KindId::new(&kind.api_version, &kind.kind)]);
            let mut open = Vec::from_iter(
                root.properties()
                    .map(|(name, node)| (name.to_owned(), node)),
            );
            while let Some((path, node)) = open.pop() {
                let Some(field) = fields.get(&path).filter(|field| field.is_generated) else {
                    continue;
                };
                let described = node
                    .items()
                    .and_then(|items| start.captures(items.description()?));
                if let Some(name) = described.filter(|found| &found[1] != "This") {
                    self.described += 1;
                    self.named += usize::from(last(&field.definition) == &name[1]);
                }
                let inner = node.items().or(node.values()).unwrap_or(node);
                open.extend(
                    inner
                        .properties()
                        .map(|(name, node)| (format!("{path}.{name}"), node)),
                );
            }
        }
        Ok(())
    }
}

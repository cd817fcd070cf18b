//! Compiles programs that name the types of the last release's output.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result};
use crd2rs::Generated;

use super::output::{Field, Output, parent};
use super::program::Program;
use crate::binary::Binary;
use crate::changelog::Breaks;
use crate::project::Project;
use crate::scratch::{Profile, Scratch, Target};
use crate::workspace;

const FACES: [&str; 4] = ["patch", "validate", "pulumi", "terraform"];

pub struct ReleasedNames {
    scratch: Scratch,
    release: Binary,
    breaks: Breaks,
    /// How many names have compiled without a lock, and how many with the release's.
    counts: [usize; 2],
}

impl ReleasedNames {
    pub fn new() -> Result<Self> {
        Ok(Self {
            scratch: Scratch::open("names", Target::DEFAULT)?,
            release: Binary::of_the_release(Profile::Dev)?,
            breaks: Breaks::since_the_release()?,
            counts: [0; 2],
        })
    }

    /// With the release's lock every name must compile. Without it, those that the changelog lists need not.
    pub fn check(
        &mut self,
        project: &Project,
        generated: &Generated,
        output: &Output,
    ) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let lock = folder.path().join("crd2rs.lock");
        let mut command = self.release.command();
        command.current_dir(&folder).arg("gen").arg(project.crds());
        command
            .args(["--with", &FACES.join(","), "--lock"])
            .arg(&lock);
        let old = Output::parse(&workspace::output(&mut command)?)?;
        let is_listed = |name: &str| {
            self.breaks.lists(name)
                || (self.breaks.lists_hidden_names() && old.hidden.contains(name))
        };
        let all = old.names.iter().map(String::as_str);
        let places = places(&old, generated, output);
        let programs = [
            (
                program(all.clone().filter(|name| !is_listed(name)), &old, &places),
                None,
            ),
            (program(all, &old, &places), Some(&lock)),
        ];
        let library = self.scratch.place(&project.name);
        for ((program, lock), count) in programs.iter().zip(&mut self.counts) {
            let generator = (Target::DEFAULT.generator().input(project.crds()))
                .runtime(workspace::root().join("runtime"))
                .out(&library.library_dir)
                .crate_name(&library.library_package);
            lock.iter()
                .fold(generator, crd2rs::Generator::lock)
                .generate()?
                .write()?;
            let how = if lock.is_some() {
                "with the release's lock"
            } else {
                "without a lock"
            };
            program
                .compile(&self.scratch, &library, &FACES)
                .context(how)?;
            println!(
                "{}: {} released names compile {how}",
                project.name, program.names
            );
            *count += program.names;
        }
        Ok(())
    }
}

impl fmt::Display for ReleasedNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [bare, locked] = self.counts;
        write!(
            f,
            "{bare} released names compile without a lock, and all {locked} with the release's"
        )
    }
}

/// By a kind's module and a type in `old`: the root, and the steps from there to a field of that type.
type Places = BTreeMap<(String, String), Option<(String, Vec<(String, usize)>)>>;

fn places(old: &Output, generated: &Generated, output: &Output) -> Places {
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
    places
}

/// It names each type of a kind's module as that of one of its fields in `old`.
fn program<'a>(names: impl Iterator<Item = &'a str>, old: &Output, places: &Places) -> Program {
    let mut program = Program::default();
    for name in names {
        match places.get(&(parent(name).to_owned(), old.resolve("", name))) {
            Some(Some((root, steps))) => program.name_for_a_field(name, root, steps),
            _ => program.name(name),
        }
    }
    program
}

//! Walks each project's releases with one lock.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use crd2rs::Generator;
use serde_json::Value;

use super::output::{Field, Output, last, parent};
use super::program::Program;
use crate::history;
use crate::project::Project;
use crate::scratch::{Scratch, ScratchCrate, Target};

/// How many upgrades may change a type between k8s-openapi's and a generated one.
const CHANGES_OF_REUSE: usize = 2;

struct Release {
    output: Output,
    lock: Value,
    /// By `group/version/Kind`.
    kinds: BTreeMap<String, Kind>,
    warnings: Vec<String>,
}

struct Kind {
    /// The root, in the kind's own module.
    root: String,
    fields: BTreeMap<String, Field>,
}

pub fn run(dir: &Path) -> Result<()> {
    let scratch = Scratch::open("names", Target::DEFAULT)?;
    let (mut upgrades, mut names, mut changing) = (0, 0, 0);
    for history in history::find(dir)? {
        let (folder, library) = (tempfile::tempdir()?, scratch.place(&history.name));
        let lock = folder.path().join("crd2rs.lock");
        let mut old = Release::generate(&history.releases[0], &lock, &library)?;
        for (name, [_, project]) in history.upgrades() {
            let new = Release::generate(project, &lock, &library)?;
            let program = program(&old, &new).with_context(|| name.clone())?;
            program
                .compile(&scratch, &library, &[])
                .with_context(|| name.clone())?;
            let changed = changes_of_reuse(&old, &new).with_context(|| name.clone())?;
            println!(
                "{name}: {} names kept, {changed} fields changed their reuse",
                program.names
            );
            (upgrades, names) = (upgrades + 1, names + program.names);
            changing += usize::from(changed > 0);
            old = new;
        }
    }
    println!("{upgrades} upgrades kept {names} names; {changing} changed a reuse, with a warning");
    ensure!(
        changing <= CHANGES_OF_REUSE,
        "at most {CHANGES_OF_REUSE} may"
    );
    Ok(())
}

impl Release {
    fn generate(project: &Project, lock: &Path, library: &ScratchCrate) -> Result<Self> {
        let generator = || Generator::new().input(project.crds()).lock(lock);
        let generated = generator()
            .out(&library.library_dir)
            .crate_name(&library.library_package)
            .generate()?;
        generated.write()?;
        // This also shows that a second run leaves the lock as it is.
        let module = generator().locked(true).generate()?;
        let output = Output::parse(module.source().unwrap_or_default())?;
        let kinds = generated.kinds().iter().map(|kind| {
            let (root, fields) = (output.resolve("", &kind.path), output.fields(&kind.path));
            (
                format!("{}/{}", kind.api_version, kind.kind),
                Kind { root, fields },
            )
        });
        Ok(Self {
            kinds: kinds.collect(),
            lock: toml::from_str(&fs_err::read_to_string(lock)?)?,
            warnings: generated
                .warnings()
                .iter()
                .map(ToString::to_string)
                .collect(),
            output,
        })
    }

    /// The kinds and fields that the lock gives this name to, in its order.
    fn claims(&self, name: &str) -> Vec<(String, String)> {
        let listed = |fields: &Value| {
            let all = fields.as_array().into_iter().flatten();
            Vec::from_iter(all.filter_map(|field| field.as_str().map(str::to_owned)))
        };
        let module = parent(name);
        for (key, kind) in &self.kinds {
            let group = key.split('/').next().unwrap_or_default();
            if module == parent(&kind.root) {
                let fields = listed(&self.lock["kinds"][key]["types"][last(name)]);
                return fields
                    .into_iter()
                    .map(|field| (key.clone(), field))
                    .collect();
            } else if last(module) == "shared"
                && kind.root.starts_with(&format!("{}::", parent(module)))
            {
                let split = |field: &String| {
                    let (end, _) = field.match_indices('/').nth(1)?;
                    Some((
                        format!("{group}/{}", &field[..end]),
                        field[end + 1..].to_owned(),
                    ))
                };
                return listed(&self.lock["shared"][group][last(name)])
                    .iter()
                    .filter_map(split)
                    .collect();
            }
        }
        Vec::new()
    }

    fn field(&self, (kind, field): &(String, String)) -> Option<&Field> {
        self.kinds.get(kind)?.fields.get(field)
    }
}

/// It names each of `old`'s types as the type of its field, by `old`'s names for the fields.
fn program(old: &Release, new: &Release) -> Result<Program> {
    let mut program = Program::default();
    for name in &old.output.names {
        let definition = old.output.resolve("", name);
        let is_own = |kind: &Kind| {
            definition == kind.root || definition == format!("{}::List", parent(&kind.root))
        };
        if let Some((key, _)) = old.kinds.iter().find(|(_, kind)| is_own(kind)) {
            new.kinds.contains_key(key).then(|| program.name(name));
            continue;
        }
        let mut claims = old.claims(name);
        if claims.is_empty() {
            claims = old.claims(&old.output.reexported(name).unwrap_or_default());
        }
        claims.retain(|claim| {
            old.field(claim).is_some_and(|field| {
                field.definition == definition || (old.output.is_alias(name) && !field.is_generated)
            })
        });
        ensure!(
            !claims.is_empty(),
            "the lock has no field of the type {name}"
        );
        // The name stays with a field that still has a generated type, if there is one.
        let still_there = claims
            .iter()
            .filter_map(|claim| Some((claim, old.field(claim)?, new.field(claim)?)))
            .min_by_key(|(.., after)| !after.is_generated);
        if let Some(((kind, _), before, after)) = still_there {
            let steps = before.steps.iter().zip(&after.steps);
            let steps =
                Vec::from_iter(steps.map(|((ident, _), (_, wrappers))| (ident.clone(), *wrappers)));
            program.name_for_a_field(name, &old.kinds[kind].root, &steps);
        }
    }
    Ok(program)
}

/// How many fields went between k8s-openapi's type and a generated one. Each needs a warning.
fn changes_of_reuse(old: &Release, new: &Release) -> Result<usize> {
    let mut count = 0;
    for (key, kind) in &old.kinds {
        for (field, before) in &kind.fields {
            let after = new.field(&(key.clone(), field.clone()));
            if after.is_some_and(|after| {
                (before.is_reused() && after.is_generated)
                    || (before.is_generated && after.is_reused())
            }) {
                let is_about_it =
                    |warning: &String| warning.replace("[]", "").replace("{}", "").contains(field);
                ensure!(
                    new.warnings.iter().any(is_about_it),
                    "{key}: {field} changed its reuse without a warning"
                );
                count += 1;
            }
        }
    }
    Ok(count)
}

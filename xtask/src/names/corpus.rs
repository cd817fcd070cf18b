//! The names of a first run on the corpus.

use anyhow::{Context, Result, ensure};
use crd2rs::{Generated, Generator};
use crd2rs_schema::Schema;
use regex::Regex;

use super::output::{Output, last, parent};
use super::released::ReleasedNames;
use crate::project::{KindId, Project};

const SHARE_WITH_THE_AUTHORS_NAME: f64 = 0.85;

#[derive(Default)]
struct Items {
    described: usize,
    named: usize,
}

pub fn run(projects: &[Project]) -> Result<()> {
    let (mut items, mut released) = (Items::default(), ReleasedNames::new()?);
    for project in projects {
        let generated = Generator::new().input(project.crds()).generate()?;
        let output = Output::parse(generated.source().unwrap_or_default())?;
        let mut check = || {
            check_homes(&generated, &output)?;
            items.count(project, &generated, &output)?;
            released.check(project, &generated, &output)
        };
        check().with_context(|| project.name.clone())?;
    }
    let Items { described, named } = items;
    println!("{released}; {named} of {described} described items have their authors' name");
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

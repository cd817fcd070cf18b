//! kopium's side of the comparison.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use regex::Regex;
use serde_json::Value;

use super::builder::{Build, Builder, CompileErrors, DEPENDENCIES};
use super::meter::{Meter, Usage};
use super::ours::Written;
use crate::kopium::{Calls, has_root, root_type};
use crate::project::{KindId, Project};
use crate::scratch::{Consumer, Profile, Purpose, RootType, Scratch};
use crate::workspace::write_if_changed;

/// Each kind's module is this and a number, by which an error is traced to its kind.
const MODULE: &str = "kopium_kind_";

#[derive(Default)]
pub struct Kopium {
    /// By project, the modules that are not known to be broken.
    modules: BTreeMap<String, Vec<Module>>,
}

/// What kopium wrote for one kind.
pub struct Module {
    name: String,
    kind: KindId,
    pub source: String,
}

impl Kopium {
    /// Times the build of the kinds that compile. A failed attempt only tells which to leave out.
    pub fn build(
        &mut self,
        meter: &Meter,
        builder: &Builder,
        project: &Project,
        profile: Profile,
    ) -> Result<(Written, Usage)> {
        if !self.modules.contains_key(&project.name) {
            let (modules, _) = run(&Calls::new(project)?, meter)?;
            self.modules.insert(project.name.clone(), modules);
        }
        let modules = self.modules.entry(project.name.clone()).or_default();
        loop {
            let written = write(&builder.scratch, project, modules)?;
            let error = match builder.time(Build::plain(&written.library, profile)) {
                Ok(usage) => return Ok((written, usage)),
                Err(error) => error.context(format!("kopium's crate for {}", project.name)),
            };
            let Some(CompileErrors(errors)) = error.downcast_ref() else {
                return Err(error);
            };
            let broken = blamed_modules(errors)?;
            modules.retain(|module| !broken.contains(&module.name));
            ensure!(modules.len() < written.kinds, error);
        }
    }
}

/// The kinds that got a type, and what the calls for those kinds used.
pub fn run(calls: &Calls, meter: &Meter) -> Result<(Vec<Module>, Usage)> {
    let mut modules = Vec::new();
    let mut total = Usage::default();
    for (number, (kind, call)) in calls.by_kind.iter().enumerate() {
        let (output, usage) = meter.run(call)?;
        let source = String::from_utf8(output.stdout)?;
        if output.status.success() && has_root(&source) {
            total += usage;
            modules.push(Module {
                name: format!("{MODULE}{number}"),
                kind: kind.clone(),
                source,
            });
        }
    }
    Ok((modules, total))
}

fn write(scratch: &Scratch, project: &Project, modules: &[Module]) -> Result<Written> {
    let library = scratch.place(&format!("kopium-{}", project.name));
    let (dir, package) = (&library.library_dir, &library.library_package);
    let manifest = format!("[package]\nname = \"{package}\"\nedition = \"2024\"\n\n{DEPENDENCIES}");
    write_if_changed(&dir.join("Cargo.toml"), &manifest)?;
    // Printing warnings would count as build time.
    let mut root = String::from("#![allow(warnings)]\n");
    let mut roots = Vec::new();
    for Module { name, kind, source } in modules {
        write_if_changed(&dir.join(format!("src/{name}.rs")), source)?;
        root += &format!("pub mod {name};\n");
        roots.push(RootType {
            kind: kind.clone(),
            path: format!("{name}::{}", root_type(source).unwrap_or(&kind.kind)),
        });
    }
    write_if_changed(&dir.join("src/lib.rs"), &root)?;
    Ok(Written {
        consumer: Consumer::write(scratch, &library, &roots, Purpose::Plain)?,
        library,
        kinds: roots.len(),
    })
}

/// A module shows in a span as its file, as the file that called a macro, or in the consumer's line.
fn blamed_modules(errors: &[Value]) -> Result<BTreeSet<String>> {
    let module = Regex::new(&format!(r"{MODULE}\d+"))?;
    let spans = errors.iter().filter_map(|error| error["spans"].as_array());
    let primary = spans.flatten().filter(|span| span["is_primary"] == true);
    let blamed = |span: &Value| Some(module.find(&span.to_string())?.as_str().to_owned());
    Ok(primary.filter_map(blamed).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_error_is_blamed_on_the_module_of_its_primary_span() {
        let call = json!({"span": {"file_name": "src/kopium_kind_20.rs"}});
        let errors = [
            json!({"spans": [
                {"is_primary": false, "file_name": "src/kopium_kind_1.rs"},
                {"is_primary": true, "file_name": "src/kopium_kind_12.rs"},
            ]}),
            json!({"spans": [{"is_primary": true, "file_name": "macros.rs", "expansion": call}]}),
            json!({"spans": [{"is_primary": true, "text": [{"text": "library::kopium_kind_3::A"}]}]}),
            json!({"spans": []}),
        ];
        let expected = ["kopium_kind_12", "kopium_kind_20", "kopium_kind_3"];
        assert_eq!(
            blamed_modules(&errors).unwrap(),
            expected.map(String::from).into()
        );
    }
}

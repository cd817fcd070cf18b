//! kopium's side of the comparison.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use regex::Regex;
use serde_json::Value;

use super::builder::{Build, Builder, CompileErrors, DEPENDENCIES};
use super::meter::{Meter, Usage};
use super::ours::Written;
use crate::project::{KindId, Project};
use crate::scratch::{Consumer, Profile, Purpose, RootType, Scratch};
use crate::tools::Tool;
use crate::workspace::write_if_changed;

const KOPIUM: Tool = Tool {
    name: "kopium",
    version: "0.24.1",
    profile: Profile::Release,
};

/// Each kind's module is this and a number, by which an error is traced to its kind.
const MODULE: &str = "kopium_kind_";

#[derive(Default)]
pub struct Kopium {
    program: Option<PathBuf>,
    /// By project, the modules that are not known to be broken.
    modules: BTreeMap<String, Vec<Module>>,
}

/// What kopium wrote for one kind.
pub struct Module {
    name: String,
    kind: KindId,
    pub source: String,
}

/// One call for each served version, on a file that holds only its CRD.
pub struct Calls {
    calls: BTreeMap<KindId, Command>,
    _inputs: tempfile::TempDir,
}

impl Kopium {
    pub fn calls(&mut self, project: &Project) -> Result<Calls> {
        let program = match &self.program {
            Some(program) => program,
            None => self.program.insert(KOPIUM.install()?),
        };
        let inputs = tempfile::tempdir()?;
        let mut calls = BTreeMap::new();
        for (number, (crd, kinds)) in project.definitions()?.into_iter().enumerate() {
            let file = inputs.path().join(format!("{number}.json"));
            fs_err::write(&file, crd.to_string())?;
            for kind in kinds {
                let version = kind.api_version.rsplit('/').next().unwrap_or_default();
                let mut call = Command::new(program);
                call.args(["--docs", "--derive", "PartialEq", "--api-version", version]);
                call.arg("--filename").arg(&file);
                calls.insert(kind, call);
            }
        }
        Ok(Calls {
            calls,
            _inputs: inputs,
        })
    }

    /// Times the build of the kinds that compile. A failed attempt only tells which to leave out.
    pub fn build(
        &mut self,
        meter: &Meter,
        builder: &Builder,
        project: &Project,
        profile: Profile,
    ) -> Result<(Written, Usage)> {
        if !self.modules.contains_key(&project.name) {
            let (modules, _) = self.calls(project)?.run(meter)?;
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

impl Calls {
    pub fn count(&self) -> usize {
        self.calls.len()
    }

    /// The kinds that got a type, and what the calls for those kinds used.
    pub fn run(&self, meter: &Meter) -> Result<(Vec<Module>, Usage)> {
        let mut modules = Vec::new();
        let mut total = Usage::default();
        for (number, (kind, call)) in self.calls.iter().enumerate() {
            let (output, usage) = meter.run(call)?;
            let source = String::from_utf8(output.stdout)?;
            // The root type comes from this derive, which a kind without a `spec` does not get.
            if output.status.success() && source.contains("#[derive(CustomResource") {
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

/// kopium respells a kind with an acronym.
fn root_type(source: &str) -> Option<&str> {
    let attribute = source
        .lines()
        .find(|line| line.starts_with("#[kube(group"))?;
    attribute.split_once(" root = \"")?.1.split('"').next()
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
    fn a_respelt_root_is_found() {
        let source =
            r#"#[kube(group = "a.io", kind = "UDPRoute", root = "UdpRoute", plural = "b")]"#;
        assert_eq!(root_type(source), Some("UdpRoute"));
        assert_eq!(
            root_type(r#"#[kube(group = "a.io", kind = "Gateway")]"#),
            None
        );
    }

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

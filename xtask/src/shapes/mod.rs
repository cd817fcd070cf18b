//! Derives the generator's table of k8s-openapi types from that crate's source.
//!
//! The source holds every supported Kubernetes version, while a build can link only one.
//! `codegen/src/target/table.rs` describes the format.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

/// The API groups whose types CRDs embed, and the types of a CRD itself.
const MODULES: &[&str] = &[
    "api/admissionregistration/v1",
    "api/apps/v1",
    "api/autoscaling/v2",
    "api/batch/v1",
    "api/core/v1",
    "api/networking/v1",
    "api/policy/v1",
    "api/rbac/v1",
    "apiextensions_apiserver/pkg/apis/apiextensions/v1",
    "apimachinery/pkg/api/resource",
    "apimachinery/pkg/apis/meta/v1",
    "apimachinery/pkg/runtime",
    "apimachinery/pkg/util/intstr",
];

/// Each row's text, with the minor versions in which it holds.
type Rows = BTreeMap<String, Vec<u32>>;

/// The text of `shapes.tsv`.
pub fn table() -> Result<String> {
    let (source, release) = k8s_openapi_source()?;
    let patterns = Patterns::new()?;
    let mut types: BTreeMap<String, (Rows, Rows)> = BTreeMap::new();
    for minor in minor_versions(&source)? {
        let mut modules: Vec<_> = MODULES.iter().map(|module| (*module).to_owned()).collect();
        let mut done = 0;
        while let Some(module) = modules.get(done).cloned() {
            done += 1;
            for entry in fs::read_dir(source.join(format!("v1_{minor}/{module}")))? {
                let text = fs::read_to_string(entry?.path())?;
                let Some(found) = patterns.definition.captures(&text) else {
                    continue;
                };
                let path = format!("{}::{}", module.replace('/', "::"), &found["name"]);
                let form = patterns.form(&text, &found);
                let fields = patterns.fields(&text).with_context(|| path.clone())?;
                let (head, body) = types.entry(path.clone()).or_default();
                head.entry(format!("{path}\t{form}"))
                    .or_default()
                    .push(minor);
                for field in fields {
                    if let Some(module) =
                        module_of_type(&field).filter(|own| !modules.contains(own))
                    {
                        modules.push(module);
                    }
                    body.entry(field).or_default().push(minor);
                }
            }
        }
    }

    let mut table = format!("k8s-openapi\t{release}\n");
    for (row, minors) in types
        .values()
        .flat_map(|(head, body)| head.iter().chain(body))
    {
        let (first, last) = (minors[0], minors[minors.len() - 1]);
        ensure!(
            minors.iter().copied().eq(first..=last),
            "`{row}` skips a version"
        );
        writeln!(table, "{row}\t{first}\t{last}")?;
    }
    Ok(table)
}

/// A field can hold a type of another group, which the table must have too.
fn module_of_type(field_row: &str) -> Option<String> {
    let path = field_row.rsplit(['\t', ']', '}']).next()?;
    Some(path.rsplit_once("::")?.0.replace("::", "/"))
}

/// The crate's `src` folder, and its version without the patch number.
fn k8s_openapi_source() -> Result<(PathBuf, String)> {
    let output = Command::new(env!("CARGO"))
        .args([
            "metadata",
            "--format-version=1",
            "--all-features",
            "--filter-platform=host-tuple",
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages
        .find(|package| package["name"] == "k8s-openapi")
        .context("the workspace does not depend on k8s-openapi")?;
    let text = |key: &str| package[key].as_str().with_context(|| format!("no `{key}`"));
    let (release, _patch) = text("version")?
        .rsplit_once('.')
        .context("no patch number")?;
    Ok((
        Path::new(text("manifest_path")?).with_file_name("src"),
        release.to_owned(),
    ))
}

fn minor_versions(source: &Path) -> Result<Vec<u32>> {
    let mut minors = Vec::new();
    for entry in fs::read_dir(source)? {
        if let Some(minor) = entry?.file_name().to_string_lossy().strip_prefix("v1_") {
            minors.push(minor.parse()?);
        }
    }
    minors.sort_unstable();
    Ok(minors)
}

/// k8s-openapi is itself generated, one type to a file, so its lines are regular.
struct Patterns {
    definition: Regex,
    field: Regex,
    wire_name: Regex,
    resource: Regex,
}

impl Patterns {
    fn new() -> Result<Self> {
        Ok(Self {
            definition: Regex::new(
                r"(?m)^#\[derive\((?<derives>.*)\)\]\npub (?<keyword>struct|enum) (?<name>\w+)(?<opening> \{|\()",
            )?,
            field: Regex::new(r"(?m)^(?<doc>(?:    ///.*\n)*)    pub (?<name>\w+): (?<type>.+),$")?,
            wire_name: Regex::new(r#""(?<wire>[^"]+)" => Field::Key_(?<name>\w+),"#)?,
            resource: Regex::new(r#"const API_VERSION: &'static str = "(?<api_version>.+)";"#)?,
        })
    }

    /// The columns that follow a type's path.
    fn form(&self, text: &str, definition: &regex::Captures) -> String {
        let default = definition["derives"].contains("Default") || text.contains("impl Default");
        let form = match self.resource.captures(text) {
            Some(resource) => format!("kind {}", &resource["api_version"]),
            None if &definition["keyword"] == "struct" && &definition["opening"] != "(" => {
                "struct".to_owned()
            }
            None if text.contains("(pub crate::serde_json::Value);") => "json".to_owned(),
            None => "opaque".to_owned(),
        };
        format!("{form}\t{}", if default { "default" } else { "-" })
    }

    fn fields(&self, text: &str) -> Result<Vec<String>> {
        let wire_names: BTreeMap<_, _> = (self.wire_name.captures_iter(text))
            .map(|found| (found["name"].to_owned(), found["wire"].to_owned()))
            .collect();
        let row = |field: regex::Captures| {
            let name = &field["name"];
            let wire = wire_names
                .get(name)
                .with_context(|| format!("no wire name for {name}"))?;
            let (presence, rust) = match argument(&field["type"], "Option<") {
                Some(inner) => ("optional", inner),
                // Optional in Kubernetes' own schema, but not an `Option` in k8s-openapi.
                None if field["doc"].contains("is allowed to be empty") => {
                    ("empty", &field["type"])
                }
                None => ("required", &field["type"]),
            };
            Ok(format!(
                "\t{wire}\t{name}\t{presence}\t{}",
                short_type(rust)?
            ))
        };
        self.field.captures_iter(text).map(row).collect()
    }
}

fn argument<'a>(rust: &'a str, opening: &str) -> Option<&'a str> {
    rust.strip_prefix(opening)?.strip_suffix('>')
}

fn short_type(rust: &str) -> Result<String> {
    if let Some(item) = argument(rust, "std::vec::Vec<") {
        return Ok(format!("[]{}", short_type(item)?));
    }
    if let Some(value) = argument(rust, "std::collections::BTreeMap<std::string::String, ") {
        return Ok(format!("{{}}{}", short_type(value)?));
    }
    if let Some(boxed) = argument(rust, "std::boxed::Box<") {
        return short_type(boxed);
    }
    match (rust, rust.strip_prefix("crate::")) {
        ("std::string::String", _) => Ok("string".to_owned()),
        ("bool" | "i32" | "i64" | "f64", _) => Ok(rust.to_owned()),
        (_, Some(path)) => Ok(path.to_owned()),
        (_, None) => bail!("unexpected field type `{rust}`"),
    }
}

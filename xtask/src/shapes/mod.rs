//! Derives the generator's table of k8s-openapi types from that crate's source.
//!
//! The source holds every supported Kubernetes version, while a build can link only one.
//! `codegen/src/target/table.rs` describes the format.

mod definition;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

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
    // Most files are the same in several versions.
    let mut by_text = BTreeMap::new();
    let mut types: BTreeMap<String, (Rows, Rows)> = BTreeMap::new();
    for minor in minor_versions(&source)? {
        let mut modules: Vec<_> = MODULES.iter().map(|module| (*module).to_owned()).collect();
        let mut done = 0;
        while let Some(module) = modules.get(done).cloned() {
            done += 1;
            for entry in fs::read_dir(source.join(format!("v1_{minor}/{module}")))? {
                let file = entry?.path();
                let found = match by_text.entry(fs::read_to_string(&file)?) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let found = definition::read(new.key());
                        new.insert(found.with_context(|| file.display().to_string())?)
                    }
                };
                let Some(found) = found else { continue };
                let path = format!("{}::{}", module.replace('/', "::"), found.name);
                let (head, body) = types.entry(path.clone()).or_default();
                head.entry(format!("{path}\t{}", found.form))
                    .or_default()
                    .push(minor);
                for field in &found.fields {
                    if let Some(module) = module_of_type(field).filter(|own| !modules.contains(own))
                    {
                        modules.push(module);
                    }
                    body.entry(field.clone()).or_default().push(minor);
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

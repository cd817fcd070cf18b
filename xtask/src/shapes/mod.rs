//! Derives the tables of Kubernetes' types from k8s-openapi's source: here the generator's, and in
//! `built_in` the validator's.
//!
//! The source holds every supported Kubernetes version, while a build can link only one.
//! `codegen/src/target/table.rs` describes the format.

pub mod built_in;
mod definition;
mod source;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use self::definition::Cache;
use self::source::minor_versions;
use crate::workspace;

pub const FILE: &str = "codegen/src/target/shapes.tsv";
const HEADING: &str = "k8s-openapi\t";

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

pub fn path() -> PathBuf {
    workspace::root().join(FILE)
}

/// The releases of k8s-openapi that the table has now, oldest first.
pub fn releases() -> Result<Vec<String>> {
    let table = fs_err::read_to_string(path())?;
    let headings = table.lines().filter_map(|line| line.strip_prefix(HEADING));
    let releases = headings.filter_map(|heading| heading.split('\t').next());
    Ok(releases.map(str::to_owned).collect())
}

/// The text of `shapes.tsv`, with the releases that it has and those in `more`.
pub fn table(more: &[String], cache: &mut Cache) -> Result<String> {
    let mut releases = [releases()?, more.to_vec()].concat();
    releases.sort_by_key(|release| Vec::from_iter(release.split('.').flat_map(str::parse::<u32>)));
    releases.dedup();
    let mut table = String::new();
    for release in releases {
        let source = source::fetch(&release).with_context(|| format!("k8s-openapi {release}"))?;
        let (times, schemars) = (source.times, source.schemars);
        writeln!(table, "{HEADING}{release}\t{times}\t{schemars}")?;
        table += &rows(&source.folder, cache)?;
    }
    Ok(table)
}

fn rows(source: &Path, cache: &mut Cache) -> Result<String> {
    let mut types: BTreeMap<String, (Rows, Rows)> = BTreeMap::new();
    for minor in minor_versions(source)? {
        let mut modules: Vec<_> = MODULES.iter().map(|module| (*module).to_owned()).collect();
        let mut done = 0;
        while let Some(module) = modules.get(done).cloned() {
            done += 1;
            for entry in fs::read_dir(source.join(format!("v1_{minor}/{module}")))? {
                let Some(found) = cache.read(&entry?.path())? else {
                    continue;
                };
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

    let mut table = String::new();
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

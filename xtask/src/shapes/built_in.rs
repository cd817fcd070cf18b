//! Derives the validator's table of built-in kinds from the newest target.
//!
//! `runtime/src/validate/built_in/table.rs` describes the format.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::definition::{Cache, Definition};
use super::source;

pub const FILE: &str = "runtime/src/validate/built_in/kinds.tsv";

/// The minor versions in which each row holds.
type Rows = BTreeMap<String, BTreeSet<u32>>;

pub fn table(release: &str, cache: &mut Cache) -> Result<String> {
    let folder = source::fetch(release)?.folder;
    let mut types = BTreeMap::<String, (Rows, Rows)>::new();
    for minor in source::minor_versions(&folder)? {
        let root = folder.join(format!("v1_{minor}"));
        for entry in WalkDir::new(&root).min_depth(2) {
            let entry = entry?;
            let found = entry
                .file_type()
                .is_file()
                .then(|| cache.read(entry.path()))
                .transpose()?;
            let Some(found) = found
                .flatten()
                .filter(|found| found.form.starts_with("struct") || found.form.starts_with("kind"))
            else {
                continue;
            };
            let modules = entry
                .path()
                .parent()
                .unwrap_or(&root)
                .strip_prefix(&root)?
                .iter();
            let path = Vec::from_iter(modules.map(|module| module.to_string_lossy())).join("::");
            let name = short(&format!("{path}::{}", found.name));
            let (head, body) = types.entry(name.clone()).or_default();
            head.entry(name + &kind_columns(found))
                .or_default()
                .insert(minor);
            for field in &found.fields {
                let columns = Vec::from_iter(field.split('\t'));
                body.entry(format!("\t{}\t{}", columns[1], short(columns[4])))
                    .or_default()
                    .insert(minor);
            }
        }
    }
    let mut table = String::new();
    for (head, body) in types.values() {
        ensure!(head.len() == 1, "{head:?} changes between versions");
        for (row, minors) in head.iter().chain(body) {
            // An alpha field can go and come back. It then counts in between too, which refuses nothing.
            let [first, last] =
                [minors.first(), minors.last()].map(|minor| minor.copied().unwrap_or_default());
            writeln!(table, "{row}\t{first}\t{last}")?;
        }
        table.push('\n');
    }
    Ok(table)
}

fn kind_columns(found: &Definition) -> String {
    let form = found.form.split('\t').next().unwrap_or_default();
    let scope = match found.scope.as_deref() {
        Some("ClusterResourceScope") => &format!("cluster\t{}", found.plural),
        Some("NamespaceResourceScope") => &format!("namespace\t{}", found.plural),
        _ => "-",
    };
    form.strip_prefix("kind ")
        .map(|api_version| format!("\t{api_version}\t{scope}"))
        .unwrap_or_default()
}

/// `[]core.v1.Volume` for `[]api::core::v1::Volume`. A type with a wire form of its own has a bare name.
fn short(ty: &str) -> String {
    let path = ty.trim_start_matches(['[', ']', '{', '}']);
    let steps = Vec::from_iter(path.split("::"));
    let name = match steps[steps.len() - 1] {
        "CustomResourceSubresourceStatus" | "FieldsV1" | "JSON" | "RawExtension" => {
            "json".to_owned()
        }
        name @ ("IntOrString" | "MicroTime" | "Quantity" | "Time") => name.to_owned(),
        name if name.starts_with("JSONSchemaPropsOr") => name.to_owned(),
        _ => steps[steps.len().saturating_sub(3)..].join("."),
    };
    format!("{}{name}", &ty[..ty.len() - path.len()])
}

//! A generated crate's `Cargo.toml`.

use toml::{Table, Value, toml};

use super::standalone::Standalone;
use crate::model::Model;
use crate::settings::Settings;
use crate::sorting;

pub(super) const RUNTIME: &str = "crd2rs-runtime";
const K8S_OPENAPI: &str = "k8s-openapi";
/// They come first in a table, as is the custom. The others follow in the order of the alphabet.
const LEADING_KEYS: [&str; 8] = [
    "default",
    "name",
    "package",
    "workspace",
    "git",
    "path",
    "version",
    "edition",
];

/// `runtime` is the table that says where `crd2rs-runtime` comes from.
pub(super) fn generate(
    name: &str,
    model: &Model,
    settings: &Settings,
    runtime: Option<Table>,
    standalone: Standalone,
) -> String {
    let own = &settings.package;
    let dependencies = dependencies(model, &own.dependencies, runtime);
    let mut dev_dependencies = own.dev_dependencies.clone();
    if standalone.is_named() {
        let entry = dev_dependencies.entry(K8S_OPENAPI);
        let entry = entry.or_insert_with(|| dependencies[K8S_OPENAPI].clone());
        enable(entry, &standalone.feature());
    }
    let tables = [
        ("package", package(name, &own.package, standalone)),
        ("features", features(model, settings)),
        ("dependencies", dependencies),
        ("dev-dependencies", dev_dependencies),
        ("lints", own.lints.clone()),
    ];
    let filled = tables.into_iter().filter(|(_, table)| !table.is_empty());
    Vec::from_iter(filled.map(|(name, table)| section(name, &table))).join("\n")
}

fn package(name: &str, own: &Table, standalone: Standalone) -> Table {
    let mut package = toml! {
        name = name
        version = "0.1.0"
        edition = "2024"
    };
    package.extend(own.clone());
    let kubernetes = format!("{K8S_OPENAPI}/{}", standalone.feature());
    let for_docs_rs = toml! {
        metadata.docs.rs = { all-features = true, features = [kubernetes] }
    };
    fill_in(&mut package, for_docs_rs);
    package
}

/// Adds what `table` lacks of `defaults`, at any depth.
fn fill_in(table: &mut Table, defaults: Table) {
    for (key, default) in defaults {
        match (table.get_mut(&key), default) {
            (None, default) => drop(table.insert(key, default)),
            (Some(Value::Table(inner)), Value::Table(defaults)) => fill_in(inner, defaults),
            _ => {}
        }
    }
}

fn features(model: &Model, settings: &Settings) -> Table {
    let groups = Vec::from_iter(model.groups.iter().map(|group| group.module.clone()));
    let mut features = Table::new();
    features.insert("default".to_owned(), groups.clone().into());
    features.extend((groups.into_iter()).map(|group| (group, Value::Array(Vec::new()))));
    for face in &settings.faces {
        let mut enabled = vec![format!("dep:{RUNTIME}"), format!("{RUNTIME}/{face}")];
        enabled.retain(|_| face.needs_runtime());
        features.insert(face.to_string(), enabled.into());
    }
    features.extend(settings.package.features.clone());
    features
}

fn dependencies(model: &Model, own: &Table, runtime: Option<Table>) -> Table {
    let (release, schemars) = (model.target.table.release, model.target.table.schemars);
    let mut dependencies = toml! {
        k8s-openapi = release
        serde = "1"
        serde_json = "1"
    };
    if model.has_json_schema() {
        dependencies.extend(toml! { schemars = schemars });
    }
    if let Some(mut runtime) = runtime {
        runtime.extend(toml! { optional = true });
        dependencies.insert(RUNTIME.to_owned(), runtime.into());
    }
    dependencies.extend(own.clone());
    // Without it, serde_json may read a float one digit off.
    enable(&mut dependencies["serde_json"], "float_roundtrip");
    if model.has_json_schema() {
        enable(&mut dependencies[K8S_OPENAPI], "schemars");
    }
    dependencies
}

/// The output needs the feature wherever the dependency comes from, a workspace included.
fn enable(dependency: &mut Value, feature: &str) {
    if let Value::String(version) = dependency.clone() {
        *dependency = toml! { version = version }.into();
    }
    let features = (dependency.as_table_mut())
        .map(|table| table.entry("features").or_insert(Value::Array(Vec::new())));
    if let Some(Value::Array(features)) = features
        && !features.contains(&feature.into())
    {
        features.push(feature.into());
    }
}

/// One line for each key, as people write a manifest.
pub(super) fn section(name: &str, table: &Table) -> String {
    let lines = entries(table).into_iter().map(|entry| entry + "\n");
    format!("[{name}]\n{}", String::from_iter(lines))
}

/// Each as `key = value`.
fn entries(table: &Table) -> Vec<String> {
    let mut keys = Vec::from_iter(table.keys());
    sorting::by_key(&mut keys, |key| {
        let place = LEADING_KEYS.iter().position(|own| own == key);
        (place.unwrap_or(usize::MAX), *key)
    });
    let entry = |key: &String| {
        let is_bare = !key.is_empty()
            && key
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let value = inline(&table[key]);
        match is_bare {
            true => format!("{key} = {value}"),
            false => format!("{} = {value}", Value::from(&**key)),
        }
    };
    Vec::from_iter(keys.into_iter().map(entry))
}

fn inline(value: &Value) -> String {
    match value {
        Value::Table(table) if !table.is_empty() => format!("{{ {} }}", entries(table).join(", ")),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        value => value.to_string(),
    }
}

//! A generated crate's `Cargo.toml`.

use toml::{Table, Value, toml};

use crate::model::Model;
use crate::settings::Settings;
use crate::target::TABLE;

pub(super) const RUNTIME: &str = "crd2rs-runtime";

/// `runtime` is the table that says where `crd2rs-runtime` comes from.
pub(super) fn generate(
    name: &str,
    model: &Model,
    settings: &Settings,
    runtime: Option<Table>,
) -> String {
    let release = TABLE.release;
    let mut package = toml! {
        name = name
        version = "0.1.0"
        edition = "2024"
    };
    // Without `float_roundtrip`, serde_json may read a float one digit off.
    let mut dependencies = toml! {
        k8s-openapi = release
        serde = "1"
        serde_json = { version = "1", features = ["float_roundtrip"] }
    };

    if model.has_json_schema() {
        dependencies.extend(toml! {
            k8s-openapi = { version = release, features = ["schemars"] }
            schemars = "1"
        });
    }

    let groups: Vec<_> = model
        .groups
        .iter()
        .map(|group| group.module.as_str())
        .collect();
    let mut features = Table::from_iter([("default".to_owned(), groups.clone().into())]);
    features.extend(
        groups
            .iter()
            .map(|group| ((*group).to_owned(), Value::Array(Vec::new()))),
    );
    for face in &settings.faces {
        features.insert(
            face.to_string(),
            vec![format!("dep:{RUNTIME}"), format!("{RUNTIME}/{face}")].into(),
        );
    }
    if let Some(mut runtime) = runtime {
        runtime.extend(toml! { optional = true });
        dependencies.insert(RUNTIME.to_owned(), runtime.into());
    }

    package.extend(settings.package.clone());
    package.entry("metadata").or_insert_with(|| {
        toml! { docs.rs = { all-features = true, features = ["k8s-openapi/latest"] } }.into()
    });
    dependencies.extend(settings.dependencies.clone());
    let mut dependencies = Vec::from_iter(dependencies);
    dependencies.sort_by(|(a, _), (b, _)| a.cmp(b));
    [
        section("package", package),
        section("features", features),
        section("dependencies", dependencies),
    ]
    .join("\n")
}

/// One line for each key, as people write a manifest.
pub(super) fn section(name: &str, entries: impl IntoIterator<Item = (String, Value)>) -> String {
    let line = |(key, value): (String, Value)| {
        let is_bare = !key.is_empty()
            && key
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        format!(
            "{} = {value}\n",
            if is_bare {
                key
            } else {
                Value::from(key).to_string()
            }
        )
    };
    format!(
        "[{name}]\n{}",
        entries.into_iter().map(line).collect::<String>()
    )
}

//! Has Cargo download a release of k8s-openapi.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::workspace::{self, write_if_changed};

pub struct Source {
    /// The crate's `src`.
    pub folder: PathBuf,
    /// The name of its library of times.
    pub times: &'static str,
    /// Its version requirement for schemars.
    pub schemars: String,
}

pub fn fetch(release: &str) -> Result<Source> {
    let dir = workspace::root().join("target/shapes");
    let manifest = toml::toml! {
        package = { name = "shapes", edition = "2024" }
        dependencies = { k8s-openapi = release }
        workspace = {}
    };
    write_if_changed(&dir.join("Cargo.toml"), &manifest.to_string())?;
    write_if_changed(&dir.join("src/lib.rs"), "")?;
    let arguments = [
        "metadata",
        "--format-version=1",
        "--filter-platform=host-tuple",
    ];
    let metadata: Value = workspace::output(workspace::cargo(&dir).args(arguments))?.parse()?;
    let package = named(&metadata["packages"], "k8s-openapi").context("it is not resolved")?;
    let dependency = |name| named(&package["dependencies"], name);
    let times = ["chrono", "jiff"]
        .into_iter()
        .find(|name| dependency(name).is_some());
    let schemars = dependency("schemars").and_then(|one| one["req"].as_str());
    let manifest = package["manifest_path"].as_str().context("no manifest")?;
    Ok(Source {
        folder: Path::new(manifest).with_file_name("src"),
        times: times.context("its library of times is neither chrono nor jiff")?,
        schemars: schemars.context("no schemars")?.replace('^', ""),
    })
}

fn named<'a>(list: &'a Value, name: &str) -> Option<&'a Value> {
    list.as_array()?.iter().find(|item| item["name"] == name)
}

pub fn minor_versions(source: &Path) -> Result<Vec<u32>> {
    let mut minors = Vec::new();
    for entry in fs_err::read_dir(source)? {
        if let Some(minor) = entry?.file_name().to_string_lossy().strip_prefix("v1_") {
            minors.push(minor.parse()?);
        }
    }
    minors.sort_unstable();
    Ok(minors)
}

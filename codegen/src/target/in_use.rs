//! Warns if the project that gets the output has another k8s-openapi than the target.

use std::path::{Path, PathBuf};

use serde_derive::Deserialize;

use super::choice::release_of;
use super::table::Table;
use crate::Diagnostic;
use crate::settings::Settings;
use crate::text::Text;

const NAME: &str = "k8s-openapi";

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
}

pub(crate) fn warning(settings: &Settings, target: &Table) -> Option<Diagnostic> {
    locks(settings).into_iter().find_map(|file| {
        let other = other_release(&Text::read(&file).ok()?.text, target)?;
        let cure = match Table::releases().any(|known| known == other) {
            true => format!("set `k8s-openapi = \"{other}\"` or `--k8s-openapi {other}`"),
            false => format!(
                "upgrade it, since the setting `k8s-openapi` (`--k8s-openapi`) takes only {}",
                Vec::from_iter(Table::releases()).join(", ")
            ),
        };
        let current = std::env::current_dir().unwrap_or_default();
        Some(Diagnostic::in_file(
            file.strip_prefix(current).unwrap_or(&file),
            format!(
                "the project has k8s-openapi {other}, but the output is for {}; {cure}",
                target.release
            ),
        ))
    })
}

/// The nearest `Cargo.lock`. A crate's own says little of those who use it, so the next counts too.
fn locks(settings: &Settings) -> Vec<PathBuf> {
    let start = settings.out.as_deref().unwrap_or(settings.base());
    let start = crate::paths::normalized(&Path::new(".").join(start)).unwrap_or_default();
    let mut found = Vec::new();
    for folder in start.ancestors() {
        let file = folder.join("Cargo.lock");
        if file.is_file() {
            found.push(file);
            if folder != start || settings.crate_name.is_none() {
                break;
            }
        }
    }
    found
}

fn other_release(lock: &str, target: &Table) -> Option<String> {
    // Parsing all of a large lock would take as long as generating a small project.
    let entries = lock.split("[[package]]").filter(|text| text.contains(NAME));
    let packages: Vec<Package> = entries.flat_map(toml::from_str).collect();
    let releases = packages.iter().filter(|package| package.name == NAME);
    let mut releases: Vec<_> = releases.map(|one| release_of(&one.version)).collect();
    // The command brings its own, if the project runs it as a dependency.
    if packages.iter().any(|package| package.name == "crd2rs") && releases.len() > 1 {
        releases.retain(|release| *release != Table::of_default().release);
    }
    let other = releases.into_iter().rfind(|own| *own != target.release);
    other.map(str::to_owned)
}

//! What a kustomization says of the files around it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::references::{self, Reference, Use};
use crate::source::{KUSTOMIZATIONS, document};
use crate::text::Text;

/// The fields with which a kustomization can rename or remove what it takes in.
const RESHAPING: [&str; 9] = [
    "components",
    "namePrefix",
    "nameSuffix",
    "namespace",
    "patches",
    "patchesJson6902",
    "patchesStrategicMerge",
    "replacements",
    "transformers",
];

/// Whether Kustomize reads the object, and leaves it out of what it builds.
pub(crate) fn is_local_config(object: &Value) -> bool {
    let mark = &object["metadata"]["annotations"]["config.kubernetes.io/local-config"];
    !mark.is_null() && mark != "false" && mark != false
}

/// Each path is canonical.
#[derive(Default)]
pub(super) struct Named {
    pub resources: HashSet<PathBuf>,
    pub ingredients: HashSet<PathBuf>,
    /// The configurations of plugins, which may be the resources of a folder that is used as a plugin.
    pub plugins: HashSet<PathBuf>,
    /// For a file or folder, the folders whose kustomizations take it in.
    parents: HashMap<PathBuf, Vec<PathBuf>>,
    /// For a folder, the `namespace` of its kustomization.
    namespaces: HashMap<PathBuf, String>,
    reshaping: HashSet<PathBuf>,
}

impl Named {
    /// A kustomization that cannot be read names nothing, and Kustomize is the one to say why.
    pub fn add_from(&mut self, folder: &Path) {
        for kustomization in kustomizations(folder) {
            let all = references::of_kustomization(&kustomization);
            for (path, usage) in existing(&all, folder) {
                match usage {
                    Use::Resource => {
                        self.resources.insert(path.clone());
                        self.parents
                            .entry(path)
                            .or_default()
                            .push(folder.to_owned());
                    }
                    Use::Plugin => {}
                    _ => drop(self.ingredients.insert(path)),
                }
            }
            if let Some(namespace) = kustomization["namespace"].as_str() {
                self.namespaces
                    .insert(folder.to_owned(), namespace.to_owned());
            }
            if RESHAPING
                .iter()
                .any(|field| !kustomization[field].is_null())
            {
                self.reshaping.insert(folder.to_owned());
            }
            self.add_plugins(&all, folder);
        }
    }

    /// Whether a kustomization names this file or folder.
    pub fn has(&self, path: &Path) -> bool {
        self.parents.contains_key(path)
            || self.plugins.contains(path)
            || self.ingredients.contains(path)
    }

    /// A plugin's own paths start from the folder whose kustomization uses it.
    fn add_plugins(&mut self, all: &[Reference], folder: &Path) {
        let written_out = all
            .iter()
            .filter(|reference| reference.usage == Use::Inline)
            .map(|reference| reference.text);
        let used_as = |wanted, all: &[Reference], folder: &Path| {
            Vec::from_iter(
                existing(all, folder)
                    .filter(|(_, usage)| *usage == wanted)
                    .map(|(path, _)| path),
            )
        };
        let as_text = |text: &str| Text {
            name: folder.to_owned(),
            text: text.to_owned(),
        };
        let mut configurations = Vec::from_iter(written_out.map(as_text).flat_map(documents));
        let mut pending = used_as(Use::Plugin, all, folder);
        let mut seen = HashSet::new();
        while let Some(path) = pending.pop() {
            if !seen.insert(path.clone()) {
                continue;
            }
            if path.is_dir() {
                pending.extend(kustomizations(&path).flat_map(|inner| {
                    used_as(Use::Resource, &references::of_kustomization(&inner), &path)
                }));
            } else {
                configurations.extend(Text::read(&path).into_iter().flat_map(documents));
            }
            self.plugins.insert(path);
        }
        for configuration in &configurations {
            self.ingredients.extend(
                existing(&references::of_plugin(configuration), folder).map(|(path, _)| path),
            );
        }
    }

    /// A name that some kustomization above the file gives to each Namespace in it.
    pub fn namespace_for(&self, file: &Path) -> Option<&str> {
        let above = self.above(file, |_| true).into_iter();
        above
            .filter_map(|folder| self.namespaces.get(folder))
            .min()
            .map(String::as_str)
    }

    /// The folders whose kustomizations take in the file's objects under their own names.
    pub fn holders(&self, file: &Path) -> Vec<&Path> {
        self.above(file, |folder| !self.reshaping.contains(folder))
    }

    /// The folders that take the file in, and so on from each that `passes_on`.
    fn above(&self, file: &Path, passes_on: impl Fn(&Path) -> bool) -> Vec<&Path> {
        let parents = |part: &Path| {
            self.parents
                .get(part)
                .into_iter()
                .flatten()
                .map(PathBuf::as_path)
        };
        let (mut pending, mut seen, mut all) =
            (Vec::from_iter(parents(file)), HashSet::new(), Vec::new());
        while let Some(folder) = pending.pop() {
            if seen.insert(folder) {
                all.push(folder);
                pending.extend(parents(folder).filter(|_| passes_on(folder)));
            }
        }
        all
    }
}

fn kustomizations(folder: &Path) -> impl Iterator<Item = Value> {
    let files = KUSTOMIZATIONS
        .iter()
        .map(|name| folder.join(name))
        .filter(|file| file.is_file());
    files.flat_map(|file| Text::read(&file)).flat_map(documents)
}

fn documents(text: Text) -> impl Iterator<Item = Value> {
    document::split(text)
        .into_iter()
        .flatten()
        .map(|document| document.value)
}

/// The canonical path of each of `references` that exists.
fn existing(references: &[Reference], folder: &Path) -> impl Iterator<Item = (PathBuf, Use)> {
    let found = references.iter().filter_map(|reference| {
        Some((
            folder.join(reference.text).canonicalize().ok()?,
            reference.usage,
        ))
    });
    found.filter(move |(path, _)| path != folder)
}

//! What a kustomization says of the files around it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::source::{Dialect, KUSTOMIZATIONS, document};
use crate::text::Text;

pub(super) const GROUP: &str = "kustomize.config.k8s.io/";

/// The fields that name a file which is no manifest as it stands. Lists on the way are passed through.
const INGREDIENTS: [&[&str]; 13] = [
    &["configMapGenerator", "files"],
    &["configurations"],
    &["generators"],
    &["helmCharts", "additionalValuesFiles"],
    &["helmCharts", "valuesFile"],
    &["openapi", "path"],
    &["patches"],
    &["patches", "path"],
    &["patchesJson6902", "path"],
    &["patchesStrategicMerge"],
    &["secretGenerator", "files"],
    &["transformers"],
    &["validators"],
];

/// Each path is canonical.
#[derive(Default)]
pub(super) struct Named {
    pub resources: HashSet<PathBuf>,
    pub ingredients: HashSet<PathBuf>,
    /// For a file or folder, the folders whose kustomizations take it in.
    parents: HashMap<PathBuf, Vec<PathBuf>>,
    /// For a folder, the `namespace` of its kustomization.
    namespaces: HashMap<PathBuf, String>,
}

impl Named {
    /// A kustomization that cannot be read names nothing, and Kustomize is the one to say why.
    pub fn add_from(&mut self, folder: &Path) {
        let texts = KUSTOMIZATIONS
            .iter()
            .map(|name| folder.join(name))
            .filter(|file| file.is_file());
        let documents = texts.flat_map(|file| document::split(Text::read(&file)?, Dialect::Any));
        for kustomization in documents.flatten() {
            let files = |keys| {
                let mut names = Vec::new();
                collect(&kustomization.value, keys, &mut names);
                // A generator's file may be given as `key=path`.
                let paths = names
                    .into_iter()
                    .flat_map(|name| [Some(name), name.split_once('=').map(|(_, path)| path)]);
                let paths = paths
                    .flatten()
                    .filter_map(|path| folder.join(path).canonicalize().ok());
                // An empty path names nothing.
                paths.filter(|path| path != folder)
            };
            self.resources.extend(files(&["resources"]));
            for part in files(&["resources"])
                .chain(files(&["components"]))
                .chain(files(&["bases"]))
            {
                self.parents
                    .entry(part)
                    .or_default()
                    .push(folder.to_owned());
            }
            if let Some(namespace) = kustomization.value["namespace"].as_str() {
                self.namespaces
                    .insert(folder.to_owned(), namespace.to_owned());
            }
            self.ingredients
                .extend(INGREDIENTS.into_iter().flat_map(files));
        }
    }

    /// A name that some kustomization above the file gives to each Namespace in it.
    pub fn namespace_for(&self, file: &Path) -> Option<&str> {
        let (mut pending, mut seen) = (vec![file], HashSet::new());
        let mut names = Vec::new();
        while let Some(part) = pending.pop() {
            names.extend(self.namespaces.get(part));
            let parents = self.parents.get(part).into_iter().flatten();
            pending.extend(
                parents
                    .map(PathBuf::as_path)
                    .filter(|parent| seen.insert(*parent)),
            );
        }
        names.into_iter().min().map(String::as_str)
    }
}

fn collect<'a>(value: &'a Value, keys: &[&str], texts: &mut Vec<&'a str>) {
    match (value, keys) {
        (Value::Array(items), _) => items.iter().for_each(|item| collect(item, keys, texts)),
        (Value::String(text), []) => texts.push(text),
        (Value::Object(_), [key, rest @ ..]) => collect(&value[key], rest, texts),
        _ => {}
    }
}

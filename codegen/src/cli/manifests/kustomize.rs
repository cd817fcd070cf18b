//! What a kustomization says of the files around it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::source::{Dialect, KUSTOMIZATIONS, document};
use crate::text::Text;

pub(super) const GROUP: &str = "kustomize.config.k8s.io/";

/// The fields that name a file which is no manifest as it stands. Lists on the way are passed through.
const INGREDIENTS: [&[&str]; 14] = [
    &["configMapGenerator", "files"],
    &["configurations"],
    &["crds"],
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
    /// For a resource, the name that Kustomize gives to a Namespace in it.
    pub namespaces: HashMap<PathBuf, String>,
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
                paths
                    .flatten()
                    .filter_map(|path| folder.join(path).canonicalize().ok())
            };
            self.resources.extend(files(&["resources"]));
            if let Some(namespace) = kustomization.value["namespace"].as_str() {
                self.namespaces
                    .extend(files(&["resources"]).map(|file| (file, namespace.to_owned())));
            }
            self.ingredients
                .extend(INGREDIENTS.into_iter().flat_map(files));
        }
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

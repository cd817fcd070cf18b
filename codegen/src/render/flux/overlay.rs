//! The changes that Flux makes to the kustomization at its `path`, or the one that it writes there.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::objects::{items, text};
use crate::render::kustomization::file_in;
use crate::render::tree::Tree;

/// What Flux leaves out of a repository by default, as far as it can be YAML.
const NEVER_SCANNED: [&str; 13] = [
    ".circleci",
    ".drone.yml",
    ".flux.yaml",
    ".git",
    ".github",
    ".gitlab-ci.yml",
    ".goreleaser.yml",
    ".sops.yaml",
    ".travis.yml",
    "appveyor.yml",
    "cloudbuild.yaml",
    "codeship-services.yml",
    "codeship-steps.yml",
];

/// `kustomization` is null if `folder` has none. `components` are those of `spec` that exist.
pub(super) fn apply(
    kustomization: &mut Value,
    spec: &Value,
    components: Vec<Value>,
    folder: &Path,
    tree: &mut Tree,
) {
    if file_in(folder, tree).is_none() {
        let mut found = Vec::new();
        scan(folder, tree, &mut found);
        let paths = Vec::from_iter(found.iter().filter_map(|path| {
            Some(
                Path::new(".")
                    .join(path.strip_prefix(folder).ok()?)
                    .display()
                    .to_string(),
            )
        }));
        // Kustomize refuses a kustomization with nothing in it.
        *kustomization = if paths.is_empty() {
            json!({"namespace": "_placeholder"})
        } else {
            json!({"resources": paths})
        };
    } else if items(&kustomization["resources"]).is_empty() {
        kustomization["buildMetadata"] = json!(["originAnnotations"]);
    }
    for (theirs, ours) in [
        ("targetNamespace", "namespace"),
        ("namePrefix", "namePrefix"),
        ("nameSuffix", "nameSuffix"),
    ] {
        if !text(&spec[theirs]).is_empty() {
            kustomization[ours] = spec[theirs].clone();
        }
    }
    if !items(&spec["buildMetadata"]).is_empty() {
        kustomization["buildMetadata"] = spec["buildMetadata"].clone();
    }
    let patches = items(&spec["patches"])
        .iter()
        .map(|entry| json!({"patch": entry["patch"], "target": entry["target"]}));
    for (field, added) in [("patches", patches.collect()), ("components", components)] {
        if !added.is_empty() {
            kustomization[field] = [items(&kustomization[field]), &added].concat().into();
        }
    }
    for image in items(&spec["images"]) {
        let mut images = items(&kustomization["images"]).to_vec();
        match images
            .iter_mut()
            .find(|own| own.is_object() && own["name"] == image["name"])
        {
            Some(own) => {
                // A tag and a digest replace each other.
                for keys in [&["newName"][..], &["newTag", "digest"]] {
                    if keys.iter().any(|key| !text(&image[key]).is_empty()) {
                        keys.iter().for_each(|key| own[key] = image[key].clone());
                    }
                }
            }
            None => images.push(image.clone()),
        }
        kustomization["images"] = images.into();
    }
}

/// Each YAML file, and each folder with a kustomization in place of what is in it.
fn scan(folder: &Path, tree: &mut Tree, found: &mut Vec<PathBuf>) {
    for path in tree
        .entries(folder)
        .into_iter()
        .filter(|path| !NEVER_SCANNED.iter().any(|name| path.ends_with(name)))
    {
        let is_yaml = path
            .extension()
            .is_some_and(|extension| extension == "yaml" || extension == "yml");
        let file = tree
            .file(&path)
            .filter(|_| is_yaml)
            .or_else(|| Some(file_in(&path, tree)?.1));
        match file {
            Some(file) if !tree.ignores(&file) => found.push(path),
            _ if tree.is_folder(&path) => scan(&path, tree, found),
            _ => {}
        }
    }
}

//! Decides whether a Kustomization's source is this repository, and which files it then has.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::objects::{BOOTSTRAP, Index, confined, is_kustomization, items, local_path, text};
use crate::program;
use crate::render::envsubst::is_unknown;
use crate::render::repository::Repository;
use crate::render::tree::Tree;
use crate::render::unit::{Object, Unit};
use crate::source::document::Document;
use crate::url::Url;

/// The hosts and paths of the repository's remotes.
pub(in crate::render) fn remotes(folder: &Path) -> Vec<String> {
    let mut git = Command::new("git");
    git.current_dir(folder)
        .args(["config", "--get-regexp", r"^remote\..*\.url$"]);
    let listed = program::output(program::outside_a_hook(&mut git)).unwrap_or_default();
    String::from_utf8_lossy(&listed)
        .lines()
        .filter_map(|line| identity(line.split_once(' ')?.1))
        .collect()
}

/// What the ways to write one repository's URL have in common. A local path has nothing.
fn identity(url: &str) -> Option<String> {
    let parts = Url::split(url)
        .ok()
        .filter(|parts| url.contains(['@', ':']) && !parts.host.is_empty())?;
    // `git@host:path` has no port.
    let (host, start) = parts.host.split_once(':').unwrap_or((parts.host, ""));
    let start = if parts.scheme.is_empty() { start } else { "" };
    let path = format!("{start}{}", parts.rest);
    Some(format!("{host}/{}", path.trim_matches('/').trim_end_matches(".git")).to_lowercase())
}

pub(super) struct Sources<'a> {
    repository: &'a Repository,
    remotes: &'a [String],
    /// The URLs of the sources with the bootstrap's name.
    bootstrap_urls: Vec<String>,
    has_bootstrap: bool,
    /// The names of the sources with a Kustomization whose path starts as one here does.
    likely: HashSet<String>,
}

impl<'a> Sources<'a> {
    pub fn new<'d>(
        repository: &'a Repository,
        remotes: &'a [String],
        written: impl Iterator<Item = &'d Document>,
    ) -> Self {
        let mut sources = Self {
            repository,
            remotes,
            bootstrap_urls: Vec::new(),
            has_bootstrap: false,
            likely: HashSet::new(),
        };
        for Document { value, .. } in written {
            let name = text(&value["spec"]["sourceRef"]["name"]);
            sources.has_bootstrap |= is_kustomization(value) && name == BOOTSTRAP;
            if value["kind"] == "GitRepository" && value["metadata"]["name"] == BOOTSTRAP {
                sources
                    .bootstrap_urls
                    .extend(identity(text(&value["spec"]["url"])));
            }
            if local_path(value).is_some_and(|path| {
                path.iter()
                    .next()
                    .is_some_and(|first| repository.root.join(first).is_dir())
            }) {
                sources.likely.insert(name.to_owned());
            }
        }
        sources
    }

    /// The files of the Kustomization's source, if they are here.
    pub fn tree(&self, kustomization: Object, index: &Index, units: &[Unit]) -> Option<Tree<'a>> {
        let reference = &kustomization.value(units)["spec"]["sourceRef"];
        if reference["kind"] != "ExternalArtifact" {
            return self.tree_of(reference, kustomization, index, units);
        }
        let (generator, copies) = copies(kustomization, index, units)?;
        let spec = &generator.value(units)["spec"];
        let (mut tree, mut mounts) = (None, Vec::new());
        for copy in copies {
            let alias = alias(copy)?;
            let source = items(&spec["sources"])
                .iter()
                .find(|source| source["alias"] == alias)?;
            let own = self.tree_of(source, generator, index, units)?;
            mounts.push(mount(copy, &self.repository.root, &own.artifact())?);
            tree = Some(own);
        }
        tree.map(|mut tree| {
            tree.mounts = mounts;
            tree
        })
    }

    fn tree_of(
        &self,
        reference: &Value,
        from: Object,
        index: &Index,
        units: &[Unit],
    ) -> Option<Tree<'a>> {
        let spec = index
            .find(reference, from, units)
            .map_or(&Value::Null, |source| &source.value(units)["spec"]);
        let (name, url) = (text(&reference["name"]), identity(text(&spec["url"])));
        let is_likely = self.likely.contains(name);
        let is_here = match (text(&reference["kind"]), url) {
            ("GitRepository", Some(url)) if self.remotes.contains(&url) => true,
            // A fork has another URL, but the same paths.
            ("GitRepository", url) if name == BOOTSTRAP => {
                is_likely || url.is_none() || self.remotes.is_empty()
            }
            ("GitRepository", Some(url)) => {
                self.bootstrap_urls.contains(&url)
                    || (is_likely && self.remotes.is_empty() && !self.has_bootstrap)
            }
            ("GitRepository", None) => is_likely,
            ("OCIRepository", _) => is_likely && name == BOOTSTRAP,
            _ => false,
        };
        is_here.then(|| Tree::for_flux(self.repository, text(&spec["ignore"])))
    }
}

/// The ArtifactGenerator that makes a Kustomization's source, and what it copies into that.
fn copies<'u>(
    kustomization: Object,
    index: &Index,
    units: &'u [Unit],
) -> Option<(Object, &'u [Value])> {
    let reference = &kustomization.value(units)["spec"]["sourceRef"];
    let generator = index.find(reference, kustomization, units)?;
    let artifacts = items(&generator.value(units)["spec"]["artifacts"]);
    let artifact = artifacts
        .iter()
        .find(|artifact| artifact["name"] == reference["name"])?;
    Some((generator, items(&artifact["copy"])))
}

fn alias(copy: &Value) -> Option<&str> {
    text(&copy["from"]).strip_prefix('@')?.split('/').next()
}

/// The generator of a Kustomization's source, with an alias that it uses and does not define.
pub(super) fn missing_alias<'u>(
    kustomization: Object,
    index: &Index,
    units: &'u [Unit],
) -> Option<(Object, &'u str)> {
    let (generator, copies) = copies(kustomization, index, units)?;
    let sources = items(&generator.value(units)["spec"]["sources"]);
    let is_missing = |alias: &&str| {
        let mut defined = sources.iter().map(|source| text(&source["alias"]));
        !is_unknown(alias) && !defined.any(|own| own == *alias || is_unknown(own))
    };
    Some((generator, copies.iter().filter_map(alias).find(is_missing)?))
}

/// Where a copy of a whole folder or of one file puts it, and what it takes. Other copies are not followed.
fn mount(copy: &Value, root: &Path, artifact: &Path) -> Option<(PathBuf, PathBuf)> {
    let (from, to) = (
        text(&copy["from"]).split_once('/')?.1,
        text(&copy["to"]).strip_prefix("@artifact")?,
    );
    let contents = from
        .strip_suffix("**")
        .filter(|folder| folder.is_empty() || folder.ends_with('/'));
    let from = contents.unwrap_or(from);
    let is_plain = !from.contains(['*', '?', '[', '{'])
        && items(&copy["exclude"]).is_empty()
        && ["", "Overwrite"].contains(&text(&copy["strategy"]));
    let (real, mut inside) = (root.join(confined(from)), artifact.join(confined(to)));
    if contents.is_none() && (real.is_dir() || to.ends_with('/')) {
        inside.push(real.file_name()?);
    }
    is_plain.then_some((inside, real))
}

#[test]
fn the_spellings_of_a_repository_are_one() {
    for url in [
        "https://me:secret@Example.com/a/b.git",
        "ssh://git@example.com:22/a/b",
        "git@example.com:a/b.git",
    ] {
        assert_eq!(identity(url).as_deref(), Some("example.com/a/b"), "{url}");
    }
    assert_eq!(
        ["../a/b", "/a/b", "file:///a/b"].map(identity),
        [None, None, None]
    );
}

//! The files as a build sees them. Flux leaves some out, and may put folders together anew.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::repository::Repository;

pub(super) struct Tree<'a> {
    pub repository: &'a Repository,
    /// A path in the tree, and the real one that it stands for. A later one wins. With none, each path is real.
    pub mounts: Vec<(PathBuf, PathBuf)>,
    /// The source's own patterns, if Flux's rules apply.
    ignored: Option<Gitignore>,
    /// Each folder's `.sourceignore`.
    ignore_files: HashMap<PathBuf, Gitignore>,
}

impl<'a> Tree<'a> {
    pub fn plain(repository: &'a Repository) -> Self {
        Self {
            repository,
            mounts: Vec::new(),
            ignored: None,
            ignore_files: HashMap::new(),
        }
    }

    /// `patterns` are the `ignore` of a GitRepository.
    pub fn for_flux(repository: &'a Repository, patterns: &str) -> Self {
        let mut builder = GitignoreBuilder::new(&repository.root);
        // As in git, a line that is no pattern matches nothing.
        patterns
            .lines()
            .for_each(|line| drop(builder.add_line(None, line)));
        Self {
            ignored: builder.build().ok(),
            ..Self::plain(repository)
        }
    }

    pub fn is_for_flux(&self) -> bool {
        self.ignored.is_some()
    }

    /// The folder from which a Flux Kustomization's `path` starts.
    pub fn root(&self) -> PathBuf {
        match self.mounts.is_empty() {
            true => self.repository.root.clone(),
            false => self.artifact(),
        }
    }

    /// A folder that only the mounts fill.
    pub fn artifact(&self) -> PathBuf {
        self.repository.root.join("@artifact")
    }

    fn real_paths(&self, path: &Path) -> Vec<PathBuf> {
        let mounted = self.mounts.iter().rev().filter_map(|(inside, real)| {
            Some(
                real.components()
                    .chain(path.strip_prefix(inside).ok()?.components())
                    .collect(),
            )
        });
        mounted
            .chain(self.mounts.is_empty().then(|| path.to_owned()))
            .collect()
    }

    /// The real file.
    pub fn file(&self, path: &Path) -> Option<PathBuf> {
        self.real_paths(path)
            .into_iter()
            .find(|real| real.is_file())
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.real_paths(path).iter().any(|real| real.is_dir())
            || self
                .mounts
                .iter()
                .any(|(inside, _)| inside != path && inside.starts_with(path))
    }

    /// What is in the folder, apart from links to other folders.
    pub fn entries(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let real = self
            .real_paths(folder)
            .into_iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
        let real = real.filter(|entry| {
            !(entry.file_type().is_ok_and(|sort| sort.is_symlink()) && entry.path().is_dir())
        });
        let mounted = self
            .mounts
            .iter()
            .filter_map(|(inside, _)| inside.strip_prefix(folder).ok()?.iter().next());
        real.map(|entry| folder.join(entry.file_name()))
            .chain(mounted.map(|name| folder.join(name)))
            .collect()
    }

    /// Whether Flux leaves this real file out of its copy of the repository.
    pub fn ignores(&mut self, file: &Path) -> bool {
        let root = &self.repository.root;
        let Some(own) = self.ignored.as_ref().filter(|_| file.starts_with(root)) else {
            return false;
        };
        let verdict = |patterns: &Gitignore| {
            Some(patterns.matched_path_or_any_parents(file, false))
                .filter(|found| !found.is_none())
                .map(|found| found.is_ignore())
        };
        let mut folders = file
            .ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(root));
        let of_folder = |folder: &Path| {
            verdict(
                self.ignore_files
                    .entry(folder.to_owned())
                    .or_insert_with(|| Gitignore::new(folder.join(".sourceignore")).0),
            )
        };
        verdict(own)
            .or_else(|| folders.find_map(of_folder))
            .unwrap_or(false)
    }
}

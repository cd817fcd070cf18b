//! Where the manifests are, and how their paths are spelt for the user.

use std::path::{Path, PathBuf};

use crate::paths::{git_root, normalized};

#[derive(Clone)]
pub(super) struct Repository {
    /// The first input's folder, as a canonical path and as the user wrote it.
    anchor: PathBuf,
    spelling: PathBuf,
    is_input_a_folder: bool,
    /// The top of the git repository. No build reads a file outside it.
    pub boundary: Option<PathBuf>,
    /// Where the `path` of a Flux Kustomization starts.
    pub root: PathBuf,
}

impl Repository {
    /// `flux_paths` tell the root where git does not, as in an unpacked archive.
    pub fn around(input: &Path, flux_paths: &[&Path]) -> Self {
        let (spelling, anchor) = (folder_of(input).to_owned(), real(folder_of(input)));
        let boundary = git_root(&anchor);
        let current = Some(real(Path::new("."))).filter(|current| anchor.starts_with(current));
        let likely = boundary.or(current.as_deref()).unwrap_or(&anchor);
        let folders = anchor
            .ancestors()
            .filter(|folder| boundary.is_none_or(|top| folder.starts_with(top)));
        let hits = |folder: &Path| {
            flux_paths
                .iter()
                .filter(|path| folder.join(path).is_dir())
                .count()
        };
        let root = folders
            .max_by_key(|folder| (hits(folder), *folder == likely))
            .unwrap_or(likely);
        Self {
            root: root.to_owned(),
            boundary: boundary.map(Path::to_owned),
            anchor,
            spelling,
            is_input_a_folder: input.is_dir(),
        }
    }

    /// Another copy of it, in which `input` is what the first input is here.
    pub fn copied_to(&self, input: &Path) -> Self {
        // The copy may lack an input that is new.
        let anchor = real(if self.is_input_a_folder && !input.is_file() {
            input
        } else {
            folder_of(input)
        });
        let moved = |path: &PathBuf| real(&anchor.join(self.relative(path)));
        Self {
            root: moved(&self.root),
            boundary: self.boundary.as_ref().map(moved),
            anchor,
            ..self.clone()
        }
    }

    /// It is the same in each copy.
    pub fn relative(&self, path: &Path) -> PathBuf {
        pathdiff::diff_paths(path, &self.anchor).unwrap_or(path.to_owned())
    }

    /// The reverse of [`Self::relative`], for the user.
    pub fn shown_relative(&self, path: &Path) -> PathBuf {
        self.shown(&real(&self.anchor.join(path)))
    }

    pub fn shown(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.anchor) {
            Ok(inside) if inside == Path::new("") => self.spelling.clone(),
            Ok(inside) => self.spelling.join(inside),
            Err(_) => pathdiff::diff_paths(path, real(Path::new("."))).unwrap_or(path.to_owned()),
        }
    }
}

fn folder_of(input: &Path) -> &Path {
    let parent = input.parent().filter(|parent| *parent != Path::new(""));
    if input.is_dir() {
        input
    } else {
        parent.unwrap_or(Path::new("."))
    }
}

/// The canonical path, or the plainest absolute one where nothing is there.
pub(super) fn real(path: &Path) -> PathBuf {
    path.canonicalize()
        .or_else(|_| normalized(path))
        .unwrap_or(path.to_owned())
}

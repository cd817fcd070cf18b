//! Paths on the file system.

use std::io;
use std::path::{Component, Path, PathBuf};

/// Absolute and without `..`, by text alone, as Cargo resolves a path.
pub(crate) fn normalized(path: &Path) -> io::Result<PathBuf> {
    let mut normal = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        if component == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(component);
        }
    }
    Ok(normal)
}

/// The top of the git repository that has this folder, which is absolute.
#[cfg(feature = "cli")]
pub(crate) fn git_root(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|own| own.join(".git").exists())
}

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

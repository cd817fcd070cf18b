//! Spells a file's path as a code host wants it.

use std::env;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use crate::paths::{git_root, normalized};
use crate::text;

/// The git repository around the current folder, or else the workspace of GitHub Actions, or else that folder.
static ROOT: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let current = env::current_dir().ok()?;
    let workspace =
        env::var_os("GITHUB_WORKSPACE").and_then(|folder| Path::new(&folder).canonicalize().ok());
    let is_inside = |folder: &&Path| {
        workspace
            .as_ref()
            .is_none_or(|workspace| folder.starts_with(workspace))
    };
    let repository = git_root(&current).filter(is_inside).map(Path::to_owned);
    repository.or(workspace).or(Some(current))
});

/// From the repository's root if it is inside, and with forward slashes.
pub(super) fn path(file: &str) -> String {
    let file = Path::new(file);
    let is_stdin = file == text::label(Path::new("-"));
    let inside = || {
        Some(
            normalized(file)
                .ok()?
                .strip_prefix(ROOT.as_ref()?)
                .ok()?
                .to_owned(),
        )
    };
    let path = inside()
        .filter(|path| !is_stdin && path != Path::new(""))
        .unwrap_or(file.to_owned());
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

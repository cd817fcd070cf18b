//! Finds the files that the inputs name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::Diagnostic;
use crate::report::Report;
use crate::settings::Exclusions;
use crate::text::is_stdin;

pub(crate) struct File {
    pub path: PathBuf,
    /// How far below its input it was found. With 0, it is the input.
    depth: usize,
}

impl File {
    pub fn is_named(&self) -> bool {
        self.depth == 0
    }

    /// Its path from the input in which it was found. That of an input is the whole one.
    #[cfg(feature = "cli")]
    pub fn relative(&self) -> &Path {
        let input = self
            .path
            .ancestors()
            .nth(self.depth)
            .filter(|_| !self.is_named());
        input
            .and_then(|input| self.path.strip_prefix(input).ok())
            .unwrap_or(&self.path)
    }

    /// The folders in which it was found, up to the input.
    pub(super) fn searched_folders(&self) -> impl Iterator<Item = &Path> {
        self.path.ancestors().skip(1).take(self.depth)
    }
}

/// The files that `inputs` name, with folders searched for YAML and JSON.
pub(crate) fn files(inputs: &[PathBuf], exclusions: &Exclusions, report: &mut Report) -> Vec<File> {
    let taken = inputs
        .iter()
        .filter(|input| is_stdin(input) || !exclusions.leaves_out(input));
    taken
        .flat_map(|input| files_of(input, &|path| exclusions.leaves_out(path), report))
        .collect()
}

/// The input itself, or what is in it, apart from the files and folders that `is_left_out` takes.
pub(crate) fn files_of(
    input: &Path,
    is_left_out: &dyn Fn(&Path) -> bool,
    report: &mut Report,
) -> Vec<File> {
    if is_stdin(input) || !input.is_dir() {
        return vec![File {
            path: input.to_owned(),
            depth: 0,
        }];
    }
    let (mut files, mut searched) = (Vec::new(), HashSet::new());
    let is_wanted = |path: &Path| !is_hidden(path) && !is_left_out(path);
    // Links can lead to one folder in more ways than there are files.
    let mut is_new = |entry: &DirEntry| {
        !entry.file_type().is_dir()
            || entry
                .path()
                .canonicalize()
                .map_or(true, |real| searched.insert(real))
    };
    let walk = WalkDir::new(input)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    for entry in
        walk.filter_entry(|entry| (entry.depth() == 0 || is_wanted(entry.path())) && is_new(entry))
    {
        match entry {
            Ok(entry) if is_manifest(&entry) => files.push(File {
                depth: entry.depth(),
                path: entry.into_path(),
            }),
            Ok(_) => {}
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(input);
                let is_dangling = path.is_symlink() && !path.exists();
                if error.depth() == 0
                    || (is_wanted(path) && (!is_dangling || has_manifest_extension(path)))
                {
                    let cause = error
                        .io_error()
                        .map_or_else(|| error.to_string(), ToString::to_string);
                    let cause = if is_dangling {
                        "is a link that leads nowhere; mend it, or leave it out with `--exclude`"
                    } else {
                        &cause
                    };
                    report.errors.push(Diagnostic::in_file(path, cause));
                }
            }
        }
    }
    files
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_manifest(entry: &DirEntry) -> bool {
    entry.file_type().is_file() && has_manifest_extension(entry.path())
}

pub(crate) fn has_manifest_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    (["yaml", "yml", "json"].iter()).any(|known| extension.eq_ignore_ascii_case(known))
}

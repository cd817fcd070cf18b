//! Finds the files that the inputs name.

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

    /// The folders in which it was found, up to the input.
    pub(super) fn searched_folders(&self) -> impl Iterator<Item = &Path> {
        self.path.ancestors().skip(1).take(self.depth)
    }
}

/// The files that `inputs` name, with folders searched for YAML and JSON.
pub(crate) fn files(inputs: &[PathBuf], exclusions: &Exclusions, report: &mut Report) -> Vec<File> {
    let mut files = Vec::new();
    for input in inputs {
        if !is_stdin(input) && exclusions.leaves_out(input) {
            continue;
        }
        if is_stdin(input) || !input.is_dir() {
            let path = input.clone();
            files.push(File { path, depth: 0 });
            continue;
        }
        let walk = WalkDir::new(input)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        let is_wanted = |entry: &DirEntry| {
            entry.depth() == 0 || !(is_hidden(entry.path()) || exclusions.leaves_out(entry.path()))
        };
        for entry in walk.filter_entry(is_wanted) {
            match entry {
                Ok(entry) if is_manifest(&entry) => files.push(File {
                    depth: entry.depth(),
                    path: entry.into_path(),
                }),
                Ok(_) => {}
                // Editors keep their locks as hidden links to nowhere.
                Err(error) if error.path().is_some_and(is_hidden) => {}
                Err(error) => report.errors.push(Diagnostic::in_file(input, error)),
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

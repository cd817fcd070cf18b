//! Finds input files and turns them into text.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::{DirEntry, WalkDir};

use super::Report;
use super::limits::FILE_BYTES;
use super::position::Outline;
use crate::Diagnostic;

/// The text of one input file.
pub(crate) struct Source {
    pub name: PathBuf,
    pub text: String,
    /// Positions cost more than parsing does, so they are worked out only for a diagnostic.
    pub outlines: OnceLock<Vec<(u64, Outline)>>,
}

impl Source {
    pub fn read(file: &Path) -> Result<Self, Diagnostic> {
        let name = label(file);
        let bytes = bytes(file).map_err(|error| Diagnostic::in_file(name, error))?;
        Self::new(name, &bytes)
    }

    pub(super) fn new(name: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        if bytes.len() > FILE_BYTES {
            let limit = FILE_BYTES >> 20;
            return Err(Diagnostic::in_file(
                name,
                format!("is over the limit of {limit} MiB"),
            ));
        }
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed {
            let line = text
                .split('\n')
                .position(|line| line.contains(char::REPLACEMENT_CHARACTER));
            let message = format!("is not valid {}; save it as UTF-8", encoding.name());
            let line = line.map(|index| index as u64 + 1);
            return Err(Diagnostic {
                line,
                ..Diagnostic::in_file(name, message)
            });
        }
        Ok(Self {
            name: name.to_owned(),
            // Files that were joined with `cat` each bring their byte order mark.
            text: text.replace("\n\u{feff}", "\n"),
            outlines: OnceLock::new(),
        })
    }

    /// A problem at a line, with a hint where the cause is likely a template.
    pub fn diagnostic(&self, line: Option<u64>, message: impl std::fmt::Display) -> Diagnostic {
        let text = line.and_then(|line| self.text.lines().nth(line.saturating_sub(1) as usize));
        let mut diagnostic = Diagnostic {
            line,
            ..Diagnostic::in_file(&self.name, message)
        };
        if text.is_some_and(|text| text.contains("{{")) {
            diagnostic.message.push_str(HELM_HINT);
        }
        diagnostic
    }
}

pub(super) const HELM_HINT: &str =
    "; this looks like an unrendered Helm template, so pass the output of `helm template` instead";

fn bytes(file: &Path) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = if is_stdin(file) {
        Box::new(io::stdin())
    } else {
        Box::new(std::fs::File::open(file)?)
    };
    let mut bytes = Vec::new();
    reader.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn is_stdin(input: &Path) -> bool {
    input == Path::new("-")
}

/// The name of an input in messages.
pub(super) fn label(input: &Path) -> &Path {
    if is_stdin(input) {
        Path::new("<stdin>")
    } else {
        input
    }
}

/// The files that `inputs` name, with folders searched for YAML and JSON.
pub(crate) fn files(inputs: &[PathBuf], report: &mut Report) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for input in inputs {
        if is_stdin(input) || !input.is_dir() {
            files.push(input.clone());
            continue;
        }
        let walk = WalkDir::new(input)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
            match entry {
                Ok(entry) if is_manifest(&entry) => files.push(entry.into_path()),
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
    let extension = entry.path().extension().unwrap_or_default();
    entry.file_type().is_file()
        && ["yaml", "yml", "json"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
}

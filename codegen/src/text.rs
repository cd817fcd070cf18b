//! Turns a file, or standard input, into text.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Diagnostic;

pub(crate) const FILE_BYTES: usize = 256 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Text {
    /// What messages call it.
    pub name: PathBuf,
    pub text: String,
}

impl Text {
    pub fn read(file: &Path) -> Result<Self, Diagnostic> {
        let name = label(file);
        let bytes = bytes(file).map_err(|error| Diagnostic::in_file(name, error))?;
        Self::decode(name, &bytes)
    }

    pub fn decode(name: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        if bytes.len() > FILE_BYTES {
            let limit = FILE_BYTES >> 20;
            return Err(Diagnostic::in_file(
                name,
                format!(
                    "is over the limit of {limit} MiB; split it, or leave it out with `--exclude`"
                ),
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
            text: match memchr::memmem::find(text.as_bytes(), "\u{feff}".as_bytes()) {
                Some(_) => text.replace("\n\u{feff}", "\n"),
                None => text.into_owned(),
            },
        })
    }
}

fn bytes(file: &Path) -> io::Result<Vec<u8>> {
    let (reader, size): (Box<dyn Read>, _) = if is_stdin(file) {
        (Box::new(io::stdin()), 0)
    } else {
        let file = std::fs::File::open(file)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    let mut bytes = Vec::with_capacity(size.min(FILE_BYTES as u64) as usize);
    reader.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `insert_str` alone would double the buffer, and fresh memory costs more than the move.
pub(crate) fn prepend(start: &str, text: &mut String) {
    text.reserve_exact(start.len());
    text.insert_str(0, start);
}

pub(crate) fn is_stdin(input: &Path) -> bool {
    input == Path::new("-")
}

/// The name of an input in messages.
pub(crate) fn label(input: &Path) -> &Path {
    if is_stdin(input) {
        Path::new("<stdin>")
    } else {
        input
    }
}

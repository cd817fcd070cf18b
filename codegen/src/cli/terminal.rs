//! Standard output and standard error.

use std::io::{self, Write};
use std::process::ExitCode;

use crd2rs_schema::{Visible, is_obeyed};

/// A line on standard error. `eprintln!` would panic if that is closed or full.
pub(super) fn note(line: impl std::fmt::Display) {
    // In one write, since standard error has no buffer.
    let _ = io::stderr().write_all(format!("{}\n", Visible(line)).as_bytes());
}

/// Writes to standard output. A reader that stops early, as `head` does, is no failure.
pub(super) fn print(text: impl AsRef<[u8]>) -> ExitCode {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            note(format_args!("error: standard output: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// One line of JSON that is safe to show.
pub(super) fn json_line(line: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(line).expect("strings and numbers are JSON");
    // JSON asks for an escape only below the space, but a terminal obeys more.
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        match is_obeyed(c) {
            true => safe.push_str(&format!("\\u{:04x}", u32::from(c))),
            false => safe.push(c),
        }
    }
    safe + "\n"
}

/// `1 kind` or `2 kinds`.
pub(super) fn kinds(count: usize) -> String {
    format!("{count} kind{}", if count == 1 { "" } else { "s" })
}

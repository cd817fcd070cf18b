//! Runs the user's own `git` or `helm`, so that their credentials and proxies work.

use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};

use crate::text::FILE_BYTES;

/// How much of a program's complaint is passed on.
const COMPLAINT_BYTES: u64 = 2000;

pub(super) enum Failure {
    /// It could not be started, or its output was too large.
    Broken(String),
    /// What it said before it ended with an error, in one line.
    Refused(String),
}

impl Failure {
    pub fn text(&self) -> &str {
        let (Self::Broken(text) | Self::Refused(text)) = self;
        text
    }
}

/// Its standard output.
pub(super) fn output(command: &mut Command) -> Result<Vec<u8>, Failure> {
    let name = command.get_program().display().to_string();
    run(command, &name).unwrap_or_else(|error| {
        Err(Failure::Broken(match error.kind() {
            io::ErrorKind::NotFound => {
                format!("this source needs `{name}`, which is not on PATH; install it")
            }
            _ => format!("`{name}` cannot be run: {error}; check that it runs in this shell"),
        }))
    })
}

pub(super) fn no_temporary_folder(error: io::Error) -> String {
    format!("there is no temporary folder: {error}; set TMPDIR to one")
}

fn run(command: &mut Command, name: &str) -> io::Result<Result<Vec<u8>, Failure>> {
    // A file, because a second pipe could fill up while the first is read.
    let mut complaint = match tempfile::tempfile() {
        Ok(file) => file,
        Err(error) => return Ok(Err(Failure::Broken(no_temporary_folder(error)))),
    };
    command.stdin(Stdio::null()).stdout(Stdio::piped());
    let mut child = command.stderr(complaint.try_clone()?).spawn()?;
    let mut output = Vec::new();
    if let Some(pipe) = child.stdout.take() {
        pipe.take(FILE_BYTES as u64 + 1).read_to_end(&mut output)?;
    }
    if output.len() > FILE_BYTES {
        child.kill().and_then(|()| child.wait())?;
        let limit = FILE_BYTES >> 20;
        return Ok(Err(Failure::Broken(format!(
            "the output of `{name}` is over the limit of {limit} MiB"
        ))));
    }
    let status = child.wait()?;
    if status.success() {
        return Ok(Ok(output));
    }
    let mut said = Vec::new();
    complaint.rewind()?;
    complaint.take(COMPLAINT_BYTES).read_to_end(&mut said)?;
    let said = String::from_utf8_lossy(&said);
    let mut words = Vec::from_iter(said.split_whitespace());
    if said.len() as u64 >= COMPLAINT_BYTES {
        // Half a password would not be recognized.
        words.pop();
    }
    Ok(Err(Failure::Refused(match words.is_empty() {
        true => format!("`{name}` failed ({status})"),
        false => format!("`{name}` says: {}", words.join(" ")),
    })))
}

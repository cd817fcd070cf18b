//! Runs the user's own programs, such as `git` and `helm`, so that their credentials and proxies work.

use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};

use crate::text::FILE_BYTES;

/// How much of a program's complaint is passed on.
const COMPLAINT_BYTES: u64 = 2000;

#[derive(Clone)]
pub(crate) enum Failure {
    /// It is not on `PATH`.
    Missing(String),
    /// It could not be started, or its output was too large.
    Broken(String),
    /// What it said before it ended with an error, in one line.
    Refused(String),
}

impl Failure {
    pub fn text(&self) -> &str {
        let (Self::Missing(text) | Self::Broken(text) | Self::Refused(text)) = self;
        text
    }
}

/// Runs the command, and gives its standard output.
pub(crate) fn output(command: &mut Command) -> Result<Vec<u8>, Failure> {
    let name = command.get_program().display().to_string();
    run(command, &name).unwrap_or_else(|error| {
        Err(match error.kind() {
            io::ErrorKind::NotFound => Failure::Missing(format!(
                "this needs `{name}`, which is not on PATH; install it"
            )),
            _ => Failure::Broken(format!(
                "`{name}` cannot be run: {error}; check that it runs in this shell"
            )),
        })
    })
}

/// Takes away the variables that, inside a hook of git, would lead into the user's own repository.
pub(crate) fn outside_a_hook(command: &mut Command) -> &mut Command {
    let variables = [
        "GIT_DIR",
        "GIT_WORK_TREE",
        "GIT_INDEX_FILE",
        "GIT_OBJECT_DIRECTORY",
        "GIT_COMMON_DIR",
    ];
    variables.into_iter().fold(command, Command::env_remove)
}

/// A temporary folder that no other user can read.
pub(crate) fn private_folder() -> Result<tempfile::TempDir, String> {
    let builder = &mut tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.tempdir().map_err(no_temporary_folder)
}

pub(crate) fn no_temporary_folder(error: io::Error) -> String {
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

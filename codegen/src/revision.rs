//! `--base`: the repository as it was where the current branch left another.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::program::{self, Failure};
use crate::{Diagnostic, Error};

const UNSHALLOW: &str = "this clone is shallow; run `git fetch --unshallow`, and fetch that branch, or give actions/checkout `fetch-depth: 0`";

/// A temporary copy of that commit's files.
pub(crate) struct Base {
    _folder: tempfile::TempDir,
    copy: PathBuf,
    /// The top of the working tree.
    top: PathBuf,
}

impl Base {
    /// `input` is a file or folder of the repository.
    pub fn check_out(revision: &str, input: &Path) -> Result<Self, Error> {
        let error =
            |cause: &str| Error::from(Diagnostic::new(format!("--base {revision}: {cause}")));
        let failed = |failure: Failure| error(failure.text());
        let start = Path::new(".").join(input);
        let start = start
            .ancestors()
            .find(|folder| folder.is_dir())
            .unwrap_or(Path::new("."));
        let top = git(
            Command::new("git").current_dir(start),
            &["rev-parse", "--show-toplevel"],
        )
        .map_err(failed)?;
        let run = |arguments: &[&str]| git(Command::new("git").current_dir(&top), arguments);
        let explained = |cause| match run(&["rev-parse", "--is-shallow-repository"])
            .is_ok_and(|answer| answer == "true")
        {
            true => error(&format!("{cause}, and {UNSHALLOW}")),
            false => error(cause),
        };
        let other = run(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ]);
        let other = other.map_err(|_| explained("git does not have this revision"))?;
        let commit = run(&["merge-base", &other, "HEAD"])
            .map_err(|_| explained("it has no commit in common with HEAD"))?;

        let folder = program::private_folder().map_err(|cause| error(&cause))?;
        let real = |path: &Path| {
            path.canonicalize()
                .map_err(|cause| error(&cause.to_string()))
        };
        let copy = real(folder.path())?.join("files");
        // An index of its own leaves the user's alone. `git archive` would leave out what is marked `export-ignore`.
        let prefix = format!("--prefix={}/", folder.path().join("files").display());
        for step in [
            &["read-tree", &commit][..],
            &["checkout-index", "--all", &prefix],
        ] {
            let mut command = Command::new("git");
            program::outside_a_hook(&mut command)
                .current_dir(&top)
                .env("GIT_INDEX_FILE", folder.path().join("index"))
                .env("GIT_LFS_SKIP_SMUDGE", "1");
            command.args([
                "-c",
                "core.splitIndex=false",
                "-c",
                "core.sparseCheckout=false",
                "-c",
                "core.fsmonitor=false",
            ]);
            program::output(command.args(step)).map_err(failed)?;
        }
        Ok(Self {
            top: real(Path::new(&top))?,
            copy,
            _folder: folder,
        })
    }

    /// Where the copy has `input`, or would have it.
    pub fn counterpart(&self, input: &Path) -> Result<PathBuf, Error> {
        let inside = input
            .canonicalize()
            .ok()
            .and_then(|path| Some(self.copy.join(path.strip_prefix(&self.top).ok()?)));
        inside.ok_or_else(|| {
            Diagnostic::in_file(
                crate::text::label(input),
                "is no file or folder of the git repository, so `--base` has no old side for it",
            )
            .into()
        })
    }

    /// The text with the working tree's paths for the copy's.
    pub fn without_its_folder(&self, text: &str) -> String {
        text.replace(
            &format!("{}{}", self.copy.display(), std::path::MAIN_SEPARATOR),
            "",
        )
    }
}

fn git(command: &mut Command, arguments: &[&str]) -> Result<String, Failure> {
    let output = program::output(program::outside_a_hook(command).args(arguments))?;
    Ok(String::from_utf8_lossy(&output)
        .trim_end_matches(['\r', '\n'])
        .to_owned())
}

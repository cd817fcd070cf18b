//! Files from a git repository. They are read from its objects and never checked out, so no link,
//! hook or filter in it has any effect.

use std::path::Path;
use std::process::Command;

use super::download::Download;
use super::location::{Credentials, Location};
use crate::program::{self, Failure};
use crate::progress::Progress;
use crate::settings::{Exclusions, Given, Glob, Source};
use crate::source::discover::has_manifest_extension;
use crate::text::{FILE_BYTES, Text};
use crate::{Diagnostic, Error};

struct Git<'a> {
    origin: &'a Location,
    /// A bare repository, for what is fetched.
    store: tempfile::TempDir,
    base: &'a Path,
}

pub(super) fn download(
    origin: &Location,
    source: &Source,
    version: &str,
    base: &Path,
    progress: &dyn Progress,
) -> Result<Download, Error> {
    let given = |glob: &String| Given::new(glob.clone());
    let globs: Vec<_> = source
        .paths
        .iter()
        .map(|glob| Glob::new(&given(glob)))
        .collect::<Result<_, _>>()?;
    let exclusions = Exclusions::new(source.exclude.iter().map(given))?;
    if origin.has_token() {
        return Err(origin.error("has a token that git would get on its command line; put it before an `@`, or use `credentials`").into());
    }
    let store = program::private_folder().map_err(|cause| origin.error(cause))?;
    let git = Git {
        origin,
        store,
        base,
    };
    let commit = git.fetch(version, progress)?;

    let listing = git.text(&["ls-tree", "-r", "-z", "--full-tree", &commit])?;
    let files = Vec::from_iter(listing.split('\0').filter_map(manifest));
    let takes = |glob: &Glob, path: &Path| path.ancestors().any(|path| glob.matches(path));
    for (glob, text) in globs.iter().zip(&source.paths) {
        if !files.iter().any(|(_, path)| takes(glob, path)) {
            return Err(origin
                .error(format!("{version} has no YAML or JSON file at {text:?}; give a path from the repository's root"))
                .into());
        }
    }
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for (object, path) in files {
        if !globs.iter().any(|glob| takes(glob, path))
            || path.ancestors().any(|path| exclusions.leaves_out(path))
        {
            continue;
        }
        progress.doing(&format!("read {} files", texts.len()));
        let content = git
            .run(&["cat-file", "blob", object])
            .map_err(|failure| git.error(&failure))?;
        bytes += content.len();
        if bytes > FILE_BYTES {
            return Err(origin
                .error(format!(
                    "the files are over the limit of {} MiB; narrow `paths`",
                    FILE_BYTES >> 20
                ))
                .into());
        }
        texts.push(Text::decode(path, &content)?);
    }
    Ok(Download {
        texts,
        commit: Some(commit),
        if_empty: origin.error(format!(
            "{} has no CustomResourceDefinition at {:?}; give the path of the CRDs' folder",
            source.version, source.paths
        )),
    })
}

/// The object and the path in a line of `ls-tree`, unless it is for a link or another kind of file.
fn manifest(line: &str) -> Option<(&str, &Path)> {
    let (head, path) = line.split_once('\t')?;
    let is_file = head.starts_with("100") && has_manifest_extension(Path::new(path));
    is_file.then_some((head.rsplit(' ').next()?, Path::new(path)))
}

impl Git<'_> {
    /// The commit that the version stands for.
    fn fetch(&self, version: &str, progress: &dyn Progress) -> Result<String, Diagnostic> {
        let url = &*self.origin.address;
        let mut references = self.text(&["ls-remote", "--", url, version, "HEAD"])?;
        if references.is_empty() {
            references = self.text(&["ls-remote", "--heads", "--tags", "--", url])?;
        }
        // The store has to name its objects as the repository does.
        let format = if references.find('\t') == Some(64) {
            "sha256"
        } else {
            "sha1"
        };
        let mut init = self.command();
        init.env("GIT_DEFAULT_HASH", format)
            .args(["init", "--bare", "--quiet"]);
        program::output(&mut init).map_err(|failure| self.error(&failure))?;
        let names = references
            .lines()
            .filter_map(|line| line.split('\t').nth(1));
        let spellings =
            ["refs/tags/", "refs/heads/", ""].map(|prefix| format!("{prefix}{version}"));
        let names = Vec::from_iter(names);
        let reference = spellings
            .iter()
            .find(|spelling| names.contains(&spelling.as_str()));
        let missing = || {
            self.origin
                .error(format!("has no tag, branch or commit {version:?}; `git ls-remote` lists its tags and branches"))
        };
        if reference.is_none() && !version.chars().all(|c| c.is_ascii_hexdigit()) {
            return Err(missing());
        }
        // A note, since a spinner would draw over git's question for a password.
        progress.note(&format_args!("downloading {}", self.origin.shown));
        let wanted = reference.map_or(version, String::as_str);
        let revision = match self.run(&[
            "fetch",
            "--quiet",
            "--depth=1",
            "--no-tags",
            "--",
            url,
            wanted,
        ]) {
            Ok(_) => "FETCH_HEAD",
            // A shortened commit, or a server that has no shallow fetch, needs the whole history.
            Err(_) => {
                let all = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
                self.text(&["fetch", "--quiet", "--", url, all[0], all[1]])?;
                wanted
            }
        };
        let commit = self.text(&["rev-parse", "--verify", &format!("{revision}^{{commit}}")]);
        Ok(commit.map_err(|_| missing())?.trim().to_owned())
    }

    fn run(&self, arguments: &[&str]) -> Result<Vec<u8>, Failure> {
        program::output(self.command().args(arguments))
    }

    fn command(&self) -> Command {
        let mut git = Command::new("git");
        program::outside_a_hook(&mut git);
        git.env("GIT_DIR", self.store.path()).current_dir(self.base);
        if let Some(credentials) = &self.origin.credentials {
            give_credentials(&mut git, self.origin, credentials);
        }
        git
    }

    fn text(&self, arguments: &[&str]) -> Result<String, Diagnostic> {
        let output = self
            .run(arguments)
            .map_err(|failure| self.error(&failure))?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }

    fn error(&self, failure: &Failure) -> Diagnostic {
        let said = self.origin.hiding_secrets(failure.text());
        match ["Authentication failed", "could not read Username"]
            .iter()
            .any(|words| said.contains(words))
        {
            true => self.origin.error(format!(
                "{said}; {}, or use a credential helper of git",
                self.origin.credentials_hint()
            )),
            false => self.origin.error(said),
        }
    }
}

/// Through the environment, which other users cannot read, and to a helper that git asks only for this origin.
fn give_credentials(git: &mut Command, location: &Location, credentials: &Credentials) {
    const HELPER: &str = r#"!f() { printf 'username=%s\npassword=%s\n' "$CRD2RS_GIT_USER" "$CRD2RS_GIT_PASSWORD"; }; f"#;
    let helper = format!("credential.{}.helper", location.origin);
    // The empty one keeps the user's own helpers from storing the password.
    let mut settings = vec![(helper.clone(), ""), (helper, HELPER)];
    if location.is_on_this_machine() {
        settings.push((format!("http.{}.proxy", location.origin), ""));
    }
    let mut count = std::env::var("GIT_CONFIG_COUNT")
        .ok()
        .and_then(|count| count.parse().ok())
        .unwrap_or(0_usize);
    for (key, value) in settings {
        git.env(format!("GIT_CONFIG_KEY_{count}"), key)
            .env(format!("GIT_CONFIG_VALUE_{count}"), value);
        count += 1;
    }
    git.env("GIT_CONFIG_COUNT", count.to_string());
    git.env("CRD2RS_GIT_USER", &credentials.user)
        .env("CRD2RS_GIT_PASSWORD", &credentials.password);
}

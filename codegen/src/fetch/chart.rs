//! Brings a Helm chart onto the disk. No secret goes on helm's command line.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use super::location::Location;
use super::web;
use crate::Diagnostic;
use crate::program::{self, Failure};
use crate::progress::Progress;

pub(super) struct Chart<'a> {
    pub location: &'a Location,
    pub repository: Option<&'a Location>,
    pub version: &'a str,
    /// The folder from which a local chart's path starts.
    pub base: &'a Path,
    /// A temporary folder that only this user can read.
    pub scratch: &'a Path,
}

impl Chart<'_> {
    /// The chart's folder or archive.
    pub fn path(&self, progress: &dyn Progress) -> Result<PathBuf, Diagnostic> {
        let Location {
            address, origin, ..
        } = self.location;
        let outcome = match self.repository {
            None if self.base.join(address).exists() => return Ok(address.into()),
            None if origin.starts_with("http") && self.location.has_secret() => {
                return self
                    .save("chart.tgz", web::bytes(self.location, progress)?)
                    .map_err(|failure| self.error(&failure));
            }
            None if origin.starts_with("oci:") => self.pull_from_registry(),
            None => self.pull(address, &[]),
            Some(repository) if repository.has_secret() => self.pull_with_secret(repository),
            Some(repository) => self
                .pull(address, &[format!("--repo={}", repository.address)])
                .or_else(|failure| {
                    // Helm uses the credentials of `helm repo add` only for a repository that is called by its name.
                    self.name_of(repository)
                        .map_or(Err(failure), |name| self.pull_from_named(&name, &[]))
                }),
        };
        outcome.map_err(|failure| self.error(&failure))
    }

    pub fn helm(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>,
    ) -> Result<Vec<u8>, Failure> {
        program::output(Command::new("helm").current_dir(self.base).args(arguments))
    }

    pub fn error(&self, failure: &Failure) -> Diagnostic {
        let remote = self.repository.unwrap_or(self.location);
        let said = remote.hiding_secrets(&self.location.hiding_secrets(failure.text()));
        match ["401", "403"]
            .iter()
            .any(|status| said.contains(&format!(" {status}")))
        {
            true => self.location.error(format!(
                "{said}; {}, or use `helm repo add` or `helm registry login`",
                remote.credentials_hint()
            )),
            false => self.location.error(said),
        }
    }

    fn pull_with_secret(&self, repository: &Location) -> Result<PathBuf, Failure> {
        let mut entry = json!({"name": "source", "url": repository.address});
        if let Some(credentials) = &repository.credentials {
            (entry["username"], entry["password"]) = (
                credentials.user.clone().into(),
                credentials.password.clone().into(),
            );
        }
        let file = self.save(
            "repositories.yaml",
            json!({"repositories": [entry]}).to_string(),
        )?;
        let flags = [("config", file), ("cache", self.scratch.join("cache"))];
        self.pull_from_named(
            "source",
            &flags.map(|(flag, path)| format!("--repository-{flag}={}", path.display())),
        )
    }

    fn pull_from_named(&self, repository: &str, flags: &[String]) -> Result<PathBuf, Failure> {
        // Helm 3 says that the update failed, but exits with 0. The pull then fails too.
        let said = self.helm(
            ["repo", "update"]
                .into_iter()
                .chain(flags.iter().map(String::as_str))
                .chain(["--", repository]),
        )?;
        let said = String::from_utf8_lossy(&said);
        self.pull(&format!("{repository}/{}", self.location.address), flags)
            .map_err(|failure| match said.split_once("...Unable") {
                Some((_, cause)) => Failure::Refused(format!(
                    "`helm` says: Unable{}",
                    Vec::from_iter(cause.split_whitespace()).join(" ")
                )),
                None => failure,
            })
    }

    /// The name under which the user has added the repository to helm.
    fn name_of(&self, repository: &Location) -> Option<String> {
        let all: Vec<Value> =
            serde_json::from_slice(&self.helm(["repo", "list", "--output=json"]).ok()?).ok()?;
        let is_it =
            |url: &str| url.trim_end_matches('/') == repository.address.trim_end_matches('/');
        let entry = all
            .iter()
            .find(|entry| entry["url"].as_str().is_some_and(is_it))?;
        entry["name"].as_str().map(str::to_owned)
    }

    fn pull_from_registry(&self) -> Result<PathBuf, Failure> {
        let (
            Location {
                address,
                origin,
                credentials,
                ..
            },
            mut flags,
        ) = (self.location, Vec::new());
        if let Some(credentials) = credentials {
            let settings = json!({"auths": {origin.trim_start_matches("oci://"): {"auth": credentials.encoded()}}});
            flags.push(format!(
                "--registry-config={}",
                self.save("registry.json", settings.to_string())?.display()
            ));
        }
        self.pull(address, &flags).or_else(|failure| match failure {
            // As container tools do, take a registry on this machine without TLS.
            Failure::Refused(said)
                if self.location.is_on_this_machine()
                    && said.contains("HTTP response to HTTPS") =>
            {
                flags.push("--plain-http".to_owned());
                self.pull(address, &flags)
            }
            failure => Err(failure),
        })
    }

    fn pull(&self, reference: &str, flags: &[String]) -> Result<PathBuf, Failure> {
        let folder = self.scratch.join("pulled");
        fs::create_dir_all(&folder).map_err(unwritable)?;
        let own = [
            "pull".to_owned(),
            format!("--destination={}", folder.display()),
            format!("--version={}", self.version),
        ];
        self.helm(
            own.iter()
                .chain(flags)
                .map(String::as_str)
                .chain(["--", reference]),
        )?;
        let archive = fs::read_dir(&folder).map_err(unwritable)?.flatten().next();
        archive
            .map(|entry| entry.path())
            .ok_or_else(|| Failure::Broken("`helm pull` wrote no chart".to_owned()))
    }

    fn save(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf, Failure> {
        let file = self.scratch.join(name);
        fs::write(&file, content).map_err(unwritable).map(|()| file)
    }
}

fn unwritable(error: std::io::Error) -> Failure {
    Failure::Broken(program::no_temporary_folder(error))
}

//! A `[[source]]` of `crd2rs.toml`: where a committed copy of some CRDs comes from.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const NAME_LENGTH: usize = 100;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    pub name: String,
    pub url: Option<String>,
    pub git: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub paths: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<String>,
    pub helm: Option<String>,
    pub repo: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<String>,
    pub version: String,
}

impl Source {
    /// Where the copy is. `base` is the folder of the settings.
    pub fn folder(&self, base: &Path) -> PathBuf {
        base.join("crds").join(&self.name)
    }

    /// The command that makes the copy match the settings.
    pub fn update_command(&self) -> String {
        format!("crd2rs update {} --to {}", self.name, self.version)
    }

    /// Nothing that passes can leave its folder, or be taken for an option of git or helm.
    pub fn check(&self) -> Result<(), String> {
        let is_made_of = |text: &str, marks: &str| {
            text.starts_with(|c: char| c.is_ascii_alphanumeric())
                && !text.ends_with('.')
                && !text.contains("..")
                && (text.chars()).all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
        };
        if !is_made_of(&self.name, "._-") || self.name.len() > NAME_LENGTH {
            // It is not shown, since a URL in its place may have a password.
            return Err(format!(
                "a source's name must be up to {NAME_LENGTH} letters, digits, `-`, `_` and single \
                 dots, and start with a letter or digit"
            ));
        }
        if !is_made_of(&self.version, "._-+/@") {
            return Err(
                "a source's version must be letters, digits, `-`, `_`, `+`, `/`, `@` and \
                        single dots, and start with a letter or digit"
                    .to_owned(),
            );
        }
        let locations = [
            ("url", &self.url),
            ("git", &self.git),
            ("helm", &self.helm),
            ("repo", &self.repo),
        ];
        for (key, location) in locations {
            let is_odd = |text: &str| {
                text.is_empty() || text.starts_with('-') || text.contains(char::is_control)
            };
            if location.as_deref().is_some_and(is_odd) {
                return Err(format!(
                    "`{key}` cannot be empty, start with `-` or hold a control character"
                ));
            }
        }
        let is_for_git = !self.paths.is_empty() || !self.exclude.is_empty();
        let is_for_helm = self.repo.is_some() || !self.set.is_empty();
        let fault = match (&self.url, &self.git, &self.helm) {
            (Some(_), None, None) | (None, None, Some(_)) if is_for_git => {
                "`paths` and `exclude` are for a `git` source"
            }
            (Some(_), None, None) | (None, Some(_), None) if is_for_helm => {
                "`repo` and `set` are for a `helm` source"
            }
            (None, Some(_), None) if self.paths.is_empty() => "a `git` source needs `paths`",
            (Some(_), None, None) | (None, Some(_), None) | (None, None, Some(_)) => return Ok(()),
            _ => "a source needs exactly one of `url`, `git` and `helm`",
        };
        Err(fault.to_owned())
    }
}

//! A `[[source]]` of `crd2rs.toml`: where a committed copy of some CRDs comes from.

use std::path::{Path, PathBuf};

use serde_derive::{Deserialize, Serialize};

/// A source can read no other variable, so that settings from a stranger cannot send any secret away.
pub(crate) const VARIABLE_PREFIX: &str = "CRD2RS_";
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
    /// A chart's values files, from the folder of the settings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
    /// The kinds, CRDs or groups to take from the current cluster. With none, it is every CRD.
    #[serde(rename = "from-cluster")]
    pub from_cluster: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<String>,
    /// The variable that holds the user and the password.
    pub credentials: Option<String>,
    /// A cluster has none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub version: String,
}

impl Source {
    /// Where the copy is. `base` is the folder of the settings.
    pub fn folder(&self, base: &Path) -> PathBuf {
        Self::folder_of(&self.name, base)
    }

    pub fn folder_of(name: &str, base: &Path) -> PathBuf {
        base.join("crds").join(name)
    }

    /// Whether the copy may lack kinds of the groups that it has.
    #[cfg(feature = "cli")]
    pub fn is_partial(&self) -> bool {
        !self.exclude.is_empty()
            || !self.kinds.is_empty()
            || self
                .from_cluster
                .as_ref()
                .is_some_and(|names| !names.is_empty())
    }

    /// Its name, and its version if it has one.
    #[cfg(feature = "cli")]
    pub fn title(&self) -> String {
        format!("{} {}", self.name, self.version)
            .trim_end()
            .to_owned()
    }

    /// The command that makes the copy match the settings.
    pub fn update_command(&self) -> String {
        format!("crd2rs update {}", self.name)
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
        if self.from_cluster.is_some() != self.version.is_empty() {
            return Err(
                "a source's version must be given, unless it is a cluster, which has none"
                    .to_owned(),
            );
        }
        if self.from_cluster.is_none() && !is_made_of(&self.version, "._-+/@") {
            return Err(
                "a source's version must be letters, digits, `-`, `_`, `+`, `/`, `@` and \
                        single dots, and start with a letter or digit"
                    .to_owned(),
            );
        }
        if self
            .credentials
            .as_deref()
            .is_some_and(|name| !is_variable(name))
        {
            // It is not shown, since it may be the password itself.
            return Err(format!(
                "`credentials` must be the name of a variable that starts with {VARIABLE_PREFIX}"
            ));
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
        let is_for_helm = self.repo.is_some() || !self.set.is_empty() || !self.values.is_empty();
        let origins = [
            self.url.is_some(),
            self.git.is_some(),
            self.helm.is_some(),
            self.from_cluster.is_some(),
        ];
        let fault = match () {
            () if origins.iter().filter(|is_given| **is_given).count() != 1 => {
                "a source needs exactly one of `url`, `git`, `helm` and `from-cluster`"
            }
            () if is_for_git && self.git.is_none() => {
                "`paths` and `exclude` are for a `git` source; any source can keep only some `groups` or `kinds`"
            }
            () if is_for_helm && self.helm.is_none() => {
                "`repo`, `set` and `values` are for a `helm` source"
            }
            () if self.git.is_some() && self.paths.is_empty() => "a `git` source needs `paths`",
            // Helm would download a URL, read `-` from standard input, and split at a comma.
            () if self
                .values
                .iter()
                .any(|file| file.contains("://") || file.contains(',') || file == "-") =>
            {
                "each of `values` must be a file, with no comma in its path"
            }
            () => return Ok(()),
        };
        Err(fault.to_owned())
    }
}

/// Whether a source may read the variable of this name.
pub(crate) fn is_variable(name: &str) -> bool {
    name.starts_with(VARIABLE_PREFIX) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

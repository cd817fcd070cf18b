//! The table `[validate]`, whose keys are the flags of `crd2rs validate`.

use std::path::PathBuf;

use serde_derive::Deserialize;

use super::Given;

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct Validation {
    pub crds: Vec<PathBuf>,
    pub kubernetes: Option<Given<String>>,
    pub from_cluster: bool,
    pub strict: bool,
    pub old: Vec<PathBuf>,
    pub render: bool,
    pub base: Option<String>,
    pub ignore: Vec<Given<IgnoredFinding>>,
    pub exclude: Vec<Given<String>>,
    pub skip: Vec<String>,
    pub placeholders: bool,
    pub list_unchecked: bool,
    pub format: Option<Given<String>>,
}

/// A `[[validate.ignore]]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct IgnoredFinding {
    pub kind: String,
    pub path: String,
    pub reason: String,
}

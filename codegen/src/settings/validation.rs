//! The table `[validate]`, whose keys are the flags of `crd2rs validate`.

use std::path::PathBuf;

use super::Given;

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) struct Validation {
    pub crds: Vec<PathBuf>,
    pub kubernetes: Option<Given<String>>,
    pub from_cluster: bool,
    pub strict: bool,
    pub old: Vec<PathBuf>,
    pub exclude: Vec<Given<String>>,
    pub skip: Vec<String>,
    pub placeholders: bool,
    pub format: Option<Given<String>>,
}

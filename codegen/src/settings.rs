//! Everything that steers a run, whether it came from the builder, a flag or `crd2rs.toml`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::k8s::{TABLE, Versions};
use crate::read::Text;
use crate::rule::Given;
use crate::selection::Selection;
use crate::{Error, Face, TypeRule};

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// The file that the settings were loaded from.
    pub config: Option<PathBuf>,
    pub inputs: Vec<PathBuf>,
    pub texts: Vec<Text>,
    pub out: Option<PathBuf>,
    pub crate_name: Option<String>,
    pub faces: BTreeSet<Face>,
    pub runtime: Option<Runtime>,
    pub package: toml::Table,
    pub dependencies: toml::Table,
    pub selection: Selection,
    pub rules: Vec<Given<TypeRule>>,
    pub oldest_kubernetes: Option<Given<String>>,
    pub docs: bool,
    pub setters: bool,
    pub reuse: bool,
    pub int32: bool,
    pub terraform_strict: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            config: None,
            inputs: Vec::new(),
            texts: Vec::new(),
            out: None,
            crate_name: None,
            faces: BTreeSet::new(),
            runtime: None,
            package: toml::Table::new(),
            dependencies: toml::Table::new(),
            selection: Selection::default(),
            rules: Vec::new(),
            oldest_kubernetes: None,
            docs: true,
            setters: true,
            reuse: true,
            int32: false,
            terraform_strict: false,
        }
    }
}

impl Settings {
    pub fn kubernetes(&self) -> Result<Versions, Error> {
        let (first, last) = TABLE.versions.clone().into_inner();
        let Some(given) = &self.oldest_kubernetes else {
            return Ok(first..=last);
        };
        let minor = given
            .value
            .trim_start_matches('v')
            .strip_prefix("1.")
            .and_then(|minor| minor.parse().ok());
        match minor.filter(|minor| TABLE.versions.contains(minor)) {
            Some(minor) => Ok(minor..=last),
            None => {
                let (version, release) = (&given.value, TABLE.release);
                let cause = format!(
                    "the oldest Kubernetes cannot be {version:?}: k8s-openapi {release} has 1.{first} to 1.{last}"
                );
                Err(if given.place.is_some() {
                    given.diagnostic(cause).into()
                } else {
                    Error::usage(cause)
                })
            }
        }
    }
}

/// Where a generated crate gets `crd2rs-runtime` from.
#[derive(Clone, Debug)]
pub(crate) enum Runtime {
    Git(String),
    Folder { path: PathBuf, relative: bool },
}

impl Runtime {
    /// `base` is the folder that a relative path starts from.
    pub fn new(location: PathBuf, base: &std::path::Path) -> Self {
        match location.to_str().filter(|text| text.contains("://")) {
            Some(url) => Self::Git(url.to_owned()),
            None => Self::Folder {
                relative: location.is_relative(),
                path: base.join(location),
            },
        }
    }
}

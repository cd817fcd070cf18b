//! The settings of one run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::lock::LockFile;
use super::{Face, Given, PackageSettings, Selection, Source, TypeRule, Validation};
use crate::text::Text;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// The file that the settings were loaded from.
    pub config: Option<PathBuf>,
    pub lock: Option<LockFile>,
    pub locked: bool,
    pub inputs: Vec<PathBuf>,
    pub sources: Vec<Given<Source>>,
    /// Globs for the files and folders to leave out.
    pub exclude: Vec<Given<String>>,
    pub texts: Vec<Text>,
    pub out: Option<PathBuf>,
    pub crate_name: Option<String>,
    pub faces: BTreeSet<Face>,
    pub runtime: Option<Runtime>,
    pub package: PackageSettings,
    pub selection: Selection,
    pub rules: Vec<Given<TypeRule>>,
    pub k8s_openapi: Option<Given<String>>,
    pub kubernetes: Option<Given<String>>,
    pub oldest_kubernetes: Option<Given<String>>,
    pub docs: bool,
    pub setters: bool,
    pub builders: bool,
    pub reuse: bool,
    pub conversions: bool,
    pub int32: bool,
    /// Whether `diff` and `update` report changes to Rust code, if the project says.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub rust: Option<bool>,
    pub terraform: Terraform,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub validate: Validation,
}

/// The table `[terraform]`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terraform {
    /// The version whose built-in kinds a provider serves.
    pub kubernetes: Option<Given<String>>,
    /// Without it, the binary is strict and a compiled provider is not.
    pub strict: Option<bool>,
    /// Whether a compiled provider has managed resources.
    pub resources: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            config: None,
            lock: None,
            locked: false,
            inputs: Vec::new(),
            sources: Vec::new(),
            exclude: Vec::new(),
            texts: Vec::new(),
            out: None,
            crate_name: None,
            faces: BTreeSet::new(),
            runtime: None,
            package: PackageSettings::default(),
            selection: Selection::default(),
            rules: Vec::new(),
            k8s_openapi: None,
            kubernetes: None,
            oldest_kubernetes: None,
            docs: true,
            setters: true,
            builders: false,
            reuse: true,
            conversions: true,
            int32: false,
            rust: None,
            terraform: Terraform::default(),
            validate: Validation::default(),
        }
    }
}

impl Settings {
    pub fn has_inputs(&self) -> bool {
        !self.inputs.is_empty() || !self.texts.is_empty() || !self.sources.is_empty()
    }

    /// The folder from which the paths in the file start.
    pub fn base(&self) -> &Path {
        (self.config.as_deref().and_then(Path::parent)).unwrap_or(Path::new(""))
    }

    /// The inputs, and the copies of sources that are not inside one of them.
    pub fn all_inputs(&self) -> Vec<PathBuf> {
        let copies = self
            .sources
            .iter()
            .map(|source| source.value.folder(self.base()));
        let apart = copies.filter(|copy| !self.inputs.iter().any(|input| copy.starts_with(input)));
        self.inputs.iter().cloned().chain(apart).collect()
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
    pub fn new(location: PathBuf, base: &Path) -> Self {
        match location.to_str().filter(|text| text.contains("://")) {
            Some(url) => Self::Git(url.to_owned()),
            None => Self::Folder {
                relative: location.is_relative(),
                path: base.join(location),
            },
        }
    }
}

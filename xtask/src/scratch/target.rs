//! What a scratch workspace builds for.

use std::fmt;

use anyhow::{Context, Result};
use crd2rs::{Face, Generator};

use crate::workspace;

/// The version that a consumer builds for, of those that k8s-openapi has.
#[derive(Clone, Copy)]
pub enum Kubernetes {
    Earliest,
    Latest,
}

impl Kubernetes {
    pub fn feature(self) -> &'static str {
        match self {
            Self::Earliest => "earliest",
            Self::Latest => "latest",
        }
    }
}

#[derive(Clone)]
pub struct Target {
    /// `None` for the generator's default, which the project itself uses.
    pub k8s_openapi: Option<String>,
    pub kubernetes: Kubernetes,
}

impl Target {
    pub const DEFAULT: Self = Self {
        k8s_openapi: None,
        kubernetes: Kubernetes::Latest,
    };

    pub fn new(release: &str, kubernetes: Kubernetes) -> Result<Self> {
        let manifest = fs_err::read_to_string(workspace::root().join("Cargo.toml"))?;
        let manifest: toml::Table = manifest.parse()?;
        let own = manifest["workspace"]["dependencies"]["k8s-openapi"].as_str();
        let is_default = release == own.context("the workspace names no k8s-openapi")?;
        Ok(Self {
            k8s_openapi: (!is_default).then(|| release.to_owned()),
            kubernetes,
        })
    }

    /// A generator for this target, with every face that works on it.
    pub fn generator(&self) -> Generator {
        let works = |face: &Face| *face != Face::Pulumi || self.k8s_openapi.is_none();
        let faces = Face::ALL.iter().copied().filter(works);
        let generator = faces.fold(Generator::new(), Generator::with);
        (self.k8s_openapi.iter()).fold(generator, Generator::k8s_openapi)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} Kubernetes of ", self.kubernetes.feature())?;
        match &self.k8s_openapi {
            Some(release) => write!(f, "k8s-openapi {release}"),
            None => f.write_str("the default k8s-openapi"),
        }
    }
}

//! The Kubernetes version for which a crate builds when no program picks one.
//!
//! k8s-openapi forbids a library to pick one through its dependency, so each way of building a crate
//! alone is told by itself: docs.rs, its tests, and Cargo commands in its folder.

use crate::Error;
use crate::settings::Settings;
use crate::target::{self, Target};

pub(super) const CARGO_FOLDER: &str = ".cargo";

/// The minor version, if the settings name one.
#[derive(Clone, Copy)]
pub(super) struct Standalone(Option<u32>);

impl Standalone {
    pub fn new(settings: &Settings, target: &Target) -> Result<Self, Error> {
        let Some(given) = &settings.package.standalone_kubernetes else {
            let only = settings.kubernetes.as_ref().map(|_| *target.versions.end());
            return Ok(Self(only));
        };
        let minor = target::minor("`standalone-kubernetes`", given, target.table)?;
        if !target.versions.contains(&minor) {
            return Err(given.refusal(format!(
                "`standalone-kubernetes` cannot be 1.{minor}: `kubernetes` or `oldest-kubernetes` rules it out; choose a version that they allow"
            )));
        }
        Ok(Self(Some(minor)))
    }

    pub fn is_named(self) -> bool {
        self.0.is_some()
    }

    /// The feature of k8s-openapi that picks it.
    pub fn feature(self) -> String {
        (self.0).map_or("latest".to_owned(), |minor| format!("v1_{minor}"))
    }

    /// The file's path in the crate, and its text.
    pub fn cargo_config(self) -> Option<(String, String)> {
        let text = format!(
            "# For commands in this folder, such as `cargo publish`. Users of the crate pick their own.\n\
             [env]\nK8S_OPENAPI_ENABLED_VERSION = \"1.{}\"\n",
            self.0?
        );
        Some((format!("{CARGO_FOLDER}/config.toml"), text))
    }
}

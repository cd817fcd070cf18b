//! Turns Kubernetes CustomResourceDefinitions into Rust.
//!
//! In a build script, with `default-features = false`:
//!
//! ```no_run
//! fn main() -> Result<(), crd2rs::Error> {
//!     crd2rs::Generator::new().input("crds").build("crds.rs")
//! }
//! ```
//!
//! The crate then has `mod crds { include!(concat!(env!("OUT_DIR"), "/crds.rs")); }`, and depends on
//! serde, serde_json and k8s-openapi. [`Generator::generate`] makes a module tree or a whole crate.

mod emit;
mod error;
mod generator;
mod lower;
mod model;
mod output;
mod parallel;
mod paths;
mod report;
mod settings;
mod sorting;
mod source;
mod target;
mod text;
mod url;

#[cfg(feature = "cli")]
mod checker;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod cluster;
#[cfg(feature = "cli")]
mod diff;
#[cfg(feature = "cli")]
mod fetch;
#[cfg(feature = "cli")]
mod listing;
#[cfg(feature = "cli")]
mod manifests;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod progress;
#[cfg(feature = "cli")]
mod provider;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod revision;
#[cfg(feature = "cli")]
mod vendoring;

pub use error::{Diagnostic, Error};
pub use generator::Generator;
pub use output::{Difference, Generated, GeneratedKind, Summary};
pub use settings::{Face, TypeRule};
#[cfg(fuzzing)]
pub use source::readers_agree;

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

#![warn(missing_docs)]

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod diff;
mod emit;
mod error;
mod generator;
mod lower;
mod model;
mod output;
mod paths;
mod report;
mod settings;
mod source;
mod target;
mod text;

pub use error::{Diagnostic, Error};
pub use generator::Generator;
pub use output::{Difference, Generated, GeneratedKind, Summary};
pub use settings::{Face, TypeRule};

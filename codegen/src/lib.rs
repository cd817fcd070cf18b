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

// For the binary, which is a crate of its own.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod check;
mod config;
mod emit;
mod error;
mod face;
mod generated;
mod generator;
mod k8s;
mod lower;
mod markdown;
mod model;
mod package;
mod read;
mod rule;
mod selection;
mod settings;
mod write;

pub use error::{Diagnostic, Error};
pub use face::Face;
pub use generated::{Generated, GeneratedKind, Summary};
pub use generator::Generator;
pub use rule::TypeRule;
pub use write::Difference;

//! Everything that steers a run, whether it came from the builder, a flag or `crd2rs.toml`.

pub(crate) mod config;
mod face;
mod given;
pub(crate) mod lock;
mod package;
mod rule;
mod run;
mod selection;

pub use face::Face;
pub(crate) use given::Given;
pub(crate) use package::PackageSettings;
pub(crate) use rule::Sort;
pub use rule::TypeRule;
pub(crate) use run::{Runtime, Settings};
pub(crate) use selection::Selection;

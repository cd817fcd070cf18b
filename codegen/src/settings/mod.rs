//! Everything that steers a run, whether it came from the builder, a flag or `crd2rs.toml`.

pub(crate) mod config;
#[cfg(feature = "cli")]
pub(crate) mod edit;
mod exclusions;
mod face;
mod given;
mod glob;
pub(crate) mod lock;
mod package;
mod required_version;
mod rule;
mod run;
mod selection;
mod source;
mod validation;

pub(crate) use exclusions::Exclusions;
pub use face::Face;
pub(crate) use given::Given;
pub(crate) use glob::Glob;
pub(crate) use package::PackageSettings;
pub(crate) use rule::Sort;
pub use rule::TypeRule;
pub(crate) use run::{Runtime, Settings, Terraform};
pub(crate) use selection::Selection;
pub(crate) use source::Source;
#[cfg(feature = "cli")]
pub(crate) use source::{VARIABLE_PREFIX, is_variable};
pub(crate) use validation::{IgnoredFinding, Validation};

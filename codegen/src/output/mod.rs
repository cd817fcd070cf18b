//! The crate's layout, writing and `--check`.

#[cfg(feature = "cli")]
mod copy;
mod generated;
#[cfg(feature = "cli")]
mod journal;
mod library;
mod lock;
mod manifest;
mod package;
mod provider;
mod standalone;
mod transaction;
mod turn;
mod write;

#[cfg(feature = "cli")]
pub(crate) use copy::SourceCopy;
pub(crate) use generated::Output;
pub use generated::{Generated, GeneratedKind, Summary};
#[cfg(feature = "cli")]
pub(crate) use journal::Project;
pub(crate) use lock::LockUpdate;
pub(crate) use package::Package;
pub use write::Difference;
pub(crate) use write::Files;

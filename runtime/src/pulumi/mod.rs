//! Pulumi's programming model, on which the generated `Args`, `Output` and resource types stand.
//!
//! A program is a function of a [`Context`]. It declares resources from [`Input`]s and reads
//! their state as [`Output`]s. [`run`] hands one to the Pulumi engine, and
//! [`testing::MemoryMonitor`] runs one without an engine or a cluster.
//!
//! ```
//! use crd2rs_runtime::pulumi::{Output, testing::MemoryMonitor};
//!
//! let recording = MemoryMonitor::new().update(|ctx| {
//!     let password = Output::secret("hunter2".to_owned());
//!     ctx.export("url", password.map(|password| format!("db://admin:{password}@db")));
//!     Ok(())
//! })?;
//! assert_eq!(recording.exports.secret_paths(), ["/url"]);
//! # Ok::<(), crd2rs_runtime::pulumi::Error>(())
//! ```

#[cfg(feature = "validate")]
mod check;
mod collections;
mod component;
mod config;
mod context;
mod convert;
mod declaration;
mod engine;
mod error;
#[doc(hidden)]
pub mod glue;
mod handle;
mod input;
mod json;
mod kubernetes;
mod lifecycle;
mod memory;
mod monitor;
mod node;
mod object;
mod options;
mod output;
mod place;
mod pointer;
mod program;
mod property;
mod provider;
mod resource;
mod state;
mod tasks;

pub use collections::{ListOutput, MapOutput};
pub use component::Component;
pub use config::Config;
pub use context::Context;
pub use engine::run;
pub use error::Error;
pub use input::{Args, Input, IntoInput};
pub use json::IntoJson;
pub use lifecycle::Alias;
pub use monitor::Severity;
pub use object::Object;
pub use options::ResourceOptions;
pub use output::{Output, OutputState};
pub use program::ProgramResult;
pub use provider::Provider;
pub use resource::Resource;

/// Runs a program in memory and reports what it asked for.
pub mod testing {
    pub use super::lifecycle::RecordedOptions;
    pub use super::memory::{MemoryMonitor, Recording};
    pub use super::monitor::Registration;
    pub use super::property::Property;
}

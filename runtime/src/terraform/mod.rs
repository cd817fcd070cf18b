//! Terraform data sources that render Kubernetes manifests, and the provider that serves them.
//!
//! Each generated `XManifest` is a [`DataSource`]. Its [`Schema`] is derived from the kind's CRD,
//! with the names that metio/terraform-provider-k8s uses.

mod data_source;
mod derive;
mod error;
mod kept_names;
#[cfg(feature = "terraform-provider")]
mod provider;
mod schema;

pub use data_source::DataSource;
pub use error::Error;
#[cfg(feature = "terraform-provider")]
pub use provider::Provider;
pub use schema::{Attribute, Object, Schema, Type};

//! Installs a set of objects with server-side apply, in the order that they need.
//!
//! ```no_run
//! use crd2rs_runtime::deploy::Deployer;
//! use k8s_openapi::api::core::v1::{ConfigMap, Namespace};
//!
//! # async fn install(settings: ConfigMap, namespace: Namespace) -> Result<(), Box<dyn std::error::Error>> {
//! let mut deployer = Deployer::new("my-installer");
//! deployer.add(&settings)?.add(&namespace)?;
//! let client = kube::Client::try_default().await?;
//! println!("{}", deployer.deploy(&client).await.into_result()?);
//! # Ok(())
//! # }
//! ```

mod apply;
mod body;
mod client;
mod controllers;
mod deployer;
mod error;
mod namespace;
mod object;
mod remove;
mod report;
mod retry;
mod run;
mod secret;
#[cfg(feature = "terraform-resources")]
mod session;
mod stage;
mod upgrade;

pub use controllers::{Controllers, Stop};
pub use deployer::Deployer;
pub use error::{Error, ErrorKind};
/// The version of kube whose client the deployer takes.
pub use kube;
pub use object::ObjectId;
pub use report::{Outcome, Report};
#[cfg(feature = "terraform-resources")]
pub(crate) use {
    apply::lacks_kind,
    object::{Object, SERVER_METADATA},
    retry::{LOST_VERSION, UNFIT_LIVE_OBJECT},
    session::{Session, Unmet},
};

//! The packages of a Crossplane `Lock`, of either version, as a graph.
//!
//! ```
//! use crd2rs_generated::pkg_crossplane_io::v1beta1::Lock;
//! use crd2rs_generated::pkg_crossplane_io::v1beta1::lock::{Dependency, Package};
//!
//! let needs_aws = Dependency::new(">=v0.2.0", "xpkg.io/aws", "Provider");
//! let lock = Lock::new("lock").with_packages(vec![
//!     Package::new(vec![needs_aws], "platform", "xpkg.io/platform", "Configuration", "v1.0.0"),
//!     Package::new(vec![], "aws", "xpkg.io/aws", "Provider", "v0.1.0"),
//! ]);
//! let graph = lock.graph()?;
//! assert_eq!(graph.install_order()?[0].name, "aws");
//! assert_eq!(graph.unmet()[0].to_string(), "xpkg.io/platform needs xpkg.io/aws >=v0.2.0, but v0.1.0 is installed");
//! # Ok::<(), crd2rs_generated::ext::lock::Error>(())
//! ```

mod any_lock;
mod constraints;
mod findings;
mod graph;
mod package_type;
mod version;

pub use any_lock::AnyLock;
pub use findings::{Error, Missing, Unmet, UnmetReason};
pub use graph::Graph;
pub use package_type::PackageType;

//! Checks objects against a CRD, with the answers that the API server would give.
//!
//! ```
//! use crd2rs_runtime::validate::Validator;
//! use serde_json::json;
//!
//! let crd = json!({"spec": {
//!     "group": "example.com",
//!     "names": {"kind": "Widget"},
//!     "scope": "Namespaced",
//!     "versions": [{"name": "v1", "schema": {"openAPIV3Schema": {
//!         "type": "object",
//!         "properties": {"size": {"type": "integer", "minimum": 1}},
//!     }}}],
//! }});
//! let validator = Validator::new(&crd, "v1")?;
//!
//! let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}, "size": 0});
//! let invalid = validator.validate(&widget).unwrap_err();
//! assert_eq!(invalid.to_string(), "size: must be at least 1, not 0");
//! # Ok::<(), crd2rs_runtime::validate::Error>(())
//! ```

mod allowed;
mod applying;
#[cfg(feature = "built-in")]
mod built_in;
mod cel;
mod defaults;
mod error;
mod formats;
mod hiding;
mod keywords;
mod kind;
mod kubernetes;
mod lists;
mod message;
mod metadata;
mod node;
mod numbers;
mod path;
mod pattern;
mod placeholder;
mod quantity;
mod ratchet;
mod report;
mod request;
mod scale;
mod status;
mod unknown;
mod validator;
mod values;
mod violation;

#[cfg(feature = "built-in")]
pub use built_in::{BuiltInKind, NotServed};
pub use error::Error;
pub use kubernetes::Kubernetes;
pub use path::{Path, Step};
pub use request::Request;
pub use validator::Validator;
pub use violation::{Invalid, Reason, Violation, Warnings};

#[cfg(feature = "terraform-provider")]
pub(crate) use message::HIDDEN;
pub(crate) use request::Manner;
#[cfg(feature = "terraform-resources")]
pub(crate) use {hiding::search::answer_without, quantity::are_equal_quantities};

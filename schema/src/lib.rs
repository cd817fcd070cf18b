//! What a Kubernetes structural schema means, said once for crd2rs's generator and its runtime.
//!
//! ```
//! use crd2rs_schema::{FieldPath, Form, Schema};
//! use serde_json::json;
//!
//! let node = json!({"type": "object", "properties": {
//!     "ports": {"type": "array", "items": {"x-kubernetes-int-or-string": true}},
//! }});
//! let port = Schema::new(&node).at(&FieldPath::parse("ports[]")).unwrap();
//! assert!(matches!(port.form(), Form::IntOrString));
//! ```

mod check;
mod choice;
mod crd;
pub mod duration;
mod form;
pub mod keyword;
mod known;
mod limits;
pub mod names;
mod path;
mod schema;
pub mod secret;
pub mod spelling;
pub mod terraform;
pub mod time;
pub mod version;
mod visible;

pub use check::Malformed;
pub use crd::{CrdView, VersionView};
pub use form::Form;
pub use known::Known;
pub use limits::{Bound, Size};
pub use path::{FieldPath, Place, Segment};
pub use schema::{Additional, ListType, RESOURCE_FIELDS, Schema, Type};
pub use visible::{Visible, is_obeyed};

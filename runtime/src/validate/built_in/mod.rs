//! Kubernetes' own kinds.
//!
//! The server checks them with Go code, which no published schema holds. `kinds.tsv` has their fields,
//! `fields.txt` the rules for one field each, and `relations/` the rules that join several. A rule is
//! here only if every cluster has it, so nothing that a server accepts is refused.

mod addresses;
mod applying;
mod cursor;
mod decode;
#[cfg(feature = "terraform-provider")]
mod definition;
mod fields;
mod grammars;
mod kind;
mod prepare;
mod relations;
mod schedule;
mod service_type;
mod table;
mod updates;
mod walk;

pub use kind::{BuiltInKind, NotServed};

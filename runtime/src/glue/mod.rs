//! What only generated code calls. It is not part of the public API.
//!
//! Output goes with the runtime of its own version, so any release may change this.

mod interface;

pub use crate::__require_interface as require_interface;
pub use crate::prepared::PreparedKind as Definition;

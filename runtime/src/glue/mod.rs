//! What only generated code calls. It is not part of the public API.
//!
//! Users keep generated code and update the runtime, so nothing here is ever changed or removed.

mod definition;
mod interface;

pub use definition::Definition;

pub use crate::__require_interface as require_interface;

//! What only generated code calls. Any release may change it, like [`crate::glue`].

mod fields;
mod lifted;
mod macros;
mod registered;
mod scalars;

pub use fields::Fields;
pub use lifted::{Lifted, Typed};
pub use registered::Registered;
pub use scalars::{TakesInteger, TakesText};
pub use serde_json::Value;

pub use super::{handle::Handle, kubernetes::Generated, place::Place};
pub use crate::{__pulumi_args as args, __pulumi_output as output, __pulumi_resource as resource};

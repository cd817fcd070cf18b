pub(crate) use self::convert::{from_plain, to_plain};
pub use self::error::Error;
pub use self::field::Field;
pub(crate) use self::field::{Implied, entries};
pub(crate) use self::macros::{root, twin};
pub use self::managed_fields::Live;
pub(crate) use self::managed_fields::{Definition, extract};

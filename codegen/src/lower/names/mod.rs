//! Names a group's types. A name goes first to a rule, then to the lock, then to the field whose
//! own name it is, and last to the naming that a person would choose.

mod authors;
mod by_path;
mod former;
mod kind;
pub(super) mod members;
mod owners;
mod pins;
mod shared;
mod shared_choice;
mod singular;
mod uses;

pub(super) use self::former::Former;
pub(super) use self::kind::KindNames;
pub(super) use self::shared::SharedNames;
pub(super) use self::uses::Slot;

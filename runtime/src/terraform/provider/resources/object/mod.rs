//! The resource for one version of one kind.

mod fields;
mod plan;
mod resource;
mod staying;
mod write;

pub(super) use self::fields::Objects;

//! Bytes to checked CRDs that know where they came from.

mod crd;
pub(crate) mod discover;
pub(crate) mod document;
mod file;
mod json;
mod legacy;
mod limits;
mod load;
mod merge;
pub(crate) mod names;
mod openapi;
mod origin;
mod outline;
mod scalar;
mod typed;
mod yaml;

pub(crate) use crd::{Crd, Provenance, Version};
pub(crate) use load::crds;
pub(crate) use origin::Origin;

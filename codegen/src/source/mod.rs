//! Bytes to checked CRDs that know where they came from.

pub(crate) mod copies;
mod crd;
mod definition;
mod derived;
pub(crate) mod discover;
pub(crate) mod document;
#[cfg(feature = "cli")]
pub(crate) mod extract;
mod file;
mod legacy;
mod limits;
mod load;
mod merge;
pub(crate) mod names;
mod oddities;
mod openapi;
mod origin;
mod skipping;
mod syntax;
mod typed;

pub(crate) use crd::{Crd, Provenance, Version};
pub(crate) use load::crds;
pub(crate) use origin::Origin;
#[cfg(fuzzing)]
pub use syntax::readers_agree;
#[cfg(feature = "cli")]
pub(crate) use {
    load::{all_crds, defined_by},
    openapi::published_crd_name,
    skipping::KUSTOMIZATIONS,
    syntax::Oddity,
};

//! Finds out what a repository sends to its clusters, with the user's own Kustomize and Helm.
//!
//! Each build runs on a temporary copy of exactly the files that it names. So the working tree never
//! changes, and two builds with equal copies are one build.

mod blame;
mod builder;
mod building;
mod chart;
mod envsubst;
mod flux;
mod kustomization;
mod repository;
mod roots;
mod stage;
mod tree;
mod unit;

pub(crate) use self::blame::Blame;
pub(crate) use self::builder::Builder;
pub(crate) use self::envsubst::is_unknown;
pub(crate) use self::flux::is_recreated;
pub(crate) use self::roots::{Rendering, Side};
pub(crate) use self::unit::{Object, Place, Sort, Unit};

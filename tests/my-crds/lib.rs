//! The manual has its reader generate a crate of this name from `crds/`, so its code needs one.

pub use crd2rs_generated::*;

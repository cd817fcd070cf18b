//! Does with a Flux Kustomization what kustomize-controller does, up to the apply.

mod applying;
mod circles;
mod follower;
mod objects;
mod overlay;
mod references;
mod sources;
mod variables;

pub(super) use self::follower::Follower;
pub(crate) use self::objects::is_recreated;
pub(super) use self::objects::{claims, documents, is_kustomization, local_path, release};
pub(super) use self::sources::remotes;

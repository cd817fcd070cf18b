//! Remembers the objects that are being created, in case the CLI is killed before it stores their state.
//!
//! Nothing on the cluster tells such an object from one that another configuration made.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use crate::deploy::ObjectId;

/// It holds this run's files. Without one, a create only ends in the advice to import, so no failure is an error.
#[derive(Debug, Default)]
pub(in crate::terraform::provider) struct Journal(Mutex<Vec<PathBuf>>);

impl Journal {
    pub(super) fn has(&self, id: &ObjectId) -> bool {
        file(id).exists()
    }

    pub(super) fn add(&self, id: &ObjectId) {
        let file = file(id);
        let _ = file.parent().map(fs::create_dir_all);
        let _ = fs::write(&file, "");
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(file);
    }

    pub(super) fn remove(&self, id: &ObjectId) {
        let _ = fs::remove_file(file(id));
    }

    /// The CLI ends in order, so it has the state of all that this run created.
    pub fn close(&self) {
        for file in self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .drain(..)
        {
            let _ = fs::remove_file(file);
        }
    }
}

/// No part of an id has a slash, or is `..`.
fn file(
    ObjectId {
        group,
        kind,
        namespace,
        name,
    }: &ObjectId,
) -> PathBuf {
    let mut file = PathBuf::from(env::var_os("TF_DATA_DIR").unwrap_or(".terraform".into()));
    file.extend(
        ["crd2rs-creating", group, kind]
            .into_iter()
            .chain(namespace.as_deref())
            .chain([&**name]),
    );
    file
}

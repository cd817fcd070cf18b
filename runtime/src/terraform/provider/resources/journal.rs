//! What one run of the CLI notes for the next, in its own data folder.
//!
//! Nothing on the cluster tells an object whose create was cut off from one that another configuration
//! made. A missing note only ends in the advice to import, so no failure here is an error.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{env, process, thread};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::checksum::checksum;
use super::cluster_id::ClusterId;
use crate::deploy::ObjectId;

const CREATING: &str = "crd2rs-creating";
const UNCERTAIN: &str = "crd2rs-uncertain";
/// A provider holds this file locked, in its own folder of notes, for as long as it runs.
const LOCK: &str = "lock";
/// How long a provider may outlive a CLI that was killed.
const AFTERLIFE: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub(in crate::terraform::provider) struct Journal(Mutex<Run>);

#[derive(Debug, Default)]
struct Run {
    folder: Option<(PathBuf, File)>,
    reserved: HashSet<ObjectId>,
}

/// An object that is being created.
#[derive(Serialize, Deserialize)]
pub(super) struct Note {
    pub cluster: ClusterId,
    /// It is known once the server has answered.
    pub uid: Option<String>,
}

impl Journal {
    /// False if this run creates such an object already.
    pub(super) fn reserve(&self, id: &ObjectId) -> bool {
        self.run().reserved.insert(id.clone())
    }

    pub(super) fn add(&self, id: &ObjectId, note: &Note) {
        let _ = self
            .own_file(id)
            .map(|file| fs::write(file, json!(note).to_string()));
    }

    /// Whether a run that was killed left a note which `is_meant` takes. Only one caller gets it.
    pub(super) fn take_over(&self, id: &ObjectId, is_meant: impl Fn(&Note) -> bool) -> bool {
        folders().any(|folder| {
            let file = folder.join(file_name(id));
            let note = fs::read(&file)
                .ok()
                .and_then(|note| serde_json::from_slice(&note).ok());
            note.as_ref().is_some_and(&is_meant)
                && has_ended(&folder)
                && self
                    .own_file(id)
                    .is_some_and(|own| fs::rename(file, own).is_ok())
        })
    }

    pub(super) fn withdraw(&self, id: &ObjectId) {
        let _ = self.own_file(id).map(fs::remove_file);
    }

    /// The state has the object, so its create is over.
    pub(super) fn forget(id: &ObjectId) {
        folders().for_each(|folder| drop(fs::remove_file(folder.join(file_name(id)))));
    }

    /// The CLI ends in order, so it has the state of all that this run created.
    pub fn close(&self) {
        let _ = self
            .run()
            .folder
            .take()
            .map(|(folder, _)| fs::remove_dir_all(folder));
    }

    /// Notes whether the last plan could not tell if the object needs replacing. An apply plans again, and is not told so.
    pub(super) fn set_uncertain(uid: &str, is_uncertain: bool) {
        let _ = match is_uncertain {
            true => fs::create_dir_all(data_folder(UNCERTAIN))
                .and_then(|()| fs::write(uncertain_file(uid), "")),
            false => fs::remove_file(uncertain_file(uid)),
        };
    }

    pub(super) fn was_uncertain(uid: &str) -> bool {
        uncertain_file(uid).exists()
    }

    fn own_file(&self, id: &ObjectId) -> Option<PathBuf> {
        let mut run = self.run();
        if run.folder.is_none() {
            let started = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_nanos();
            let folder = data_folder(CREATING).join(format!("{}-{started}", process::id()));
            let lock = fs::create_dir_all(&folder)
                .and_then(|()| File::create(folder.join(LOCK)))
                .ok()?;
            run.folder = lock.lock().ok().map(|()| (folder, lock));
        }
        Some(run.folder.as_ref()?.0.join(file_name(id)))
    }

    fn run(&self) -> MutexGuard<'_, Run> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Another alias of the provider runs in a process of its own.
fn has_ended(folder: &Path) -> bool {
    let (lock, started) = (File::open(folder.join(LOCK)), Instant::now());
    while !lock
        .as_ref()
        .is_ok_and(|lock| lock.try_lock_shared().is_ok())
    {
        if started.elapsed() > AFTERLIFE {
            return false;
        }
        thread::sleep(AFTERLIFE / 40);
    }
    true
}

fn data_folder(name: &str) -> PathBuf {
    Path::new(&env::var_os("TF_DATA_DIR").unwrap_or(".terraform".into())).join(name)
}

fn folders() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(data_folder(CREATING))
        .into_iter()
        .flatten()
        .flatten();
    entries.map(|entry| entry.path())
}

fn file_name(id: &ObjectId) -> String {
    checksum(&json!([id.group, id.kind, id.namespace, id.name]))
}

fn uncertain_file(uid: &str) -> PathBuf {
    data_folder(UNCERTAIN).join(checksum(&uid.into()))
}

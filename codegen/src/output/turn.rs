//! Lets runs that share an output folder or a lock wait for each other.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::transaction::{NewFolders, unwritable};
use crate::Diagnostic;

/// A locked file, which is there only while a run writes. The system frees it if the run dies.
pub(crate) struct Turn {
    path: PathBuf,
    _locked: Handle,
    _new_folders: NewFolders,
}

impl Turn {
    pub fn wait_for(folder: &Path, file: &str) -> Result<Self, Diagnostic> {
        let (path, mut new_folders) = (folder.join(file), NewFolders::default());
        loop {
            let locked = new_folders.create(folder).and_then(|()| lock(&path));
            if let Some(locked) = locked.map_err(|error| unwritable(folder, error))? {
                return Ok(Self {
                    path,
                    _locked: locked,
                    _new_folders: new_folders,
                });
            }
        }
    }
}

/// `None` if the run before this one removed the file while this one waited for it.
fn lock(path: &Path) -> io::Result<Option<Handle>> {
    let file = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path)?;
    match file.lock() {
        // On a file system without locks, one run alone must still work.
        Err(error) if error.kind() != io::ErrorKind::Unsupported => return Err(error),
        _ => {}
    }
    let locked = Handle::from_file(file)?;
    match Handle::from_path(path) {
        Ok(current) => Ok((current == locked).then_some(locked)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

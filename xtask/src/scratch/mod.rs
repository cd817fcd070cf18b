//! A Cargo workspace under `target/` for compiling generated crates.
//!
//! Its crates share one lock file and one target folder, so dependencies are built once.

mod consumer;
mod program;
mod target;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::workspace::{self, write_if_changed};
pub use consumer::{Consumer, Times};
pub use program::{Purpose, RootType};
pub use target::{Kubernetes, Target};

pub struct Scratch {
    dir: PathBuf,
    pub target: Target,
    /// Keeps a second run from rewriting the manifest under this one.
    _lock: File,
}

/// A generated library and the program that uses it.
pub struct ScratchCrate {
    name: String,
    /// Where the library goes.
    pub library_dir: PathBuf,
    pub library_package: String,
}

impl Scratch {
    /// Opens `target/NAME`, and waits until no other run uses it.
    pub fn open(name: &str, target: Target) -> Result<Self> {
        let dir = workspace::root().join("target").join(name);
        fs_err::create_dir_all(&dir)?;
        let lock = fs_err::File::create(dir.join("in-use"))?.into_file();
        if lock.try_lock().is_err() {
            eprintln!("waiting for another run to leave {}", dir.display());
            lock.lock().context("cannot lock the scratch workspace")?;
        }
        Ok(Self {
            dir,
            target,
            _lock: lock,
        })
    }

    /// Says where the crate called `name` goes. Nothing is written.
    pub fn place(&self, name: &str) -> ScratchCrate {
        ScratchCrate {
            name: name.into(),
            library_dir: self.dir.join("crates").join(name).join("library"),
            library_package: format!("library-{name}"),
        }
    }

    /// A Cargo command in a workspace of just these crates and their consumers, so that a broken
    /// crate cannot stop the others. It holds until the next call.
    pub fn cargo(&self, crates: &[&ScratchCrate]) -> Result<Command> {
        let members: Vec<_> = crates.iter().flat_map(|member| member.folders()).collect();
        self.write_manifest(
            &members,
            "[profile.dev]\ndebug = false\nincremental = false\n",
        )?;
        // Cargo drops the entries that these members do not need, so start afresh each time.
        self.reset_lock_file()?;
        Ok(self.command())
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Makes these folders the workspace's members. `settings` is more TOML.
    pub fn write_manifest(&self, members: &[String], settings: &str) -> Result<()> {
        let manifest =
            format!("[workspace]\nmembers = {members:?}\nresolver = \"3\"\n\n{settings}");
        write_if_changed(&self.dir.join("Cargo.toml"), &manifest)
    }

    /// Pins the dependencies to the versions that the project itself uses.
    pub fn reset_lock_file(&self) -> Result<()> {
        fs_err::copy(
            workspace::root().join("Cargo.lock"),
            self.dir.join("Cargo.lock"),
        )?;
        Ok(())
    }

    /// A Cargo command in the workspace as it stands.
    pub fn command(&self) -> Command {
        let mut command = workspace::cargo(&self.dir);
        command.env("CARGO_TARGET_DIR", self.dir.join("target"));
        command
    }
}

impl ScratchCrate {
    /// The library's and the consumer's folders, from the workspace's.
    pub fn folders(&self) -> [String; 2] {
        ["library", "consumer"].map(|part| format!("crates/{}/{part}", self.name))
    }

    pub fn consumer_package(&self) -> String {
        format!("consumer-{}", self.name)
    }
}

#[derive(Clone, Copy)]
pub enum Profile {
    Dev,
    Release,
}

impl Profile {
    pub fn flag(self) -> &'static str {
        match self {
            Self::Dev => "--profile=dev",
            Self::Release => "--profile=release",
        }
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Dev => "debug",
            Self::Release => "release",
        }
    }
}

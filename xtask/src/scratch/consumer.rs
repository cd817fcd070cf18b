//! The program that reads and writes each kind of a generated crate, as a user's would.

use std::env::consts::EXE_SUFFIX;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::program::{Purpose, RootType};
use super::{Profile, Scratch, ScratchCrate, Target};
use crate::project::KindId;
use crate::workspace::write_if_changed;

/// The nanoseconds that it took to parse an object and to write it.
pub type Times = [u64; 2];

pub struct Consumer {
    target_dir: PathBuf,
    package: String,
    profile: Profile,
}

impl Consumer {
    /// Writes the consumer's package beside the library's.
    pub fn write(
        scratch: &Scratch,
        library: &ScratchCrate,
        roots: &[RootType],
        purpose: Purpose,
    ) -> Result<Self> {
        let dir = library.library_dir.with_file_name("consumer");
        let package = library.consumer_package();
        let manifest = manifest(&package, &library.library_package, &scratch.target, purpose);
        write_if_changed(&dir.join("Cargo.toml"), &manifest)?;
        write_if_changed(&dir.join("src/main.rs"), &purpose.program(roots))?;
        Ok(Self {
            target_dir: scratch.dir.join("target"),
            package,
            profile: Profile::Dev,
        })
    }

    /// Runs this profile's build of the program.
    pub fn built_with(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// Has the built program read each object into its type and write it again. Each answer is
    /// the JSON that was written, or the error.
    pub fn round_trip(&self, objects: &[&Value]) -> Result<Vec<Result<String, String>>> {
        self.answers("json", objects)
    }

    /// The program's answer for each object, to one of the questions that its [`Purpose`] has.
    pub fn answers(
        &self,
        question: &str,
        objects: &[&Value],
    ) -> Result<Vec<Result<String, String>>> {
        self.ask(question, objects, |line| serde_json::from_str(line))
    }

    /// Times each object's round trip, which must succeed.
    pub fn time(&self, objects: &[&Value]) -> Result<Vec<Times>> {
        self.ask("times", objects, |line| serde_json::from_str(line))
    }

    fn ask<T>(
        &self,
        question: &str,
        objects: &[&Value],
        read: fn(&str) -> serde_json::Result<T>,
    ) -> Result<Vec<T>> {
        let folder = self.target_dir.join(self.profile.folder());
        let program = folder.join(format!("{}{EXE_SUFFIX}", self.package));
        // A file, because a pipe would fill up while nobody reads the answers.
        let mut input = tempfile::tempfile()?;
        for object in objects {
            input.write_all(format!("{}\t{object}\n", KindId::of(object)).as_bytes())?;
        }
        input.rewind()?;
        let output = Command::new(&program)
            .arg(question)
            .stdin(input)
            .output()
            .with_context(|| format!("cannot run {}", program.display()))?;
        let answers = str::from_utf8(&output.stdout)?
            .lines()
            .map(read)
            .collect::<Result<Vec<_>, _>>()?;
        ensure!(
            output.status.success() && answers.len() == objects.len(),
            "the consumer stopped after {} of {} objects ({}):\n{}",
            answers.len(),
            objects.len(),
            output.status,
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(answers)
    }
}

/// Only the final program picks a Kubernetes version, and this is it. The lock file picks the
/// dependencies' versions.
fn manifest(package: &str, library: &str, target: &Target, purpose: Purpose) -> String {
    let (features, more) = purpose.needs();
    let kubernetes = target.kubernetes.feature();
    let release = target.k8s_openapi.as_deref().unwrap_or("*");
    format!(
        r#"[package]
name = "{package}"
edition = "2024"

[dependencies]
k8s-openapi = {{ version = "{release}", features = ["{kubernetes}"] }}
library = {{ package = "{library}", path = "../library", features = {features:?} }}
serde = "1"
serde_json = {{ version = "1", features = ["float_roundtrip"] }}
{more}"#
    )
}

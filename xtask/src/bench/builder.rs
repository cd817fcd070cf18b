//! Times Cargo's build of a generated library and its consumer, and of nothing else.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};
use crd2rs::Face;
use serde_json::{Value, json};

use super::meter::{Meter, Usage};
use crate::scratch::{Profile, Scratch, ScratchCrate, Target};
use crate::workspace::{self, write_if_changed};

/// What either generator's output can need. The lock file picks the versions.
pub const DEPENDENCIES: &str = r#"[dependencies]
chrono = { version = "0.4", default-features = false, features = ["serde", "std"] }
k8s-openapi = { version = "*", features = ["latest"] }
kube = { version = "*", default-features = false, features = ["derive"] }
serde = { version = "1", features = ["derive"] }
serde_json = { version = "1", features = ["float_roundtrip"] }
"#;

/// An empty member of every build. Through it Cargo gives both sides the same dependency
/// features, and builds the dependencies beforehand.
const PREBUILT: &str = "prebuilt";

/// Where a function starts in a cache line is luck, and would move the JSON ratios by more than their margins.
const SAME_ALIGNMENT: &str = "-C llvm-args=-align-all-functions=6";

/// One fault in an emitter repeats for every type.
const ERRORS_SHOWN: usize = 3;

pub struct Builder<'a> {
    pub scratch: Scratch,
    meter: &'a Meter,
    builds: NonZeroUsize,
}

/// What to build.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub library: &'a ScratchCrate,
    pub profile: Profile,
    /// Whether `crd2rs-runtime`, with every face, is among the dependencies.
    pub runtime: bool,
    /// The face to switch on.
    pub face: Option<Face>,
}

impl<'a> Build<'a> {
    pub fn plain(library: &'a ScratchCrate, profile: Profile) -> Self {
        Self {
            library,
            profile,
            runtime: false,
            face: None,
        }
    }
}

/// A failed build, with rustc's errors in its JSON format.
#[derive(Debug)]
pub struct CompileErrors(pub Vec<Value>);

impl std::fmt::Display for CompileErrors {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "the generated code does not compile:")?;
        let mut shown = self.0.iter().take(ERRORS_SHOWN);
        shown.try_for_each(|error| f.write_str(error["rendered"].as_str().unwrap_or_default()))
    }
}

impl std::error::Error for CompileErrors {}

impl<'a> Builder<'a> {
    pub fn open(meter: &'a Meter, builds: NonZeroUsize) -> Result<Self> {
        let scratch = Scratch::open("bench", Target::DEFAULT)?;
        scratch.reset_lock_file()?;
        Ok(Self {
            scratch,
            meter,
            builds,
        })
    }

    /// Only a successful build has a cost. If rustc refuses the code, the error is a
    /// [`CompileErrors`].
    pub fn time(&self, build: Build) -> Result<Usage> {
        self.prepare(build)?;
        Usage::best_of(self.builds.get(), || self.time_once(build))
    }

    /// Removes what the build left, since a corpus of debug builds takes gigabytes.
    pub fn clean(&self, build: Build) -> Result<()> {
        self.select(build)?;
        let mut clean = self.cargo("clean", build);
        clean.args(["--package", &build.library.library_package]);
        workspace::output(clean.args(["--package", &build.library.consumer_package()])).map(drop)
    }

    fn prepare(&self, build: Build) -> Result<()> {
        self.select(build)?;
        workspace::output(self.cargo("build", build).args(["--package", PREBUILT])).map(drop)
    }

    fn select(&self, build: Build) -> Result<()> {
        let mut manifest =
            format!("[package]\nname = \"{PREBUILT}\"\nedition = \"2024\"\n\n{DEPENDENCIES}");
        if build.runtime {
            let path = json!(workspace::root().join("runtime").to_string_lossy());
            let faces: Vec<_> = Face::ALL
                .iter()
                .filter(|face| **face != Face::Patch)
                .map(|face| face.name())
                .collect();
            manifest += &format!("crd2rs-runtime = {{ path = {path}, features = {faces:?} }}\n");
        }
        let dir = self.scratch.dir().join(PREBUILT);
        write_if_changed(&dir.join("Cargo.toml"), &manifest)?;
        write_if_changed(&dir.join("src/lib.rs"), "")?;
        let [library, consumer] = build.library.folders();
        self.scratch
            .write_manifest(&[PREBUILT.into(), library, consumer], "")
    }

    fn time_once(&self, build: Build) -> Result<Usage> {
        let root = build.library.library_dir.join("src/lib.rs");
        let root = fs_err::OpenOptions::new().append(true).open(root)?;
        root.file().set_modified(SystemTime::now())?;

        let mut cargo = self.cargo("build", build);
        cargo.args(["--workspace", "--offline", "--message-format=json"]);
        if let Some(face) = build.face {
            let package = &build.library.library_package;
            cargo.arg(format!("--features={package}/{}", face.name()));
        }
        let (output, usage) = self.meter.run(&cargo)?;
        let lines = str::from_utf8(&output.stdout)?.lines();
        let messages: Vec<Value> = lines.map(serde_json::from_str).collect::<Result<_, _>>()?;
        if !output.status.success() {
            let diagnostics = messages.iter().map(|message| &message["message"]);
            let errors = diagnostics.filter(|diagnostic| diagnostic["level"] == "error");
            let errors: Vec<_> = errors.cloned().collect();
            let complaint = String::from_utf8_lossy(&output.stderr);
            ensure!(!errors.is_empty(), "cargo failed:\n{complaint}");
            bail!(CompileErrors(errors));
        }

        let compiled: BTreeSet<_> = (messages.iter())
            .filter(|message| message["fresh"] == false)
            .filter_map(|message| message["target"]["name"].as_str())
            .map(|name| name.replace('_', "-"))
            .collect();
        let library = build.library;
        ensure!(
            compiled == [library.library_package.clone(), library.consumer_package()].into(),
            "the timed build must compile just the library and its consumer, not {compiled:?}"
        );
        Ok(usage)
    }

    fn cargo(&self, subcommand: &str, build: Build) -> Command {
        let mut cargo = uncached(self.scratch.command());
        cargo.args([subcommand, build.profile.flag()]);
        if matches!(build.profile, Profile::Release) {
            cargo.env("RUSTFLAGS", SAME_ALIGNMENT);
        }
        cargo
    }
}

/// An empty wrapper switches off a compiler cache.
pub fn uncached(mut cargo: Command) -> Command {
    cargo.env("CARGO_INCREMENTAL", "0").env("RUSTC_WRAPPER", "");
    cargo
}

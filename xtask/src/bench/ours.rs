//! crd2rs's side of the comparison.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use crd2rs::{Face, Generator};
use regex::Regex;

use super::builder::{Build, Builder};
use super::meter::{Meter, Usage, run_untimed};
use crate::project::{KindId, Project};
use crate::scratch::{Consumer, Profile, RootType, Scratch, ScratchCrate};
use crate::workspace;

/// A generated crate and its consumer, on disk.
pub struct Written {
    pub library: ScratchCrate,
    pub consumer: Consumer,
    pub kinds: usize,
}

/// Generates with the library, which writes the same bytes as the command.
pub fn write(scratch: &Scratch, project: &Project, faces: &[Face]) -> Result<Written> {
    let side = if faces.is_empty() { "plain" } else { "faces" };
    let library = scratch.place(&format!("{side}-{}", project.name));
    let mut generator = Generator::new()
        .input(project.crds())
        .out(&library.library_dir)
        .crate_name(&library.library_package);
    for &face in faces {
        generator = generator
            .with(face)
            .runtime(workspace::root().join("runtime"));
    }
    let generated = generator.generate()?;
    generated.write()?;
    let roots: Vec<_> = (generated.kinds().iter())
        .map(|root| RootType {
            kind: KindId::new(&root.api_version, &root.kind),
            path: root.path.clone(),
        })
        .collect();
    Ok(Written {
        consumer: Consumer::write(scratch, &library, &roots)?,
        library,
        kinds: roots.len(),
    })
}

/// Generates the plain types, and times their build.
pub fn build(builder: &Builder, project: &Project, profile: Profile) -> Result<(Written, Usage)> {
    let written = write(&builder.scratch, project, &[])?;
    let usage = builder.time(Build::plain(&written.library, profile));
    Ok((written, usage.with_context(|| project.name.clone())?))
}

/// The release build of the `crd2rs` command.
pub struct Program(PathBuf);

/// One `crd2rs gen`.
#[derive(Clone, Copy)]
pub struct Run {
    pub usage: Usage,
    pub kinds: usize,
}

impl Program {
    pub fn command(&self) -> Command {
        Command::new(&self.0)
    }

    pub fn build() -> Result<Self> {
        let target = workspace::root().join("target/bench/tools");
        let mut cargo = workspace::cargo(workspace::root());
        cargo.args(["build", "--release", "--package=crd2rs", "--bin=crd2rs"]);
        run_untimed(cargo.arg("--target-dir").arg(&target))?;
        Ok(Self(target.join(format!("release/crd2rs{EXE_SUFFIX}"))))
    }

    /// Writes a whole crate into an empty folder. `crds` is an absolute path.
    pub fn generate(&self, meter: &Meter, crds: &Path) -> Result<Run> {
        let dir = tempfile::tempdir()?;
        let mut command = self.command();
        command.current_dir(dir.path()).arg("gen").arg(crds);
        let (output, usage) = meter.run(command.args(["--crate=timed", "--out=timed"]))?;
        let notes = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "`crd2rs gen {}` failed:\n{notes}",
            crds.display()
        );
        let summary = Regex::new(r"(?m)^generated (\d+) kind")?.captures(&notes);
        let kinds = summary.context("`crd2rs gen` printed no summary")?[1].parse()?;
        Ok(Run { usage, kinds })
    }
}

//! crd2rs's side of the comparison.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use crd2rs::{Face, Generated, Generator};
use regex::Regex;
use walkdir::WalkDir;

use super::builder::{Build, Builder};
use super::meter::{Meter, Usage};
use crate::binary::Binary;
use crate::project::Project;
use crate::scratch::{Consumer, Profile, Purpose, RootType, Scratch, ScratchCrate};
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
    with_consumer(scratch, library, &generated)
}

/// Generates the plain types with another build of the command.
pub fn write_with(program: &Binary, scratch: &Scratch, project: &Project) -> Result<Written> {
    let library = scratch.place(&format!("other-{}", project.name));
    let mut command = program.command();
    command
        .current_dir(scratch.dir())
        .arg("gen")
        .arg(project.crds());
    command.args(["--crate", &library.library_package, "--out"]);
    workspace::output(command.arg(&library.library_dir))?;
    // The roots' paths are the same in every release.
    let generated = Generator::new().input(project.crds()).generate()?;
    with_consumer(scratch, library, &generated)
}

fn with_consumer(
    scratch: &Scratch,
    library: ScratchCrate,
    generated: &Generated,
) -> Result<Written> {
    let roots = RootType::all(generated);
    Ok(Written {
        consumer: Consumer::write(scratch, &library, &roots, Purpose::Plain)?,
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

/// One `crd2rs gen`.
#[derive(Clone, Copy)]
pub struct Run {
    pub usage: Usage,
    pub kinds: usize,
    /// Of all the files that it wrote.
    pub bytes: u64,
}

/// Writes a whole crate into an empty folder. `crds` is an absolute path.
pub fn generate(program: &Binary, meter: &Meter, crds: &Path) -> Result<Run> {
    let dir = tempfile::tempdir()?;
    let mut command = program.command();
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
    let mut bytes = 0;
    for entry in WalkDir::new(&dir) {
        let metadata = entry?.metadata()?;
        bytes += if metadata.is_file() {
            metadata.len()
        } else {
            0
        };
    }
    Ok(Run {
        usage,
        kinds,
        bytes,
    })
}

//! crd2rs's side of the comparison.

use anyhow::{Context, Result};
use crd2rs::{Face, Generator};

use super::builder::{Build, Builder};
use super::meter::Usage;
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

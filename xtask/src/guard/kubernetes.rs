//! Builds the output, with every face, for both ends of each target's range of Kubernetes versions.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::corpus::{self, Skip};
use crate::scratch::{Kubernetes, Target};
use crate::{project, shapes, workspace};

/// Both ends of the default target, and the earliest Kubernetes of the oldest.
pub fn sample() -> Result<()> {
    let earliest = Target {
        kubernetes: Kubernetes::Earliest,
        ..Target::DEFAULT
    };
    let oldest = Target::new(&shapes::releases()?[0], Kubernetes::Earliest)?;
    // The shipped CRDs reuse most of Kubernetes' types, and the frozen ones use every feature.
    let projects = [workspace::root().to_owned(), workspace::frozen()];
    run(&projects, vec![earliest, Target::DEFAULT, oldest])
}

pub fn in_full(corpus: PathBuf) -> Result<()> {
    let mut targets = Vec::new();
    for release in shapes::releases()? {
        for kubernetes in [Kubernetes::Earliest, Kubernetes::Latest] {
            targets.push(Target::new(&release, kubernetes)?);
        }
    }
    run(&[corpus], targets)
}

fn run(dirs: &[PathBuf], targets: Vec<Target>) -> Result<()> {
    let projects = project::find(dirs)?;
    // Lints and docs are the same for every version.
    let skip = [Skip::Clippy, Skip::Doc, Skip::Doctests];
    for target in targets {
        let title = target.to_string();
        println!("\n{title}");
        corpus::check_all(&projects, target, &skip).context(title)?;
    }
    Ok(())
}

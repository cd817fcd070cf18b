//! Builds the output, with every face, for both ends of its range of Kubernetes versions.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::frozen;
use crate::corpus::{self, Skip};
use crate::scratch::Kubernetes;
use crate::{project, workspace};

/// The shipped CRDs reuse most of Kubernetes' types, and the frozen ones use every feature.
pub fn own_projects() -> [PathBuf; 2] {
    [workspace::root().to_owned(), frozen::folder()]
}

pub fn run(dirs: &[PathBuf]) -> Result<()> {
    let projects = project::find(dirs)?;
    // Lints and docs are the same for every version.
    let skip = [Skip::Clippy, Skip::Doc, Skip::Doctests];
    for kubernetes in [Kubernetes::Earliest, Kubernetes::Latest] {
        let title = format!("the {} Kubernetes", kubernetes.feature());
        println!("\n{title}");
        corpus::check_all(&projects, kubernetes, &skip).context(title)?;
    }
    Ok(())
}

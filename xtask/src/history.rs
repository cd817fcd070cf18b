//! Finds successive releases of projects' CRDs, as `PROJECT/N-TAG/crds`.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::project::{self, Project};

pub struct History {
    pub name: String,
    /// Oldest first.
    pub releases: Vec<Project>,
}

pub fn find(dir: &Path) -> Result<Vec<History>> {
    let mut histories = Vec::new();
    for entry in fs_err::read_dir(dir)? {
        let entry = entry?;
        if entry.path().is_dir() {
            let mut releases = project::find(&[entry.path()])?;
            releases.sort_by_key(|release| release.name.split('-').next()?.parse::<u32>().ok());
            let name = entry.file_name().to_string_lossy().into_owned();
            histories.push(History { name, releases });
        }
    }
    histories.sort_by(|a, b| a.name.cmp(&b.name));
    ensure!(
        histories.iter().any(|history| history.releases.len() > 1),
        "{}: no project has two releases",
        dir.display()
    );
    Ok(histories)
}

impl History {
    /// Each upgrade's name, and its old and its new release.
    pub fn upgrades(&self) -> impl Iterator<Item = (String, [&Project; 2])> {
        let pairs = self.releases.windows(2);
        pairs.map(|pair| {
            (
                format!("{} {}", self.name, pair[1].name),
                [&pair[0], &pair[1]],
            )
        })
    }
}

//! `cargo xtask inputs`: fetches the public CRDs that the checks read into `target/inputs/`.

mod checkout;
mod files;
mod list;
mod recording;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::skipped::Skipped;
use crate::{checklist, cluster, programs, workspace};

/// A corpus that lies here is used in place of a fetched one.
const CORPUS_BESIDE_THE_CHECKOUT: &str = "../shared/corpus";

#[derive(clap::Args)]
pub struct Options {
    /// What to fetch, unless it is there already [default: all]
    #[arg(value_name = "INPUT")]
    inputs: Vec<Input>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Input {
    /// The CRDs and examples of xtask/inputs/corpus.toml, with a real API server's verdicts
    Corpus,
    /// The CRDs of xtask/inputs/releases.toml
    Releases,
}

pub fn run(options: &Options) -> Result<()> {
    for input in checklist::chosen(&options.inputs) {
        let folder = match input {
            Input::Corpus => fetched_corpus()?,
            Input::Releases => releases()?,
        };
        println!("{}", folder.display());
    }
    Ok(())
}

/// A folder of projects. The first call fetches them.
pub fn corpus() -> Result<PathBuf> {
    let beside = workspace::root().join(CORPUS_BESIDE_THE_CHECKOUT);
    if beside.exists() {
        Ok(beside)
    } else {
        fetched_corpus()
    }
}

/// The corpus, unless it has to be fetched and this machine cannot reach it. `check` is then skipped.
pub fn corpus_if_reachable(check: &str) -> Result<Result<PathBuf, Skipped>> {
    let is_beside = workspace::root().join(CORPUS_BESIDE_THE_CHECKOUT).exists();
    let missing = list::corpus()?
        .into_iter()
        .find(|(name, _)| !is_beside && !folder("corpus").join(name).exists());
    match missing {
        Some((_, source)) if !checkout::is_reachable(&source.repository) => Ok(Err(Skipped::one(
            check,
            format!("{} cannot be reached", source.repository),
        ))),
        _ => corpus().map(Ok),
    }
}

/// A folder of `PROJECT/N-TAG/crds`. The first call fetches them.
pub fn releases() -> Result<PathBuf> {
    fetch_missing(&list::releases()?, folder("releases"), files::of_releases)
}

fn fetched_corpus() -> Result<PathBuf> {
    fetch_missing(&list::corpus()?, folder("corpus"), fetch_with_verdicts)
}

fn fetch_with_verdicts(source: &list::CorpusProject, folder: &Path) -> Result<()> {
    programs::require(cluster::PROGRAMS.iter().copied())?;
    files::of_corpus_project(source, folder)?;
    recording::record(folder)
}

fn folder(name: &str) -> PathBuf {
    workspace::root().join("target/inputs").join(name)
}

/// Each project appears whole or not at all, so a run that was cut off can be repeated.
fn fetch_missing<S>(
    sources: &BTreeMap<String, S>,
    root: PathBuf,
    fetch: impl Fn(&S, &Path) -> Result<()>,
) -> Result<PathBuf> {
    fs_err::create_dir_all(&root)?;
    for (name, source) in sources.iter().filter(|(name, _)| !root.join(name).exists()) {
        eprintln!("fetching {name}");
        let aside = tempfile::tempdir_in(root.parent().unwrap_or(&root))?;
        fetch(source, aside.path()).with_context(|| name.clone())?;
        fs_err::rename(aside.keep(), root.join(name))?;
    }
    Ok(root)
}

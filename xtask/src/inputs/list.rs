//! The lists in `xtask/inputs/`, which say where the public inputs come from.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CorpusProject {
    pub repository: String,
    pub licence: String,
    pub commit: String,
    pub crds: Vec<String>,
    pub examples: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReleasedProject {
    pub repository: String,
    pub licence: String,
    pub crds: Vec<String>,
    pub releases: Vec<Release>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Release {
    pub tag: String,
    pub commit: String,
}

pub fn corpus() -> Result<BTreeMap<String, CorpusProject>> {
    Ok(toml::from_str(include_str!("../../inputs/corpus.toml"))?)
}

pub fn releases() -> Result<BTreeMap<String, ReleasedProject>> {
    Ok(toml::from_str(include_str!("../../inputs/releases.toml"))?)
}

#[test]
fn every_source_is_pinned_to_a_whole_commit() {
    let of_corpus = corpus()
        .unwrap()
        .into_values()
        .map(|project| project.commit);
    let of_releases = releases()
        .unwrap()
        .into_values()
        .flat_map(|project| project.releases);
    let commits = Vec::from_iter(of_corpus.chain(of_releases.map(|release| release.commit)));
    let is_whole =
        |commit: &String| commit.len() == 40 && commit.bytes().all(|byte| byte.is_ascii_hexdigit());
    assert!(
        !commits.is_empty() && commits.iter().all(is_whole),
        "{commits:?}"
    );
}

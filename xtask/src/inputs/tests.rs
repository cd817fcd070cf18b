use std::process::Command;

use tempfile::TempDir;

use super::list::{CorpusProject, Release, ReleasedProject};
use super::*;
use crate::workspace::{output, write_if_changed};
use crate::{history, project};

const CRD: &str = include_str!("../../../tests/fixtures/small/kettle.yaml");

struct Repository(TempDir);

impl Repository {
    fn new() -> Self {
        let repository = Self(tempfile::tempdir().unwrap());
        repository.git(&["init", "--quiet"]);
        repository
    }

    fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgSign=false",
        ]);
        output(git.args(arguments).current_dir(&self.0))
            .unwrap()
            .trim()
            .to_owned()
    }

    fn commit(&self, files: &[(&str, &str)]) -> String {
        for (path, text) in files {
            write_if_changed(&self.0.path().join(path), text).unwrap();
        }
        self.git(&["add", "."]);
        self.git(&["commit", "--quiet", "--message=files"]);
        self.git(&["rev-parse", "HEAD"])
    }

    fn url(&self) -> String {
        format!("file://{}", self.0.path().display())
    }
}

fn kettle(litres: f64) -> String {
    format!(
        "{{apiVersion: home.example.com/v1, kind: Kettle, metadata: {{name: a}}, spec: {{litres: {litres}}}}}"
    )
}

/// The pinned commit is not the repository's latest.
fn kettles(repository: &Repository) -> BTreeMap<String, CorpusProject> {
    let commit = repository.commit(&[
        ("config/kettle.yaml", CRD),
        ("config/left-out.yaml", CRD),
        ("config/kustomization.yaml", "resources: [kettle.yaml]"),
        ("docs/small/tea.yaml", &kettle(1.5)),
        ("docs/bath.yaml", &kettle(200.0)),
        ("docs/pod.yaml", "{apiVersion: v1, kind: Pod}"),
        ("docs/template.yaml", "{{- if }}"),
        ("elsewhere/tea.yaml", &kettle(1.0)),
    ]);
    repository.commit(&[("config/kettle.yaml", "later")]);
    let source = CorpusProject {
        repository: repository.url(),
        licence: "MIT".to_owned(),
        commit,
        crds: vec![
            "config/*.yaml".to_owned(),
            "!config/left-out.yaml".to_owned(),
        ],
        examples: vec!["docs/".to_owned()],
    };
    [("kettles".to_owned(), source)].into()
}

fn yaml_files(folder: &Path) -> Vec<String> {
    let files = project::document_files(folder).unwrap();
    let name = |file: &PathBuf| {
        file.strip_prefix(folder)
            .unwrap()
            .display()
            .to_string()
            .replace('\\', "/")
    };
    files.iter().map(name).collect()
}

#[test]
#[ignore = "needs git: cargo xtask e2e sources"]
fn only_the_pinned_crds_and_their_examples_are_taken_once() {
    let (repository, scratch) = (Repository::new(), tempfile::tempdir().unwrap());
    let (sources, root) = (kettles(&repository), scratch.path().join("corpus"));
    fetch_missing(&sources, root.clone(), files::of_corpus_project).unwrap();
    assert_eq!(
        yaml_files(&root.join("kettles")),
        [
            "crds/kettle.yaml",
            "examples/docs--bath.yaml",
            "examples/docs--small--tea.yaml"
        ]
    );
    assert!(workspace::holds(
        &root.join("kettles/crds/kettle.yaml"),
        CRD
    ));

    let url = repository.url();
    assert!(checkout::is_reachable(&url));
    drop(repository);
    assert!(!checkout::is_reachable(&url));
    fetch_missing(&sources, root, files::of_corpus_project).unwrap();
}

#[test]
#[ignore = "needs git: cargo xtask e2e sources"]
fn releases_are_numbered_and_a_failure_leaves_no_half_of_them() {
    let (repository, scratch) = (Repository::new(), tempfile::tempdir().unwrap());
    let commits = [CRD, &CRD.replace("litres", "pints")]
        .map(|crd| repository.commit(&[("crds/a.yaml", crd)]));
    let fetch = |second: &str| {
        let release = |tag: &str, commit: &str| Release {
            tag: tag.to_owned(),
            commit: commit.to_owned(),
        };
        let source = ReleasedProject {
            repository: repository.url(),
            licence: "MIT".to_owned(),
            crds: vec!["crds/*.yaml".to_owned()],
            releases: vec![release("v9", &commits[0]), release("v10", second)],
        };
        fetch_missing(
            &[("kettles".to_owned(), source)].into(),
            scratch.path().join("all"),
            files::of_releases,
        )
    };
    assert!(fetch(&"0".repeat(40)).is_err());
    assert_eq!(yaml_files(scratch.path()), [""; 0]);

    let histories = history::find(&fetch(&commits[1]).unwrap()).unwrap();
    let (name, [old, new]) = histories[0].upgrades().next().unwrap();
    assert_eq!(name, "kettles 2-v10");
    let has_pints =
        |release: &project::Project| format!("{:?}", release.schemas().unwrap()).contains("pints");
    assert_eq!([old, new].map(has_pints), [false, true]);
}

#[test]
#[ignore = "needs an API server: cargo xtask e2e sources"]
fn the_servers_verdicts_are_recorded() {
    let (repository, scratch) = (Repository::new(), tempfile::tempdir().unwrap());
    let root = fetch_missing(
        &kettles(&repository),
        scratch.path().join("corpus"),
        fetch_with_verdicts,
    );
    let verdicts = project::find(&[root.unwrap()]).unwrap()[0]
        .verdicts()
        .unwrap();
    let (edited, examples): (Vec<_>, Vec<_>) =
        verdicts.iter().partition(|verdict| verdict.is_edited);
    let answers = examples
        .iter()
        .map(|verdict| (verdict.accepted, verdict.stored.is_some()));
    assert_eq!(Vec::from_iter(answers), [(false, false), (true, true)]);
    let accepted = edited.iter().filter(|verdict| verdict.accepted).count();
    assert!(
        0 < accepted && accepted < edited.len(),
        "{accepted} of {}",
        edited.len()
    );
}

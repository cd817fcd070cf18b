//! `--git`, with the real program.

use insta::assert_snapshot;

use super::server::Server;
use super::web::SECRET;
use super::{PASSWORD, generates_the_second_release, release, tool, update};
use crate::folder::{Folder, crd};

/// It has the tags `v1` and `api/v2`, of which the second is also the branch `main`.
fn origin() -> Folder {
    origin_with("sha1")
}

fn origin_with(hash: &str) -> Folder {
    let origin = Folder::new();
    tool(
        &origin,
        &format!("git init --initial-branch=main --object-format={hash}"),
    );
    origin
        .put("config/crd/chart.yaml", "{{ if .Values.a }}")
        .put(
            "config/crd/widgets-preview.yaml",
            crd("Widget", "hue: {type: string}"),
        )
        .put("config/secret.yaml", SECRET);
    #[cfg(unix)]
    std::os::unix::fs::symlink(origin.path("outside"), origin.path("config/crd/link.yaml"))
        .unwrap();
    origin.put("outside", crd("Outside", ""));
    for (tag, maximum) in [("v1", 5), ("api/v2", 3)] {
        origin.put("config/crd/widgets.yaml", release(maximum));
        let git = |command: &str| {
            tool(
                &origin,
                &format!("git -c user.name=a -c user.email=a@example.com {command}"),
            )
        };
        git("add .");
        git("commit --message=release");
        git(&format!("tag --message=release {tag}"));
    }
    origin
}

fn add(url: impl std::fmt::Display, version: &str) -> String {
    format!(
        "add widgets --git {url} --path config/crd --exclude *-preview.yaml --version {version}"
    )
}

#[test]
#[ignore = "needs git"]
fn a_version_is_a_tag_a_branch_or_a_commit() {
    let origin = origin();
    let commit = tool(&origin, "git rev-parse HEAD");
    let projects = ["api/v2", "main", &commit, &commit[..8]].map(|version| {
        let project = Folder::new();
        project.succeed(&add(origin.path("").display(), "v1"));
        update(&project, &format!("update widgets --to {version}"));
        assert!(
            project
                .read("crd2rs.lock")
                .contains(&format!("commit = \"{commit}\""))
        );
        project
    });
    drop(origin);
    projects.iter().for_each(generates_the_second_release);
}

#[test]
#[ignore = "needs git"]
fn a_failure_changes_nothing() {
    let (origin, project) = (origin(), Folder::new());
    let url = origin.path("").display().to_string();
    let failure = |flags| {
        project
            .refuse(1, &format!("add widgets --git {url} {flags}"))
            .replace(&url, "ORIGIN")
    };
    let flags = [
        "--path config --version v9",
        "--path config --version abcdef12",
        "--path config/*.yaml --version v1",
        "--path config/crd/widgets.yaml ../* --version v1",
        "--path config/crd/*.yaml --version v1",
    ];
    assert_snapshot!(flags.map(failure).join("\n"), @r#"
    error: ORIGIN: has no tag, branch or commit "v9"; `git ls-remote` lists its tags and branches
    error: ORIGIN: has no tag, branch or commit "abcdef12"; `git ls-remote` lists its tags and branches
    error: ORIGIN: v1 has no CustomResourceDefinition at ["config/*.yaml"]; give the path of the CRDs' folder
    error: ORIGIN: v1 has no YAML or JSON file at "../*"; give a path from the repository's root
    error: config/crd/widgets-preview.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.size: Widget v1 has a different schema at config/crd/widgets.yaml:19; keep only one, or leave files out with `--exclude`
    "#);
    assert!(
        project
            .refuse(1, &add("nowhere", "v1"))
            .starts_with("error: nowhere: `git` says: fatal:")
    );
}

#[test]
#[ignore = "needs git"]
fn a_password_reaches_the_server_and_nothing_else() {
    let (origin, project) = (origin(), Folder::new());
    tool(&origin, "git update-server-info");
    let server = Server::start(move |request| {
        if request.authorization.is_empty() {
            return request.answer("401 Unauthorized\r\nWWW-Authenticate: Basic", "");
        }
        let file = std::fs::read(origin.path(&request.path[1..]));
        request.ok_or_missing(file.ok())
    });
    let url = |path| format!("http://me:{PASSWORD}@{}/{path}", server.address);
    let add = |path| format!("NO_PROXY=127.0.0.1 {}", add(url(path), "v1"));
    let said = [
        project.fail(1, &add("none")),
        project.succeed(&add(".git")).err,
    ];
    assert!(!String::from_iter(project.tree("").into_values().chain(said)).contains(PASSWORD));
}

#[test]
#[ignore = "needs git"]
fn a_repository_may_have_either_hash() {
    for (own, default) in [("sha256", "sha1"), ("sha1", "sha256")] {
        let (origin, project) = (origin_with(own), Folder::new());
        project.succeed(&format!(
            "GIT_DEFAULT_HASH={default} {}",
            add(origin.path("").display(), "api/v2")
        ));
        generates_the_second_release(&project);
    }
}

#[test]
#[ignore = "needs git"]
fn a_restore_takes_the_locked_commit_of_a_tag_that_has_moved() {
    let (origin, project) = (origin(), Folder::new());
    project.succeed(&add(origin.path("").display(), "v1"));
    let before = project.tree("");
    tool(&origin, "git tag --force v1 main");
    std::fs::remove_dir_all(project.path("crds")).unwrap();
    project.succeed("update widgets --to v1");
    assert_eq!(project.tree(""), before);
}

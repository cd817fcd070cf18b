//! The old side from git.

use insta::assert_snapshot;

use super::flux::kustomization;
use super::{OVERLAY, errors_with, put, report, repository};
use crate::folder::Folder;
use crate::sources::tool;

fn git(folder: &Folder, commands: &[&str]) {
    for command in commands {
        tool(
            folder,
            &format!("git -c user.name=a -c user.email=a@example.com {command}"),
        );
    }
}

fn committed(files: &str) -> Folder {
    let folder = repository(files);
    git(
        &folder,
        &[
            "init --initial-branch=main",
            "add .",
            "commit --message=first",
        ],
    );
    folder
}

fn claim(class: &str) -> String {
    let spec = format!(
        "accessModes: [ReadWriteOnce], storageClassName: {class}, resources: {{requests: {{storage: 1Gi}}}}"
    );
    format!(
        "{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: data, namespace: shop}}, spec: {{{spec}}}}}"
    )
}

#[test]
#[ignore = "needs git and kustomize"]
fn the_old_side_is_where_the_branch_left() {
    let folder = committed(&format!(
        "{OVERLAY}\n# loose.yaml\n{}\n# .gitattributes\n* export-ignore",
        claim("one")
    ));
    git(&folder, &["branch work"]);
    put(&folder, &format!("# loose.yaml\n{}", claim("later")));
    git(&folder, &["commit --all --message=later", "switch work"]);
    assert_eq!(
        report(&folder, "--base main"),
        "3 valid, 0 invalid, 0 skipped\n"
    );
    let mistakes = [
        ["live/kustomization.yaml", "app: web", "app: site"],
        ["loose.yaml", "one", "two"],
    ];
    assert_snapshot!(mistakes.map(|mistake| errors_with(&folder, "--base main", mistake)).concat(), @r"
    error: ./live/kustomization.yaml:6: spec.selector: cannot change once the object exists (Deployment live-web, rendered by the kustomization ./live)
    error: ./loose.yaml:1: spec.storageClassName: cannot change once the object exists (PersistentVolumeClaim data)
    ");
    assert_eq!(
        folder
            .put("loose.yaml", claim("two"))
            .run("validate --kubernetes 1.34 --base main loose.yaml")
            .status,
        1
    );
}

#[test]
#[ignore = "needs git and kustomize"]
fn two_clusters_are_never_mixed() {
    let cluster = |name| {
        format!(
            "# clusters/{name}.yaml\n{}",
            kustomization(
                "apps",
                "./app",
                &format!("\n  postBuild: {{substitute: {{CLASS: {name}}}}}")
            )
        )
    };
    let folder = committed(&format!(
        "{}\n# app/claim.yaml\n{}",
        cluster("test"),
        claim("'${CLASS}'")
    ));
    put(&folder, &cluster("live"));
    let flags = "--base main --skip Kustomization";
    assert_snapshot!(report(&folder, flags), @r"
    2 valid, 0 invalid, 2 skipped
    note: 1 of 2 objects were checked as updates, which needs an old one with the same kind, namespace and name
    ");
    assert_snapshot!(errors_with(&folder, flags, ["clusters/test.yaml", "CLASS: test}}", "CLASS: fast}}"]), @r"error: ./clusters/test.yaml:7: spec.storageClassName: cannot change once the object exists; this is the variable CLASS, used at ./app/claim.yaml:1 (PersistentVolumeClaim data, applied by Kustomization flux-system/apps)");
    assert_eq!(
        errors_with(
            &folder,
            flags,
            [
                "clusters/test.yaml",
                "CLASS: test}}",
                "CLASS: fast}}\n  force: true"
            ]
        ),
        ""
    );
}

#[test]
#[ignore = "needs git"]
fn a_shallow_clone_is_told_the_cure() {
    let (origin, clone) = (committed(OVERLAY), Folder::new());
    git(
        &origin,
        &[
            "switch --create work",
            "commit --allow-empty --message=work",
        ],
    );
    git(
        &clone,
        &[&format!(
            "clone --depth=1 --no-single-branch file://{} .",
            origin.path("").display()
        )],
    );
    let refusal = |folder: &Folder, revision| {
        folder.refuse(1, &format!("validate --kubernetes 1.34 --base={revision}"))
    };
    assert_snapshot!([refusal(&clone, "origin/main"), refusal(&origin, "mian"), refusal(&origin, "--output=x")].join("\n"), @r"
    error: --base origin/main: it has no commit in common with HEAD, and this clone is shallow; run `git fetch --unshallow`, and fetch that branch, or give actions/checkout `fetch-depth: 0`
    error: --base mian: git does not have this revision
    error: --base --output=x: git does not have this revision
    ");
}

#[cfg(unix)]
#[test]
#[ignore = "needs git and kustomize"]
fn a_build_whose_files_did_not_change_runs_once() {
    use std::os::unix::fs::PermissionsExt;

    let folder = committed(&format!(
        "{OVERLAY}\n# other/kustomization.yaml\nresources: [a.yaml]\n# other/a.yaml\n{}",
        claim("one")
    ));
    let (programs, path) = (Folder::new(), std::env::var("PATH").unwrap());
    programs.put(
        "kustomize",
        format!("#!/bin/sh\necho >> \"$0.runs\"\nPATH='{path}' exec kustomize \"$@\""),
    );
    std::fs::set_permissions(programs.path("kustomize"), PermissionsExt::from_mode(0o755)).unwrap();
    let runs = || {
        programs.put("kustomize.runs", "");
        folder.succeed(&format!(
            "PATH={}:{path} validate --kubernetes 1.34 --render --base main",
            programs.path("").display()
        ));
        programs.read("kustomize.runs").len()
    };
    assert_eq!(runs(), 2);
    folder.put(
        "base/web.yaml",
        folder.read("base/web.yaml").replace("80", "81"),
    );
    assert_eq!(runs(), 3);
}

//! What is the same for every origin: names, the settings, and the copy's checksums.

use insta::assert_snapshot;

use super::release;
use super::web::{add, server};
use crate::folder::{Folder, crd};

const COPY: &str = "crds/widgets/widgets.example.com.yaml";

#[test]
fn the_settings_keep_every_other_byte() {
    let (server, project) = (server(), Folder::new());
    let before =
        "# Ours.\r\ninputs = [ 'crds' ]  # all\r\n\r\n[[type]]\r\nderive = ['Hash'] # last";
    project
        .put("api/crd2rs.toml", before)
        .put("api/crds/own.yaml", crd("Own", ""));
    project.succeed(&format!("{} --config api/crd2rs.toml", add(&server, "v1")));
    let added = project
        .read("api/crd2rs.toml")
        .replace("\"v1\"", "'v1' # pinned");
    assert!(added.starts_with(before) && !added.replace("\r\n", "").contains('\n'));
    project
        .put("api/crd2rs.toml", &added)
        .succeed("update widgets --to v2 --config api/crd2rs.toml");
    assert_eq!(
        project.read("api/crd2rs.toml"),
        added.replace("'v1'", "\"v2\"")
    );
    let source = project.succeed("gen --config api/crd2rs.toml").out;
    assert!(source.contains("pub struct Own") && source.contains("pub struct Widget"));
}

#[test]
fn gen_notices_an_edited_copy() {
    let (server, project) = (server(), Folder::new());
    project.succeed(&add(&server, "v1"));
    let clean = project.succeed("gen").out;
    project.put(
        COPY,
        format!("\u{feff}{}", project.read(COPY).replace('\n', "\r\n")),
    );
    assert_eq!(
        project
            .put("crds/widgets/README.md", "Ours.")
            .succeed("gen --locked")
            .out,
        clean
    );

    project
        .put(COPY, release(4))
        .put("crds/widgets/more.yaml", crd("More", ""));
    assert_snapshot!(project.refuse(1, "gen"), @r"
    error: crds/widgets/more.yaml: was added since the source widgets was copied; move it to another folder, or keep the change by removing the source's entry from the lock
    error: crds/widgets/widgets.example.com.yaml: was edited since the source widgets was copied; restore the copy with `crd2rs update widgets`, or keep the change by removing the source's entry from the lock
    ");
    assert_eq!(project.refuse(1, "validate crds"), project.refuse(1, "gen"));
    assert_snapshot!(project.refuse(1, "update widgets --to v1"), @r"error: crds/widgets/more.yaml: is no file of the source widgets, and a new copy would delete it; move it to another folder");
    std::fs::remove_file(project.path("crds/widgets/more.yaml")).unwrap();
    assert_snapshot!(project.succeed("update widgets --to v1").err, @r"
    fetching widgets v1
    warning: crds/widgets/widgets.example.com.yaml: was edited by hand, and the new copy undoes that
    updated widgets from v1 to v1, with 1 kind; for Rust types, run `crd2rs gen`
    ");
    assert_eq!(project.succeed("gen").out, clean);
    assert_eq!(project.read("crds/widgets/README.md"), "Ours.");

    // Without its entry in the lock, the copy is taken as it is.
    std::fs::remove_file(project.put(COPY, release(4)).path("crd2rs.lock")).unwrap();
    project.succeed("gen");
    project.put(COPY, release(5)).refuse(1, "gen");
}

#[test]
fn gen_never_fetches_and_says_what_would() {
    let (server, project) = (server(), Folder::new());
    project.succeed(&add(&server, "v1"));
    project.put(
        "crd2rs.toml",
        project.read("crd2rs.toml").replace("\"v1\"", "\"v2\""),
    );
    assert_snapshot!(project.refuse(1, "gen"), @r"error: crd2rs.toml:3: the source widgets has the version v2, but its copy is of v1; run `crd2rs update widgets`");
    std::fs::remove_dir_all(project.path("crds")).unwrap();
    assert_snapshot!(project.refuse(1, "gen"), @r"error: crd2rs.toml:3: the source widgets has no copy in crds/widgets; run `crd2rs update widgets`");
    project.succeed("update widgets --to v2");
    project.succeed("gen");
}

#[test]
fn no_name_or_version_becomes_a_path_or_an_option() {
    let project = Folder::new();
    for name in ["../a", "a/b", "/a", "..", ".a", "-a", "a\\b", "a."] {
        let said = project.refuse(
            2,
            &format!("add --url=http://127.0.0.1:1 --version=1 -- {name}"),
        );
        assert!(said.contains("a source's name must be"), "{name}");
        project.put(
            "crd2rs.toml",
            format!("[[source]]\nname = '{name}'\nurl = 'u'\nversion = '1'"),
        );
        assert!(
            project
                .refuse(1, "gen")
                .starts_with("error: crd2rs.toml:1: a source's name")
        );
    }
    project.put(
        "crd2rs.toml",
        "[[source]]\nname = 'a'\ngit = 'r'\npaths = ['p']\nversion = '1'",
    );
    for version in [
        "--upload-pack=x",
        "-1",
        "../a",
        "a/../b",
        "a:b",
        "+a",
        "*",
        "a\nb",
        "",
    ] {
        assert!(
            project
                .refuse(2, &format!("update a --to={version}"))
                .contains("a source's version must be")
        );
    }
    for origin in [
        "--git=--upload-pack=x --path=p",
        "--helm=--post-renderer=x",
        "--helm=c --repo=-x",
    ] {
        assert!(
            project
                .refuse(2, &format!("add b --version=1 {origin}"))
                .contains("start with `-`")
        );
    }
}

#[test]
fn nothing_of_the_user_s_is_replaced() {
    let (server, project) = (server(), Folder::new());
    project.put("crds/widgets/ours.yaml", "a: 1");
    assert_snapshot!(project.refuse(1, &add(&server, "v1")), @r"error: crds/widgets: has files already; remove them, or give the source another name");
    let project = Folder::new();
    project.succeed(&add(&server, "v1"));
    assert_snapshot!(project.refuse(1, &add(&server, "v2")), @r"error: crd2rs.toml:3: there is a source widgets already; `crd2rs update widgets` copies it again, and `--to` changes its version");
    assert_snapshot!(project.refuse(1, "update gadgets --to v2"), @r"error: crd2rs.toml: has no source of that name; it has widgets");
    project
        .put("crd2rs.lock", "<<<<<<<")
        .refuse(1, "update widgets --to v2");
}

#[cfg(unix)]
#[test]
fn no_link_leads_a_copy_out_of_its_folder() {
    let (server, project) = (server(), Folder::new());
    project.succeed(&add(&server, "v1"));
    let link =
        |path| std::os::unix::fs::symlink(project.path("other"), project.path(path)).unwrap();
    project.put("other/ours.yaml", "a: 1");
    link("crds/widgets/inside");
    assert!(
        project
            .refuse(1, "update widgets --to v2")
            .contains("ours.yaml: is no file of the source")
    );
    std::fs::remove_dir_all(project.path("crds/widgets")).unwrap();
    link("crds/widgets");
    assert!(
        project
            .refuse(1, "update widgets --to v2")
            .contains("widgets: is a link")
    );
}

#[test]
fn a_missing_program_is_named() {
    let failure =
        |origin| Folder::new().refuse(1, &format!("PATH=none add a --version 1 {origin}"));
    assert_snapshot!(["--git origin --path crds", "--helm chart"].map(failure).join("\n"), @r"
    error: origin: this needs `git`, which is not on PATH; install it
    error: chart: this needs `helm`, which is not on PATH; install it
    ");
}

#[test]
fn update_reports_rust_changes_only_for_what_is_generated() {
    let server = server();
    for (filter, has_types) in [
        ("kinds = ['Widget']", true),
        ("kinds = ['Other']", false),
        ("versions = ['v2']", false),
    ] {
        let project = Folder::new();
        project
            .put("crd2rs.toml", format!("out = 'out'\n{filter}"))
            .succeed(&add(&server, "v1"));
        project.put(COPY, crd("Widget", "hue: {type: string}"));
        let report = project.succeed("update widgets --to v1").out;
        assert!(report.contains(" field-removed"), "{report}");
        assert_eq!(report.contains("rust-field-removed"), has_types, "{report}");
    }
}

#[test]
fn an_update_records_the_attribute_that_would_move() {
    let server = super::server::Server::start(|request| {
        let rival = if request.path == "/v3" {
            ", proxyURL: {type: string}"
        } else {
            ""
        };
        request.answer(
            "200 OK",
            crd("Widget", &format!("proxyUrl: {{type: string}}{rival}")),
        )
    });
    let project = Folder::new();
    project.succeed(&add(&server, "v1"));
    project.succeed("update widgets --to v2");
    assert!(!project.read("crd2rs.lock").contains("terraform"));
    project.succeed("update widgets --to v3");
    assert!(
        project
            .read("crd2rs.lock")
            .contains("proxyUrl = \"proxy_url\"\n")
    );
}

#[cfg(unix)]
#[test]
fn the_settings_keep_their_mode() {
    use std::os::unix::fs::PermissionsExt;

    let (server, project) = (server(), Folder::new());
    project.succeed(&add(&server, "v1"));
    let file = project.path("crd2rs.toml");
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    project.succeed("update widgets --to v2");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_restore_never_takes_other_files_than_the_locked_ones() {
    let maximum = std::sync::atomic::AtomicU32::new(5);
    let server = super::server::Server::start(move |request| {
        request.answer(
            "200 OK",
            release(maximum.fetch_sub(1, std::sync::atomic::Ordering::SeqCst)),
        )
    });
    let project = Folder::new();
    project.succeed(&add(&server, "v1"));
    std::fs::remove_file(project.path(COPY)).unwrap();
    assert_snapshot!(project.refuse(1, "update widgets --to v1"), @r"error: crd2rs.lock: v1 of widgets no longer has the files that the lock records; restore the copy from version control, or take the new files by removing the source's entry from the lock");
}

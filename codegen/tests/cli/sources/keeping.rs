//! Several sources in one project: filters, conflicts, a bare `update`, and `remove`.

use insta::assert_snapshot;

use super::release;
use super::server::Server;
use crate::folder::{Folder, crd};

/// `/bundle` has a Widget of its own. Each `/vN` has a Widget with one field.
fn server() -> Server {
    Server::start(|request| {
        let text = match &request.path[1..] {
            "bundle" => [
                release(5),
                crd("Anvil", ""),
                crd("Lamp", "").replace("example.com", "example.org"),
            ]
            .join("---\n"),
            "v9" => return request.answer("404 Not Found", ""),
            version => crd("Widget", &format!("{version}: {{type: string}}")),
        };
        request.answer("200 OK", text)
    })
}

fn add(server: &Server, name: &str, rest: &str) -> String {
    format!(
        "add {name} --url http://{}/{{version}} --version {rest}",
        server.address
    )
}

#[test]
fn a_conflict_is_refused_and_a_filter_mends_it() {
    let (server, project) = (server(), Folder::new());
    project.succeed(&add(&server, "widgets", "v1"));
    assert_snapshot!(project.refuse(1, &add(&server, "bundle", "bundle")), @r"error: crds/widgets/widgets.example.com.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.size: Widget v1 has a different schema at crds/bundle/widgets.example.com.yaml:19; keep only some of the new source with `--group` or `--kind`");
    assert!(
        project
            .refuse(2, &add(&server, "bundle", "bundle --exclude a"))
            .contains("`groups` or `kinds`")
    );
    assert!(
        project
            .refuse(1, &add(&server, "bundle", "bundle --kind Anvl"))
            .contains("has no kind \"Anvl\"")
    );
    project.succeed(&add(&server, "anvils", "bundle --kind Anvil"));
    project.succeed(&add(&server, "lamps", "bundle --group example.org"));
    project.succeed("update anvils");
    assert_eq!(
        Vec::from_iter(project.tree("crds").into_keys()),
        [
            "anvils/anvils.example.com.yaml",
            "lamps/lamps.example.org.yaml",
            "widgets/widgets.example.com.yaml"
        ]
    );
    project.put(
        "a.yaml",
        "{apiVersion: example.com/v1, kind: Anvil, metadata: {name: a}}",
    );
    assert_eq!(
        project.succeed("validate --kubernetes 1.34").out,
        "1 valid, 0 invalid, 0 skipped\n"
    );
}

#[test]
fn a_bare_update_follows_the_settings() {
    let (server, project) = (server(), Folder::new());
    project.succeed(&add(&server, "anvils", "bundle --kind Anvil"));
    project.succeed(&add(&server, "widgets", "v1"));
    let edit = |old, new| project.put("crd2rs.toml", project.read("crd2rs.toml").replace(old, new));
    edit("\"v1\"", "\"v9\"").refuse(1, "update");
    let run = edit("\"v9\"", "'v2'").succeed("update");
    assert_snapshot!(run.out + &run.err + &project.succeed("update").err, @r#"
    Breaking

      field-removed: `v1` is gone: strict clients are refused, and stored values are pruned
        example.com/v1 Widget spec.v1
        example: {"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"example"},"spec":{"v1":"a"}}

    Safe

      field-added: `v2` is new
        example.com/v1 Widget spec.v2

    1 breaking, 0 notices, 1 safe
    fetching widgets v2
    updated widgets from v1 to v2, with 1 kind; for Rust types, run `crd2rs gen`
    each copy has the version that the settings name
    "#);
    assert!(project.read("crd2rs.toml").contains("'v2'"));

    project.put("Cargo.toml", "");
    let has_rust = |command| project.run(command).out.contains("rust-field-removed");
    assert_eq!(
        ["update widgets --to v3", "update widgets --to v4 --no-rust"].map(has_rust),
        [true, false]
    );
    project.put("new.yaml", crd("Widget", ""));
    assert_eq!(
        [
            "diff crds/widgets new.yaml",
            "diff crds/widgets new.yaml --no-rust"
        ]
        .map(has_rust),
        [true, false]
    );
}

#[test]
fn remove_undoes_an_add_and_keeps_the_users_files() {
    let (server, project) = (server(), Folder::new());
    project
        .put("crd2rs.toml", "# Ours.\r\nout = 'out'\r\n")
        .succeed(&add(&server, "anvils", "bundle --kind Anvil"));
    let before = project.tree("");
    project.succeed(&add(&server, "widgets", "v1"));
    project.succeed("remove widgets");
    assert_eq!(project.tree(""), before);
    assert!(
        project
            .refuse(1, "remove widgets")
            .ends_with("it has anvils")
    );

    project.succeed(&add(&server, "widgets", "v1"));
    project
        .put("crds/anvils/ours.yaml", "a: 1")
        .succeed("remove anvils");
    assert_eq!(
        Vec::from_iter(project.tree("crds/anvils").into_keys()),
        ["ours.yaml"]
    );
    assert_snapshot!(server.anonymous(project.read("crd2rs.toml").replace('\r', "")), @r#"
    # Ours.
    out = 'out'

    [[source]]
    name = "widgets"
    url = "http://HOST/{version}"
    version = "v1"
    "#);
}

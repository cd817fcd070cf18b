//! Where a source's passwords and tokens go, and where they never do.

use std::sync::mpsc::{Receiver, channel};

use insta::assert_snapshot;

use super::server::Server;
use super::web::{add, server};
use super::{PASSWORD, release, update};
use crate::folder::Folder;

/// A server that takes anyone, and the `Authorization` header of each request.
fn listener() -> (Server, Receiver<String>) {
    let (sender, headers) = channel();
    let server = Server::start(move |request| {
        sender.send(request.authorization.clone()).unwrap();
        request.answer("200 OK", release(5))
    });
    (server, headers)
}

#[test]
fn a_password_is_used_but_neither_printed_nor_stored() {
    let (server, project) = (server(), Folder::new());
    let add = |version| {
        add(&server, version)
            .replace("//", &format!("//me:{PASSWORD}@"))
            .replace("/{", "/private/{")
    };
    let said = [
        project.fail(1, &add("v9")),
        project.fail(1, &add("broken")),
        project.fail(2, &add("v1").replace("me:", "me:a/")),
        project.succeed(&add("v1")).err,
    ];
    assert!(!String::from_iter(project.tree("").into_values().chain(said)).contains(PASSWORD));
    let variable = format!("CRD2RS_127_0_0_1_{}", server.address.port());
    assert!(
        project
            .refuse(1, "update widgets --to v1")
            .ends_with(&format!("put USER:PASSWORD in the variable {variable}"))
    );
    update(
        &project,
        &format!("{variable}=me:{PASSWORD} update widgets --to v2"),
    );
}

#[test]
fn a_token_in_the_query_gives_way_to_a_variable() {
    let (server, project) = (server(), Folder::new());
    let add = |version| {
        add(&server, version).replace(
            "{version}",
            &format!("{{version}}?private_token={PASSWORD}"),
        )
    };
    let said = [
        project.fail(1, &add("broken")),
        project.succeed(&add("v1")).err,
    ];
    assert!(!String::from_iter(project.tree("").into_values().chain(said)).contains(PASSWORD));
    let variable = format!("CRD2RS_127_0_0_1_{}_PRIVATE_TOKEN", server.address.port());
    assert!(
        project
            .refuse(1, "update widgets --to v2")
            .ends_with(&variable)
    );
    update(
        &project,
        &format!("{variable}={PASSWORD} update widgets --to v2"),
    );
}

#[test]
fn only_a_source_that_names_the_variable_gets_its_credentials() {
    let (server, headers) = listener();
    for (flag, expected) in [
        ("", ""),
        (
            " --credentials CRD2RS_CREDENTIALS",
            "Basic bWU6aHVudGVyMg==",
        ),
    ] {
        Folder::new().succeed(&format!(
            "CRD2RS_CREDENTIALS=me:{PASSWORD} {}{flag}",
            add(&server, "v1")
        ));
        assert_eq!(headers.recv().unwrap(), expected);
    }
    assert_snapshot!(Folder::new().refuse(2, &format!("{} --credentials HOME", add(&server, "v1"))), @r"error: `credentials` must be the name of a variable that starts with CRD2RS_");
}

#[test]
fn credentials_do_not_follow_a_redirect_to_another_origin() {
    let (other, headers) = listener();
    let moved = format!("302 Found\r\nLocation: http://{}/v1", other.address);
    let first = Server::start(move |request| match request.authorization.is_empty() {
        true => request.answer("401 Unauthorized", ""),
        false => request.answer(&moved, ""),
    });
    Folder::new().succeed(&format!(
        "CRD2RS_A=me:{PASSWORD} {} --credentials CRD2RS_A",
        add(&first, "v1")
    ));
    assert_eq!(headers.recv().unwrap(), "");
}

#[test]
fn no_secret_goes_in_the_clear() {
    // Were the guard to fail, the request would end at this proxy.
    let (proxy, headers) = listener();
    let refusal = |origin: &str| {
        let command = format!(
            "no_proxy=none http_proxy=http://{} add a --version 1 {origin}",
            proxy.address
        );
        Folder::new().refuse(1, &command)
    };
    let origins = [
        "--url http://me:secret@crds.invalid/a",
        "--url http://crds.invalid/a?token=secret",
        "--git http://me:secret@crds.invalid/a --path crds",
        "--helm a --repo http://me:secret@crds.invalid",
    ];
    assert_snapshot!(origins.map(refusal).join("\n"), @r"
    error: http://crds.invalid/a: would get a password or a token in the clear; use https://
    error: http://crds.invalid/a?token=***: would get a password or a token in the clear; use https://
    error: http://crds.invalid/a: would get a password or a token in the clear; use https://
    error: http://crds.invalid: would get a password or a token in the clear; use https://
    ");
    assert!(headers.try_recv().is_err());
}

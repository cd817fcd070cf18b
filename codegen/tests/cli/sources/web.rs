//! `--url`

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use insta::assert_snapshot;

use super::server::Server;
use super::{PASSWORD, generates_the_second_release, release, update};
use crate::folder::Folder;

pub const SECRET: &str = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n";

pub fn server() -> Server {
    let credentials = format!("Basic {}", BASE64_STANDARD.encode(format!("me:{PASSWORD}")));
    Server::start(move |mut request| {
        let path = request.path.clone();
        if path.starts_with("/private") && request.authorization != credentials {
            return request.answer("401 Unauthorized", "");
        }
        let body = match path.trim_start_matches("/private") {
            "/v1" => format!("{SECRET}---\n# Kept.\n{}---\n{SECRET}", release(5)),
            "/v2" => return request.answer("302 Found\r\nLocation: /moved", ""),
            "/moved" => release(3),
            "/html" => format!("\n<!DOCTYPE html><pre>{}</pre>", release(3)),
            "/no-crd" => SECRET.to_owned(),
            "/broken" => release(3).replace("integer", "int"),
            "/archive" => return request.answer("200 OK", b"\x1f\x8b\x08"),
            "/escaping" => release(3).replace("name: widgets.example.com", "name: ../../../x"),
            "/list" => format!(
                "kind: List\nitems:\n- {{kind: Secret}}\n- {}",
                release(3).replace('\n', "\n  ")
            ),
            "/cut-off" => {
                return write!(
                    request.stream,
                    "HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n{}",
                    release(3)
                );
            }
            "/endless" => {
                write!(request.stream, "HTTP/1.1 200 OK\r\n\r\n")?;
                loop {
                    request.stream.write_all(&[b'#'; 1 << 16])?;
                }
            }
            _ => return request.answer("404 Not Found", ""),
        };
        request.answer("200 OK", body)
    })
}

pub fn add(server: &Server, version: &str) -> String {
    format!(
        "add widgets --url http://{}/{{version}} --version {version}",
        server.address
    )
}

#[test]
fn a_url_is_added_and_updated() {
    let (server, project) = (server(), Folder::new());
    let said = project.succeed(&add(&server, "v1")).err;
    assert_eq!(
        project.read("crds/widgets/widgets.example.com.yaml"),
        format!("# Kept.\n{}", release(5))
    );
    assert_snapshot!(server.anonymous(said + &project.read("crd2rs.toml") + &project.read("crd2rs.lock")), @r#"
    fetching widgets v1
    added widgets v1 to crds/widgets, with 1 kind; for Rust types, run `crd2rs gen`
    # Other settings go here, above the sources. For example: out = "src/kinds"

    [[source]]
    name = "widgets"
    url = "http://HOST/{version}"
    version = "v1"
    # `crd2rs gen` keeps this file, so that no upgrade of a CRD moves a name. Commit it.
    # Deleting it gives the names of a first run.
    version = 1

    [sources.widgets]
    version = "v1"

    [sources.widgets.sha256]
    "widgets.example.com.yaml" = "2d9da443c09f1ddbadb1ab1677f990369655b98c5d4d1255b75f82972db83710"
    "#);
    update(&project, "update widgets --to v2");
    drop(server);
    generates_the_second_release(&project);
}

#[test]
fn only_the_definitions_are_copied_and_only_into_the_folder() {
    let server = server();
    for (version, file) in [("list", "widgets.example.com.json"), ("escaping", "x.yaml")] {
        let project = Folder::new();
        project.succeed(&add(&server, version));
        assert_eq!(
            Vec::from_iter(project.tree("crds/widgets").into_keys()),
            [file]
        );
        assert!(
            !project
                .read(&format!("crds/widgets/{file}"))
                .contains("Secret")
        );
        generates_the_second_release(&project);
    }
}

#[test]
fn a_bad_download_changes_nothing() {
    let (server, empty, project) = (server(), Folder::new(), Folder::new());
    project.succeed(&add(&server, "v1"));
    let failure = |version| {
        let error = empty.refuse(1, &add(&server, version));
        assert_eq!(
            project.refuse(1, &format!("update widgets --to {version}")),
            error
        );
        server.anonymous(error)
    };
    let versions = [
        "v9", "html", "archive", "cut-off", "endless", "no-crd", "broken",
    ];
    assert_snapshot!(versions.map(failure).join("\n"), @r#"
    error: http://HOST/v9: the server answers 404 Not Found; check the URL and the version
    error: http://HOST/html: is an HTML page, not YAML or JSON; give the URL of the raw file
    error: http://HOST/archive: is an archive; give the URL of a YAML or JSON file, or use `--git` or `--helm`
    error: http://HOST/cut-off: the download was cut off (Peer disconnected); try again
    error: http://HOST/endless: the download is over the limit of 256 MiB; give the URL of a file with only the CRDs
    error: http://HOST/no-crd: holds no CustomResourceDefinition; give the URL of a raw YAML or JSON file that does
    error: http://HOST/broken:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.size.type: unknown type "int": it must be one of array, boolean, integer, number, object, string
    "#);
    drop(server);
    assert!(
        project
            .refuse(1, "update widgets --to v2")
            .contains("cannot be fetched")
    );
}

#[test]
fn a_busy_server_is_asked_again() {
    let busy = std::sync::Mutex::new(vec!["429 Too Many Requests", "503 Service Unavailable"]);
    let server = Server::start(move |request| match busy.lock().unwrap().pop() {
        Some(status) => request.answer(&format!("{status}\r\nRetry-After: 0"), ""),
        None if request.path == "/v1" => request.answer("200 OK", release(5)),
        None => request.answer("503 Service Unavailable\r\nRetry-After: 0", ""),
    });
    let project = Folder::new();
    project.succeed(&add(&server, "v1"));
    assert_snapshot!(server.anonymous(project.refuse(1, "update widgets --to v2")), @r"error: http://HOST/v2: the server keeps answering 503 Service Unavailable; try again later");
}

/// Elsewhere the system's certificates do not come from `SSL_CERT_FILE`.
#[cfg(target_os = "linux")]
#[test]
fn a_download_over_https_needs_a_trusted_certificate() {
    let [own, other] =
        [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap());
    let project = Folder::new();
    project
        .put("own.pem", own.cert.pem())
        .put("other.pem", other.cert.pem());
    let server = Server::with_tls(&own, |request| match &*request.path {
        "/v1" => request.answer("200 OK", release(5)),
        _ => request.answer("302 Found\r\nLocation: http://127.0.0.1:1/v1", ""),
    });
    let add = add(&server, "v1").replace("http:", "https:");
    assert!(
        project
            .refuse(1, &format!("SSL_CERT_FILE=other.pem {add}"))
            .contains("certificate")
    );
    project.succeed(&format!("SSL_CERT_FILE=own.pem {add}"));
    assert_snapshot!(server.anonymous(project.refuse(1, "SSL_CERT_FILE=own.pem update widgets --to v2")), @r"error: https://HOST/v2: the server redirects to a URL that is not https://, which is not followed");
}

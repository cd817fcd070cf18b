//! `--helm`, with the real program.

use serde_json::json;

use super::server::Server;
use super::web::SECRET;
use super::{PASSWORD, generates_the_second_release, release, tool, update};
use crate::folder::Folder;

/// The first release has its CRD in `crds/`, the second in a template, and the third behind a value.
const RELEASES: [&str; 3] = ["1.0.0", "2.0.0", "3.0.0"];

fn put_chart(folder: &Folder, version: &str) {
    let _ = std::fs::remove_dir_all(folder.path("widgets"));
    let template = release(3).replace("maximum: 3", "maximum: {{ add 1 2 }} ");
    let (file, text) = match version {
        "1.0.0" => ("crds", release(5)),
        "2.0.0" => ("templates", template),
        _ => (
            "templates",
            format!("{{{{ if .Values.crds }}}}\n{template}{{{{ end }}}}"),
        ),
    };
    folder
        .put(
            "widgets/Chart.yaml",
            format!("{{apiVersion: v2, name: widgets, version: {version}}}"),
        )
        .put(
            "widgets/templates/secret.yaml",
            format!("{SECRET}stringData: {{a: {{{{ randAlpha 9 }}}} }}"),
        )
        .put(&format!("widgets/{file}/crd.yaml"), text);
}

fn packages() -> Folder {
    let folder = Folder::new();
    for version in RELEASES {
        put_chart(&folder, version);
        tool(&folder, "helm package widgets");
    }
    tool(&folder, "helm repo index .");
    folder
}

fn repository() -> Server {
    let folder = packages();
    Server::start(move |request| {
        let file = std::fs::read(folder.path(&request.path[1..]));
        request.ok_or_missing(file.ok())
    })
}

/// Just enough of the OCI distribution API for a pull.
fn registry() -> Server {
    let digest = |bytes: &[u8]| {
        format!(
            "sha256:{}",
            String::from_iter(
                hmac_sha256::Hash::hash(bytes)
                    .iter()
                    .map(|byte| format!("{byte:02x}"))
            )
        )
    };
    let (folder, mut blobs) = (packages(), std::collections::HashMap::new());
    for version in RELEASES {
        let mut blob = |media_type: &str, bytes: Vec<u8>| {
            let entry = json!({"mediaType": format!("application/vnd.cncf.helm.{media_type}"), "digest": digest(&bytes), "size": bytes.len()});
            blobs.insert(digest(&bytes), bytes);
            entry
        };
        let config = json!({"apiVersion": "v2", "name": "widgets", "version": version}).to_string();
        let archive = std::fs::read(folder.path(&format!("widgets-{version}.tgz"))).unwrap();
        let manifest = json!({
            "schemaVersion": 2,
            "config": blob("config.v1+json", config.into()),
            "layers": [blob("chart.content.v1.tar+gzip", archive)],
        });
        let manifest = manifest.to_string().into_bytes();
        blobs.extend([
            (digest(&manifest), manifest.clone()),
            (version.to_owned(), manifest),
        ]);
    }
    Server::start(
        move |request| match blobs.get(request.path.rsplit('/').next().unwrap()) {
            Some(body) => {
                let head = "200 OK\r\nContent-Type: application/vnd.oci.image.manifest.v1+json";
                request.answer(
                    &format!("{head}\r\nDocker-Content-Digest: {}", digest(body)),
                    body,
                )
            }
            None => request.answer("404 Not Found", ""),
        },
    )
}

/// Keeps helm away from the user's own cache and repositories.
fn in_home(home: &Folder, command: &str) -> String {
    let variables = ["CACHE", "CONFIG", "DATA"]
        .map(|part| format!("HELM_{part}_HOME={}", home.path(part).display()));
    format!("{} {command}", variables.join(" "))
}

#[test]
#[ignore = "needs helm"]
fn a_chart_comes_from_a_repository_or_a_registry() {
    let (repository, registry, home) = (repository(), registry(), Folder::new());
    let origins = [
        format!("widgets --repo http://{}", repository.address),
        format!("oci://{}/charts/widgets", registry.address),
    ];
    let projects = origins.map(|origin| {
        let project = Folder::new();
        // A folder with the chart's name is not the chart.
        project.put("widgets/README.md", "");
        project.succeed(&in_home(
            &home,
            &format!("add widgets --helm {origin} --version 1.0.0"),
        ));
        update(&project, &in_home(&home, "update widgets --to 2.0.0"));
        assert!(!String::from_iter(project.tree("").into_values()).contains("stringData"));
        let missing = project.refuse(1, &in_home(&home, "update widgets --to 9.0.0"));
        assert!(
            missing.contains("`helm` says") && missing.contains("9.0.0"),
            "{missing}"
        );
        project
    });
    drop((repository, registry));
    projects.iter().for_each(generates_the_second_release);
}

#[test]
#[ignore = "needs helm"]
fn a_chart_comes_from_a_folder() {
    let project = Folder::new();
    put_chart(&project, "1.0.0");
    project.succeed("add widgets --helm ./widgets --version 1.0.0");
    let error = project.refuse(1, "update widgets --to 2.0.0");
    assert_eq!(
        error,
        "error: ./widgets: the chart has the version 1.0.0, not 2.0.0; ask for 1.0.0, or get the other chart"
    );
    put_chart(&project, "2.0.0");
    update(&project, "update widgets --to 2.0.0");
    std::fs::remove_dir_all(project.path("widgets")).unwrap();
    generates_the_second_release(&project);
}

#[test]
#[ignore = "needs helm"]
fn values_reach_the_chart_and_a_password_is_kept_secret() {
    let (repository, home, project) = (repository(), Folder::new(), Folder::new());
    let add = |flags| {
        let url = format!("http://me:{PASSWORD}@{}", repository.address);
        in_home(
            &home,
            &format!("add widgets --helm widgets --repo {url}{flags}"),
        )
    };
    let said = [
        project.refuse(1, &add(" --version 3.0.0")),
        project.fail(1, &add(" --version 9.0.0")),
        project.fail(1, &add("/none --version 3.0.0")),
        project
            .succeed(&add(" --version 3.0.0 --set crds=true"))
            .err,
    ];
    assert!(said[0].contains("renders no CustomResourceDefinition") && said[0].contains("--set"));
    assert!(!String::from_iter(project.tree("").into_values().chain(said)).contains(PASSWORD));
    generates_the_second_release(&project);
}

#[test]
#[ignore = "needs helm and tar"]
fn no_entry_of_an_archive_is_written() {
    let (origin, project) = (Folder::new(), Folder::new());
    put_chart(&origin, "1.0.0");
    let escaping = "s,widgets/crds/,widgets/../../,";
    tool(
        &origin,
        &format!(
            "tar --create --gzip --absolute-names --file=chart.tgz --transform={escaping} widgets"
        ),
    );
    let error = project.refuse(
        1,
        &format!(
            "add widgets --helm {} --version 1.0.0",
            origin.path("chart.tgz").display()
        ),
    );
    assert!(error.contains("parent directory"), "{error}");
}

#[test]
#[ignore = "needs helm"]
fn a_chart_of_another_version_is_never_locked() {
    let (repository, home, project) = (repository(), Folder::new(), Folder::new());
    let url = format!("http://{}", repository.address);
    let add = |origin| in_home(&home, &format!("add widgets --helm {origin}"));
    assert!(
        project
            .refuse(1, &add(format!("widgets --repo {url} --version 1.0")))
            .contains("has the version 1.0.0, not 1.0;")
    );
    project.succeed(&add(format!("{url}/widgets-1.0.0.tgz --version 1.0.0")));
    assert!(
        project
            .refuse(1, &in_home(&home, "update widgets --to 2.0.0"))
            .contains("has the version 1.0.0, not 2.0.0")
    );
}

#[test]
#[ignore = "needs helm"]
fn both_ways_to_a_private_repository_work() {
    let (packages, home, project) = (packages(), Folder::new(), Folder::new());
    let server = Server::start(move |request| match request.authorization.is_empty() {
        true => request.answer("401 Unauthorized", ""),
        false => {
            let file = std::fs::read(packages.path(&request.path[1..]));
            request.ok_or_missing(file.ok())
        }
    });
    let add = format!(
        "add widgets --helm widgets --repo http://{} --version 1.0.0 --credentials CRD2RS_A",
        server.address
    );
    let advice = project.refuse(1, &in_home(&home, &add));
    assert!(
        advice.contains("in the variable CRD2RS_A, or use `helm repo add`"),
        "{advice}"
    );
    project.succeed(&in_home(&home, &format!("CRD2RS_A=me:{PASSWORD} {add}")));
    let login = format!(
        "helm repo add mine http://{} --username me --password {PASSWORD}",
        server.address
    );
    tool(&home, &format!("env {}", in_home(&home, &login)));
    update(&project, &in_home(&home, "update widgets --to 2.0.0"));
}

#[test]
#[ignore = "needs helm"]
fn a_chart_gets_values_files_and_the_projects_kubernetes() {
    let project = Folder::new();
    put_chart(&project, "3.0.0");
    let template = project
        .read("widgets/templates/crd.yaml")
        .replace("add 1 2", "sub (int .Capabilities.KubeVersion.Minor) 32");
    project
        .put("widgets/templates/crd.yaml", template)
        .put("values.yaml", "crds: true")
        .put("api/crd2rs.toml", "validate.kubernetes = '1.35'");
    project.succeed("add widgets --helm ../widgets --version 3.0.0 --values values.yaml --config api/crd2rs.toml");
    assert!(
        project
            .read("api/crd2rs.toml")
            .contains("values = [\"../values.yaml\"]")
    );
    assert!(
        project
            .read("api/crds/widgets/widgets.example.com.yaml")
            .contains("maximum: 3 ")
    );
}

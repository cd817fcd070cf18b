//! What a run does to the disk.

use std::fs;
use std::time::SystemTime;

use crate::folder::{Folder, crd, widget};

const GENERATE: &str = "gen crds --crate things --out out";
const WIDGET: &str = "out/src/example_com/v1/widget.rs";

fn generated() -> Folder {
    let folder = Folder::new();
    folder
        .put("crds/widget.yaml", widget())
        .put("crds/more/gadget.yml", crd("Gadget", ""))
        .succeed(GENERATE);
    folder
}

#[test]
fn check_reports_changed_missing_and_orphaned_files() {
    let folder = generated();
    folder.succeed(&format!("{GENERATE} --check"));
    folder.put(WIDGET, folder.read(WIDGET) + "// edited\n");
    fs::remove_file(folder.path("out/src/lib.rs")).unwrap();
    fs::remove_file(folder.path("crds/more/gadget.yml")).unwrap();
    insta::assert_snapshot!(folder.fail(1, &format!("{GENERATE} --check")).replace('\\', "/"), @r"
    changed: out/src/example_com/_definitions/mod.rs
    changed: out/src/example_com/v1/mod.rs
    changed: out/src/example_com/v1/widget.rs
    missing: out/src/lib.rs
    orphaned: out/src/example_com/_definitions/gadget.rs
    orphaned: out/src/example_com/v1/gadget.rs
    error: the output is out of date; run the same command without `--check`
    ");

    folder.succeed(GENERATE);
    folder.succeed("gen crds --crate things --out fresh");
    assert_eq!(folder.tree("out"), folder.tree("fresh"));
}

#[test]
fn unchanged_files_are_not_touched() {
    let folder = generated();
    let files = || {
        folder
            .tree("out")
            .into_keys()
            .map(|name| (folder.path(&format!("out/{name}")), name))
    };
    for (path, _) in files() {
        fs::File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
    }
    let touched = || {
        let is_new = |path: &std::path::Path| {
            path.metadata().unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH
        };
        files()
            .filter(|(path, _)| is_new(path))
            .map(|(_, name)| name)
            .collect::<Vec<_>>()
    };
    folder.succeed(GENERATE);
    assert_eq!(touched(), [""; 0]);
    folder
        .put("crds/widget.yaml", crd("Widget", "colour: {type: string}"))
        .succeed(GENERATE);
    assert_eq!(
        touched(),
        [
            "src/example_com/_definitions/widget.rs",
            "src/example_com/v1/widget.rs"
        ]
    );
}

#[test]
fn the_users_files_stay() {
    let folder = generated();
    let copy = folder.read(WIDGET);
    folder
        .put("out/src/example_com/v1/copy.rs", &copy)
        .put("out/notes.md", "mine");
    folder
        .put("out/src/ext/graph.rs", "// mine")
        .succeed(GENERATE);
    assert_eq!(folder.read("out/src/example_com/v1/copy.rs"), copy);
    assert_eq!(
        [
            folder.read("out/notes.md"),
            folder.read("out/src/ext/graph.rs")
        ],
        ["mine", "// mine"]
    );
    assert!(
        folder
            .read("out/src/lib.rs")
            .ends_with("pub mod ext {\n    pub mod graph;\n}\n")
    );
    folder
        .put("out/src/ext/mod.rs", "mod graph;")
        .succeed(GENERATE);
    assert!(folder.read("out/src/lib.rs").ends_with("pub mod ext;\n"));
}

#[test]
fn a_users_file_in_the_way_stops_the_run() {
    let folder = Folder::new();
    folder
        .put("crds/widget.yaml", widget())
        .put("out/Cargo.toml", "[package]");
    assert!(
        folder
            .fail(1, GENERATE)
            .contains("Cargo.toml: was not written by crd2rs")
    );
    assert_eq!(folder.read("out/Cargo.toml"), "[package]");
}

#[test]
fn a_checkout_with_crlf_is_up_to_date() {
    let folder = generated();
    folder
        .put(WIDGET, folder.read(WIDGET).replace('\n', "\r\n"))
        .succeed(&format!("{GENERATE} --check"));
}

#[test]
fn the_three_layouts() {
    let folder = generated();
    folder.put("stdin", widget());
    assert!(
        folder
            .succeed("gen -")
            .out
            .contains("\npub mod example_com {\n")
    );
    folder.succeed("gen crds --out tree");
    assert!(
        folder
            .read("tree/mod.rs")
            .contains("\npub mod example_com;\n")
    );
    assert!(
        !folder.read("tree/mod.rs").contains("feature") && !folder.path("tree/Cargo.toml").exists()
    );
    assert!(!folder.read("out/Cargo.toml").contains("crd2rs-runtime"));
}

#[test]
fn the_configuration_adds_to_the_manifest() {
    let folder = Folder::new();
    let config = r#"
        inputs = ["widget.yaml"]
        out = "out"
        crate = "things"
        with = ["pulumi"]
        runtime = "https://example.com/crd2rs.git"
        package = { version = "2.0.0", description = 'A "quoted" \ text' }
        dependencies = { url = { version = "2", features = ["serde"] } }
    "#;
    folder
        .put("project/widget.yaml", widget())
        .put("project/crd2rs.toml", config);
    folder.succeed("gen --config project/crd2rs.toml");
    insta::assert_snapshot!(folder.read("project/out/Cargo.toml"), @r#"
    # @generated by crd2rs as Cargo.toml. Do not edit.

    [package]
    name = "things"
    version = "2.0.0"
    edition = "2024"
    description = 'A "quoted" \ text'
    metadata = { docs = { rs = { all-features = true, features = ["k8s-openapi/latest"] } } }

    [features]
    default = ["example_com"]
    example_com = []
    pulumi = ["dep:crd2rs-runtime", "crd2rs-runtime/pulumi"]

    [dependencies]
    crd2rs-runtime = { git = "https://example.com/crd2rs.git", version = "0.2.0", optional = true }
    k8s-openapi = "0.29"
    serde = "1"
    serde_json = { version = "1", features = ["float_roundtrip"] }
    url = { version = "2", features = ["serde"] }
    "#);
}

#[test]
fn the_terraform_face_brings_a_provider_package() {
    let folder = generated();
    folder.put("runtime/Cargo.toml", "package.name = 'crd2rs-runtime'");
    folder.succeed(&format!(
        "{GENERATE} --with terraform --runtime runtime --terraform-strict"
    ));
    insta::assert_snapshot!(folder.tree("out/provider").into_values().collect::<String>(), @r#"
    # @generated by crd2rs as provider/Cargo.toml. Do not edit.

    [package]
    name = "things-provider"
    version = "0.1.0"
    edition = "2024"
    publish = false

    [[bin]]
    name = "terraform-provider-k8s"
    path = "src/main.rs"

    [dependencies]
    crd2rs-runtime = { path = "../../runtime", version = "0.2.0", features = ["terraform-provider"] }
    crds = { package = "things", path = "..", features = ["terraform"] }
    k8s-openapi = { version = "0.29", features = ["latest"] }

    # It builds on its own, whichever workspace it lies in.
    [workspace]
    // @generated by crd2rs as provider/src/main.rs. Do not edit.

    //! The Terraform provider `k8s`.

    #[rustfmt::skip]
    fn main() -> std::process::ExitCode {
        let mut provider = crd2rs_runtime::terraform::Provider::new();
        provider = provider.with(crds::terraform::example_com::v1::gadget::GadgetManifest);
        provider = provider.with(crds::terraform::example_com::v1::widget::WidgetManifest);
        provider.strict(true).serve()
    }
    "#);
    folder.succeed(GENERATE);
    assert!(!folder.path("out/provider").exists());
    folder.fail(2, &format!("{GENERATE} --terraform-strict"));
}

#[test]
fn other_inputs_do_not_overwrite_the_configured_output() {
    let folder = Folder::new();
    folder
        .put("crd2rs.toml", "inputs = ['crds']\nout = 'out'")
        .put("other.yaml", widget());
    assert!(
        folder
            .succeed("gen other.yaml")
            .out
            .contains("pub struct Widget")
    );
    assert!(!folder.path("out").exists());
}

//! The released commands and flags. Add to this file, but never change or remove what is here.

use serde_json::{Value, json};

use crate::folder::{Folder, crd, widget};

#[test]
fn every_flag_still_works() {
    let folder = Folder::new();
    folder.put("in.yaml", widget()).put("settings.toml", "");
    let generate = "gen in.yaml --out out --crate widgets --with validate,pulumi,terraform \
        --runtime https://example.com/crd2rs --config settings.toml --group example.com \
        --kind Widget --api-version v1 --derive Eq --attribute non_exhaustive --no-docs \
        --no-setters --no-reuse --int32 --oldest-kubernetes 1.34 --terraform-strict";
    folder.succeed(generate);
    folder.succeed(&format!("{generate} --check"));
    assert!(
        folder
            .read("out/provider/Cargo.toml")
            .contains("terraform-provider-k8s")
    );
    assert!(folder.succeed("gen --help").out.contains("--from-cluster"));

    folder.put(
        "a.yaml",
        "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}}",
    );
    assert_eq!(
        folder
            .succeed("validate --crds in.yaml --format json a.yaml")
            .out,
        "{\"file\":\"a.yaml\",\"index\":0,\"valid\":true,\"errors\":[],\"warnings\":[]}\n"
    );
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(
            folder
                .succeed(&format!("completions {shell}"))
                .out
                .contains("from-cluster")
        );
    }
}

#[test]
fn the_second_releases_flags_of_gen_still_work() {
    let folder = Folder::new();
    folder
        .put("in/a.yaml", widget())
        .put("in/b-preview.yaml", "[");
    let generate = "gen in --exclude *-preview.yaml --lock names.lock --out out --crate widgets \
        --builders --no-conversions --with patch";
    folder.succeed(&format!("{generate} --k8s-openapi 0.25 --kubernetes 1.31"));
    for release in ["0.26", "0.27", "0.28", "0.29"] {
        folder.succeed(&format!("{generate} --k8s-openapi {release}"));
    }
    folder.succeed(&format!("{generate} --locked"));
    folder.succeed(&format!(
        "{generate},terraform --terraform-resources --runtime https://example.com/crd2rs"
    ));
    folder.put(
        "crd2rs.toml",
        "inputs = ['in']\nexclude = ['b-*']\nkubernetes = '1.34'",
    );
    assert!(folder.succeed("gen").out.contains("pub struct Widget"));
    folder.succeed("provider");
    assert!(
        folder
            .path("terraform.d/plugins/example.com/local/k8s")
            .is_dir()
    );
}

#[test]
fn the_second_releases_reports_still_have_their_keys() {
    let folder = Folder::new();
    let kettle = |maximum| {
        crd(
            "Kettle",
            &format!("litres: {{type: integer, maximum: {maximum}}}"),
        )
    };
    let tea = "{apiVersion: example.com/v1, kind: Kettle, metadata: {name: a}, spec: {litres: 4}}";
    folder
        .put("old.yaml", kettle(5))
        .put("new.yaml", kettle(3))
        .put("tea.yaml", tea)
        .put("other.yaml", tea.replace("Kettle", "Teapot"))
        .put("settings.toml", "");
    let report = |arguments: &str| -> Vec<Value> {
        let lines = folder.run(&format!("{arguments} --format json")).out;
        Result::from_iter(lines.lines().map(serde_json::from_str))
            .unwrap_or_else(|_: serde_json::Error| panic!("{lines}"))
    };
    let pick =
        |line: &Value, keys: &str| Value::from_iter(keys.split(' ').map(|key| line[key].clone()));

    let diff = "diff old.yaml new.yaml --manifests tea.yaml --exclude none --config settings.toml";
    let findings = report(diff);
    assert_eq!(
        pick(&findings[0], "change level file line"),
        json!(["manifest-refused", "breaking", "tea.yaml", 1])
    );
    assert_eq!(
        pick(&findings[1], "group kind version path change level"),
        json!([
            "example.com",
            "Kettle",
            "v1",
            "spec.litres",
            "maximum-lowered",
            "breaking"
        ])
    );
    assert!(findings[1]["message"].is_string() && findings[1]["example"].is_object());
    for format in ["text", "markdown"] {
        let text = folder.run(&format!("{diff} --format {format}")).out;
        assert!(text.contains("spec.litres"));
    }

    let validate = "validate --crds new.yaml --kubernetes 1.33 --strict --old other.yaml --exclude none \
        --skip Teapot --placeholders --config settings.toml tea.yaml other.yaml";
    let verdicts = report(validate);
    assert_eq!(
        pick(&verdicts[0]["errors"][0], "path line reason"),
        json!(["spec.litres", 1, "Invalid"])
    );
    assert_eq!(pick(&verdicts[1], "valid skipped"), json!([true, true]));
    assert_eq!(verdicts[1]["warnings"][0]["reason"], "LeftOut");
    for format in ["text", "junit", "sarif", "github"] {
        let text = folder.run(&format!("{validate} --format {format}")).out;
        assert!(text.contains("spec.litres"), "{format}");
    }
    assert!(
        folder
            .succeed("validate --help")
            .out
            .contains("--from-cluster")
    );
}

#[test]
fn the_second_releases_sources_are_still_read() {
    let folder = Folder::new();
    folder.put("in.yaml", widget()).put(
        "crd2rs.toml",
        r#"source = [
            {name = "a", version = "1", url = "https://example.com/{version}.yaml"},
            {name = "b", version = "1", git = "repository", paths = ["crds"], exclude = ["x"]},
            {name = "c", version = "1", helm = "chart", repo = "https://example.com", set = ["a=b"]},
        ]"#,
    );
    folder.succeed("diff in.yaml in.yaml");
    // Each is refused for its name, after its flags were read and before anything is fetched.
    for arguments in [
        "add a --url https://example.com/a.yaml --version 1 --config crd2rs.toml",
        "add b --git repository --path crds --exclude x --version 1",
        "add c --helm chart --repo https://example.com --set a=b --version 1",
        "update d --to 2 --format markdown --config crd2rs.toml",
    ] {
        let refusal = folder.run(arguments).err;
        assert!(refusal.starts_with("error: crd2rs.toml"), "{refusal}");
    }
}

#[test]
fn the_third_releases_flags_and_keys_still_work() {
    let folder = Folder::new();
    let null =
        "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: null}}";
    folder
        .put("in.yaml", widget())
        .put("deploy/a.yaml", null)
        .put("deploy/notes.yaml", "a: b");
    assert_eq!(
        folder.succeed("names in.yaml").out.lines().last(),
        Some("example.com/v1 Widget spec.size: Option<i64>")
    );
    let module = folder
        .succeed("names in.yaml --kopium --module crate::kinds")
        .out;
    assert!(
        module.contains("pub use crate::kinds::example_com::v1::Widget;"),
        "{module}"
    );
    folder.succeed("diff in.yaml in.yaml --no-rust --manifests deploy --placeholders");

    let validate = "validate --crds in.yaml --render --list-unchecked --format json deploy";
    let run = folder.succeed(validate);
    assert!(run.err.contains("notes.yaml"), "{}", run.err);
    assert_eq!(
        run.out.parse::<Value>().unwrap()["warnings"][0]["reason"],
        "ServerSideApply"
    );
    assert!(
        folder
            .succeed("validate --help")
            .out
            .contains("--base <REVISION>")
    );

    folder.put(
        "crd2rs.toml",
        r#"required-version = ">=0.2"
        rust = false
        terraform.kubernetes = "1.34"
        validate = {render = true, base = "HEAD", list-unchecked = true, ignore = [{kind = "example.com/Widget", path = "spec.size", reason = "ServerSideApply"}]}
        source = [
            {name = "a", from-cluster = ["Widget"], groups = ["example.com"], kinds = ["Widget"]},
            {name = "b", version = "1", helm = "chart", repo = "https://example.com", values = ["v.yaml"], credentials = "CRD2RS_B"},
        ]"#,
    );
    folder.succeed("diff in.yaml in.yaml");
    // Each is refused for its name, after its flags were read and before anything is fetched.
    for arguments in [
        "add a --from-cluster Widget --group example.com --kind Widget",
        "add b --helm chart --repo https://example.com --values in.yaml --credentials CRD2RS_B --version 1",
        "update c --no-rust",
        "remove c --config crd2rs.toml",
    ] {
        let refusal = folder.run(arguments).err;
        assert!(refusal.starts_with("error: crd2rs.toml"), "{refusal}");
    }
}

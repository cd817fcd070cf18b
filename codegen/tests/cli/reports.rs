//! The reports of `crd2rs validate`, as other programs read them.

use insta::assert_snapshot;
use junit_parser::TestStatus;
use serde_sarif::sarif::Sarif;

use crate::folder::{Folder, widget};

const FILE: &str = "app/a,b&100%.yaml";
const MANIFESTS: &str = r#"{apiVersion: example.com/v1, kind: Widget, metadata: {name: good}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: bad}
spec:
  "<]]>\e\n::error::%0A": 1
  size: 1
  size: 2
---
{apiVersion: example.com/v1, kind: Other, metadata: {name: other}}
"#;

fn report(format: &str) -> String {
    let folder = Folder::new();
    folder
        .put("crd.yaml", widget())
        .put(FILE, MANIFESTS)
        .put("broken.yaml", "a: 1\nb: [");
    let run = folder.run(&format!(
        "validate --crds crd.yaml --format {format} ./app broken.yaml"
    ));
    assert_eq!(run.status, 1);
    run.out
}

#[test]
fn junit_has_a_case_for_each_document() {
    let read = junit_parser::from_reader(report("junit").as_bytes()).unwrap();
    let counts = read
        .suites
        .iter()
        .map(|suite| (suite.tests, suite.failures, suite.skipped));
    assert_eq!(Vec::from_iter(counts), [(3, 1, 1), (1, 1, 0)]);
    let bad = &read.suites[0].cases[1];
    assert_eq!(
        (bad.file.as_deref(), bad.line),
        (Some(&*format!("./{FILE}")), Some(7))
    );
    let TestStatus::Failure(failure) = &bad.status else {
        panic!("{bad:?}")
    };
    assert_eq!(
        failure.message,
        r"spec.<]]>\u{1b}\n::error::%0A: unknown field (Widget bad)"
    );
}

#[test]
fn sarif_has_a_result_for_each_problem() {
    let read: Sarif = serde_json::from_str(&report("sarif")).unwrap();
    let results = read.runs[0].results.iter().flatten().map(|result| {
        let place = result.locations.as_ref()?[0].physical_location.as_ref()?;
        let (file, line) = (
            place.artifact_location.as_ref()?.uri.as_ref()?,
            place.region.as_ref()?.start_line?,
        );
        Some(format!(
            "{:?} {} {file}:{line}\n",
            result.level?,
            result.rule_id.as_ref()?
        ))
    });
    assert_snapshot!(results.collect::<Option<String>>().unwrap(), @r"
    Error UnknownField app/a%2Cb%26100%25.yaml:7
    Warning RepeatedKey app/a%2Cb%26100%25.yaml:9
    Error Unreadable broken.yaml:2
    ");
}

#[test]
fn github_gets_one_command_for_each_problem() {
    assert_snapshot!(report("github"), @r"
    ::error file=app/a%2Cb&100%25.yaml,line=7,title=UnknownField::app/a,b&100%25.yaml:7: spec.<]]>\u{1b}\n::error::%250A: unknown field (Widget bad)
    ::warning file=app/a%2Cb&100%25.yaml,line=9,title=RepeatedKey::app/a,b&100%25.yaml:9: spec.size: this key is also on line 8; only the value on line 9 counts (Widget bad)
    ::error file=broken.yaml,line=2,title=Unreadable::broken.yaml:2: cannot be read as YAML or JSON: a `[` or `{` is not closed, or lacks a value
    1 valid, 1 invalid, 1 skipped
    ");
}

#[test]
fn a_code_host_gets_paths_from_the_repositorys_root() {
    let folder = Folder::new();
    folder.put(".git/HEAD", "").put(
        "deploy/a.yaml",
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: A}}",
    );
    let report = |format| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_crd2rs"));
        command.args([
            "validate",
            "--kubernetes=1.34",
            "a.yaml",
            "--format",
            format,
        ]);
        let output = command
            .env_remove("GITHUB_WORKSPACE")
            .current_dir(folder.path("deploy"))
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert!(
        report("github")
            .starts_with("::error file=deploy/a.yaml,line=1,title=Invalid::deploy/a.yaml:1: ")
    );
    assert!(report("sarif").contains(r#""uri":"deploy/a.yaml""#));
}

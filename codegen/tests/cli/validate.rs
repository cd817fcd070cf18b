//! `crd2rs validate`

use insta::assert_snapshot;

use crate::folder::{Folder, crd};

const GOOD: &str =
    "{apiVersion: example.com/v1, kind: Widget, metadata: {name: good}, spec: {size: 0644}}\n";
const MIXED: &str = "\
apiVersion: example.com/v1
kind: Widget
metadata:
  name: bad
spec:
  sise: 1
  ports:
    - 80
    - http
---
---
kind: List
items:
  - {apiVersion: v1, kind: Pod, metadata: {name: other}}
  - {apiVersion: example.com/v2, kind: Widget}
  - {apiVersion: example.com/v1}
";

fn folder() -> Folder {
    let folder = Folder::new();
    let fields = "size: {type: integer, enum: [420]}, ports: {type: array, items: {type: integer}}";
    folder
        .put("crd.yaml", crd("Widget", fields))
        .put("good.yaml", GOOD)
        .put("mixed.yaml", MIXED);
    folder
}

#[test]
fn text_shows_each_problem_at_its_line() {
    let run = folder().run("validate --crds crd.yaml mixed.yaml good.yaml");
    assert_eq!(run.status, 1);
    assert_snapshot!(run.out, @r#"
    error: mixed.yaml:6: spec.sise: unknown field; did you mean "size"? (Widget bad)
    error: mixed.yaml:9: spec.ports[1]: must be an integer, not a string ("http") (Widget bad)
    error: mixed.yaml:15: apiVersion: Widget is not served in version "v2", only in ["v1"] (Widget)
    error: mixed.yaml:16: kind: is required: every Kubernetes object has one
    1 valid, 3 invalid, 1 skipped
    "#);
}

#[test]
fn json_has_a_line_for_each_document() {
    let run = folder().run("validate --crds crd.yaml --format json mixed.yaml good.yaml");
    assert_eq!(run.status, 1);
    assert_snapshot!(run.out, @r#"
    {"file":"mixed.yaml","index":0,"valid":false,"errors":[{"path":"spec.sise","message":"unknown field; did you mean \"size\"?","line":6,"reason":"UnknownField"},{"path":"spec.ports[1]","message":"must be an integer, not a string (\"http\")","line":9,"reason":"TypeInvalid"}],"warnings":[]}
    {"file":"mixed.yaml","index":1,"valid":true,"skipped":true,"errors":[],"warnings":[{"path":"","message":"skipped: there is no CRD for Pod of v1","line":14,"reason":"BuiltInKind"}]}
    {"file":"mixed.yaml","index":2,"valid":false,"errors":[{"path":"apiVersion","message":"Widget is not served in version \"v2\", only in [\"v1\"]","line":15,"reason":"NotServed"}],"warnings":[]}
    {"file":"mixed.yaml","index":3,"valid":false,"errors":[{"path":"kind","message":"is required: every Kubernetes object has one","line":16,"reason":"Required"}],"warnings":[]}
    {"file":"good.yaml","index":0,"valid":true,"errors":[],"warnings":[]}
    "#);
}

#[test]
fn a_skipped_document_is_no_failure() {
    let folder = folder();
    folder.put("stdin", format!("{GOOD}---\n{{apiVersion: v1, kind: Pod}}"));
    assert!(
        folder
            .succeed("validate --crds crd.yaml -")
            .out
            .ends_with("1 valid, 0 invalid, 1 skipped\n")
    );
    folder.fail(2, "validate --crds - -");
}

#[test]
fn a_mistyped_kind_and_an_empty_input_do_not_pass() {
    for text in [
        GOOD.replace("Widget", "WIDGET"),
        GOOD.replace("Widget", "Ｗidget"),
        "# nothing\n".to_owned(),
    ] {
        assert_eq!(
            folder()
                .put("stdin", &text)
                .run("validate --crds crd.yaml -")
                .status,
            1,
            "{text}"
        );
    }
}

#[test]
fn an_unreadable_file_fails_but_hides_no_other() {
    let run = folder()
        .put("broken.yaml", "a: [")
        .run("validate --crds crd.yaml broken.yaml good.yaml");
    assert_eq!(
        (run.status, &*run.out),
        (1, "1 valid, 0 invalid, 0 skipped\n")
    );
    assert!(run.err.starts_with("error: broken.yaml:1: "));
}

#[test]
fn a_project_silences_one_finding_and_keeps_the_others() {
    let folder = folder();
    let settings = |reason| {
        format!(
            "[[validate.ignore]]\nkind = 'example.com/Widget'\npath = 'spec.ports[]'\nreason = '{reason}'"
        )
    };
    let report = |reason| {
        folder
            .put("crd2rs.toml", settings(reason))
            .run("validate --crds crd.yaml mixed.yaml")
    };
    let has = |reason| ["spec.sise", "spec.ports[1]"].map(|path| report(reason).out.contains(path));
    assert_eq!(
        [has("TypeInvalid"), has("UnknownField")],
        [[true, false], [true, true]]
    );
    assert!(
        report("Typo")
            .err
            .starts_with("error: crd2rs.toml:1: \"Typo\" is no reason")
    );
}

#[test]
fn the_report_says_which_flag_would_help() {
    let other = |name| {
        format!(
            "{{apiVersion: other.example.com/v1, kind: Anvil, metadata: {{name: {name}}}}}\n---\n"
        )
    };
    let run = folder()
        .put(
            "app/a.yaml",
            other("a") + &other("b") + &GOOD.replace("0644", "'${SIZE}'"),
        )
        .run("validate --crds crd.yaml app");
    assert_snapshot!(run.out + &run.err, @r#"
    error: app/a.yaml:5: spec.size: must be an integer, not a string ("${SIZE}"); if another tool fills in the variable, pass `--placeholders` (Widget good)
    error: app/a.yaml:5: spec.size: "${SIZE}" is not one of 420; if another tool fills in the variable, pass `--placeholders` (Widget good)
    0 valid, 1 invalid, 2 skipped
    note: app/a.yaml:1: skipped: there is no CRD for Anvil of other.example.com/v1 (2 documents); pass `--crds` or `--skip other.example.com/Anvil`
    note: for a kind with no CRD, add one with `crd2rs add` or `--crds`, or name the kind in `--skip`
    "#);
}

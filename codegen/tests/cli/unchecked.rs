//! What `crd2rs validate` leaves unchecked in a folder, and what it never passes in silence.

use insta::assert_snapshot;

use crate::folder::{Folder, Run, crd, widget};

const MAP: &str = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}";

fn validate(files: &[(&str, &str)], flags: &str) -> Run {
    let folder = Folder::new();
    files
        .iter()
        .fold(&folder, |folder, (path, text)| folder.put(path, text));
    folder.run(&format!("validate --kubernetes 1.34 {flags}"))
}

#[test]
fn a_misspelt_kind_is_an_error_unless_a_filter_left_it_out() {
    let (widget, midget) = (widget(), crd("Midget", ""));
    let object = "{apiVersion: example.com/v1, kind: Midget, metadata: {name: a}}";
    let files = [
        ("crds/a.yaml", &*widget),
        ("a.yaml", object),
        ("crds/b.yaml", &midget),
    ];
    let run = validate(&files[..2], "--crds crds a.yaml");
    assert_snapshot!(run.out, @r#"
    error: a.yaml:1: kind: there is no CRD for Midget of example.com/v1; did you mean "Widget"? (Midget a)
    0 valid, 1 invalid, 0 skipped
    "#);
    assert_eq!(
        [
            run.status,
            validate(&files, "--crds crds --exclude b.yaml a.yaml").status
        ],
        [1, 0]
    );
}

#[test]
fn a_run_without_a_manifest_fails() {
    let run = validate(&[("app/settings.yaml", "a: 1")], "app");
    assert_eq!(run.status, 1);
    assert_snapshot!(run.err, @r"
    error: app: holds no manifest, only other files; check the paths, or render the files first
    note: 1 file is not checked: other YAML and JSON (app/settings.yaml)
    ");
}

#[test]
fn what_is_meant_as_an_object_is_checked() {
    let files = [
        ("app/list.json", &*format!("[{MAP}]")),
        (
            "app/gone.yaml",
            "{apiVersion: apps/v1beta1, kind: Deployment, spec: {}}",
        ),
        ("app/kustomization.yml", &MAP.replace("name: a", "name: A")),
        (
            "app/secret.yaml",
            "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  a: !pass word\n  b: &pass word\n",
        ),
        ("app/other.yaml", "a: 1"),
    ];
    let run = validate(&files, "--list-unchecked app");
    assert_snapshot!(run.out + &run.err, @r#"
    error: app/gone.yaml:1: apiVersion: Kubernetes 1.34 does not serve Deployment in apps/v1beta1; use apps/v1 (Deployment)
    error: app/kustomization.yml:1: metadata.name: "A" must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.' (ConfigMap A)
    error: app/list.json:1: is a list, which kubectl does not take; make each item a document, or put them under `items` of a `List`
    warning: app/secret.yaml:5: stringData: YAML reads a `!` or an `&` at the start of this value as a tag or an anchor, and drops that word; quote the value (Secret a)
    warning: app/secret.yaml:6: stringData: YAML reads a `!` or an `&` at the start of this value as a tag or an anchor, and drops that word; quote the value (Secret a)
    1 valid, 3 invalid, 0 skipped
    note: 1 file is not checked: other YAML and JSON
    note: not checked: app/other.yaml
    "#);
}

#[test]
fn json_has_a_line_for_an_unreadable_file() {
    assert_snapshot!(validate(&[("a.yaml", "a: [")], "--format json a.yaml").out, @r#"{"file":"a.yaml","index":0,"valid":false,"errors":[{"path":"","message":"cannot be read as YAML or JSON: a `[` or `{` is not closed, or lacks a value","line":1,"reason":"Unreadable"}],"warnings":[]}"#);
}

#[test]
fn kustomizes_and_helms_own_files_are_not_refused() {
    let local = "{apiVersion: v1, kind: ConfigMap, metadata: {name: b, annotations: {config.kubernetes.io/local-config: 'true'}}, data: {a: 1}}";
    let files = [
        (
            "app/kustomization.yaml",
            "resources: [a.yaml, local.yaml]\ntransformers: [patcher.yaml, ../labels]",
        ),
        ("app/a.yaml", MAP),
        ("app/local.yaml", local),
        (
            "app/patcher.yaml",
            "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: patch.yaml}",
        ),
        (
            "app/patch.yaml",
            "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: 2}}",
        ),
        ("labels/kustomization.yaml", "resources: [team.yaml]"),
        (
            "labels/team.yaml",
            "{apiVersion: builtin, kind: LabelTransformer, metadata: {name: a}}",
        ),
        (
            "chart/Chart.yaml",
            "{apiVersion: v2, name: a, version: 1.0.0}",
        ),
        (
            "chart/files/a.yaml",
            &MAP.replace("name: a", "name: '{{ .Release.Name }}'"),
        ),
    ];
    let run = validate(&files, "--strict .");
    assert_eq!(
        (run.status, &*run.out),
        (0, "1 valid, 0 invalid, 1 skipped\n")
    );
}

#[cfg(unix)]
#[test]
fn a_dangling_link_fails_only_where_it_stands_for_a_manifest() {
    let folder = Folder::new();
    let link = |name| std::os::unix::fs::symlink("nowhere", folder.path(name)).unwrap();
    folder.put("crd.yaml", widget());
    link("build-out");
    link("gone.yaml");
    for command in ["gen .", "validate --kubernetes 1.34 ."] {
        assert!(
            folder.run(command).err.starts_with("error: ./gone.yaml"),
            "{command}"
        );
        folder.succeed(&format!("{command} --exclude gone.yaml"));
    }
}

#[test]
fn a_rule_of_one_version_holds_from_that_version_on() {
    let policy = "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {podSelector: {}, egress: [{to: [{ipBlock: {cidr: 192.168.1.5/24}}]}]}}";
    let status = |version| {
        Folder::new()
            .put("a.yaml", policy)
            .run(&format!("validate --kubernetes {version} a.yaml"))
            .status
    };
    assert_eq!(["1.35", "1.36"].map(status), [0, 1]);
}

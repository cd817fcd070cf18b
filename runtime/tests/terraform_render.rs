//! The YAML that a data source renders.
//!
//! The test against kubectl is ignored by default. With kubectl on `PATH`, pass `--include-ignored`.
#![cfg(feature = "terraform")]

mod terraform_support;

use std::io::Write;
use std::net::TcpListener;
use std::process::{Command, Stdio};

use crd2rs_runtime::terraform::{DataSource, Error};
use serde_json::{Value, json};
use terraform_support::widget;

fn render(scope: &str, manifest: &Value) -> Result<String, Error> {
    widget(scope, json!({"type": "object"})).render(manifest)
}

fn manifest(spec: Value) -> Value {
    json!({"spec": spec, "metadata": {"name": "w"}, "kind": "Widget", "apiVersion": "example.com/v1"})
}

/// What follows `spec:` when it holds `value`.
fn spelling(value: Value) -> String {
    let yaml = render("Cluster", &manifest(value)).unwrap();
    yaml.split_once("spec:").unwrap().1.to_owned()
}

/// Strings that YAML 1.1 reads as another type when they are bare.
const LOOKALIKES: &[&str] = &[
    "",
    "yes",
    "n",
    "Y",
    "Off",
    "true",
    "null",
    "~",
    "=",
    "<<",
    "0644",
    "0o7",
    "0x1F",
    "0b11",
    "1e3",
    "1_000",
    "+1",
    ".5",
    "1.",
    ".inf",
    ".NaN",
    "12:30",
    "2024-01-01",
    "2024-01-01T00:00:00Z",
];

/// Strings that mean something to YAML's syntax, or that it cannot print.
const AWKWARD: &[&str] = &[
    " a",
    "a ",
    " ",
    "a: b",
    "a #b",
    "#",
    "- a",
    "-",
    "?",
    "*a",
    "&a",
    "!a",
    "%a",
    "@a",
    "`",
    "|",
    ">",
    "{a}",
    "[a]",
    "'",
    "\"",
    "\\",
    "---",
    "--- a",
    "---a",
    "...",
    "a\nb",
    "a\n",
    "a\n\n",
    "\n",
    "\n\n",
    "\na",
    " a\nb",
    "a \n b ",
    "a\n---\nb",
    "\ta\nb",
    "\n\ta",
    "a\n\tb",
    " \n",
    "a\r\nb",
    "\r",
    "\t",
    "\0",
    "\u{1b}[0m",
    "\u{7f}",
    "a\u{85}b",
    "\u{a0}",
    "a\u{2028}b",
    "a\u{2029}b",
    "\u{feff}a",
    "\u{fffe}",
    "größe",
    "🦀",
];

fn awkward_strings() -> Vec<String> {
    let mut all: Vec<_> = LOOKALIKES
        .iter()
        .chain(AWKWARD)
        .map(|s| s.to_string())
        .collect();
    all.extend([
        "word ".repeat(400),
        "x".repeat(5000),
        "é  ".repeat(400) + "\nend",
        "\u{1}".repeat(300),
    ]);
    let pieces = [
        "", " ", "\n", "\t", "a", "0", "-", ":", "#", ".", "_", "e", "'", "\u{85}",
    ];
    for a in pieces {
        for b in pieces {
            all.extend(pieces.map(|c| format!("{a}{b}{c}")));
        }
    }
    all
}

/// Each awkward string in each position that YAML lays out differently, and awkward numbers.
fn awkward_manifests() -> Vec<Value> {
    let numbers = json!([
        0,
        -1,
        i64::MAX,
        i64::MIN,
        9007199254740993_i64,
        0.1,
        -2.5,
        1e-7,
        1e300,
        5e-324
    ]);
    let strings = awkward_strings().into_iter().map(|s| {
        let mut manifest = manifest(json!([s, [s], {&s: s, "z": {&s: [s]}}]));
        manifest[&s] = s.as_str().into();
        manifest
    });
    strings.chain([manifest(numbers)]).collect()
}

#[test]
fn keys_are_sorted_and_empty_values_stay() {
    let spec =
        json!({"z": 0, "b": [{"y2": false, "x": ""}, []], "a": {}, "B": null, "s": "a\nb\n"});
    let expected = r#"apiVersion: example.com/v1
kind: Widget
metadata:
  name: w
spec:
  B: null
  a: {}
  b:
  - x: ""
    y2: false
  - []
  s: |
    a
    b
  z: 0
"#;
    assert_eq!(render("Cluster", &manifest(spec)).unwrap(), expected);
}

#[test]
fn a_name_is_required() {
    for metadata in [
        json!(null),
        json!({"generateName": "w-"}),
        json!({"name": ""}),
    ] {
        let error = render("Cluster", &json!({"metadata": metadata})).unwrap_err();
        assert_eq!(error.to_string(), "Widget: metadata.name is required");
    }
}

#[test]
fn a_namespaced_kind_requires_a_namespace() {
    for metadata in [json!({"name": "w"}), json!({"name": "w", "namespace": ""})] {
        let error = render("Namespaced", &json!({"metadata": metadata})).unwrap_err();
        assert_eq!(
            error.to_string(),
            r#"Widget "w": metadata.namespace is required, because the kind is namespaced"#
        );
    }
    let yaml = render(
        "Namespaced",
        &json!({"metadata": {"name": "w", "namespace": "team"}}),
    );
    assert_eq!(yaml.unwrap(), "metadata:\n  name: w\n  namespace: team\n");
}

#[test]
fn lookalikes_are_quoted_as_values_and_as_keys() {
    for text in LOOKALIKES {
        assert_eq!(
            spelling(json!({*text: text})),
            format!("\n  \"{text}\": \"{text}\"\n")
        );
    }
}

#[test]
fn no_line_looks_like_a_document_separator() {
    let manifest = json!({"---a": "b: c\n---\n", "metadata": {"name": "w"}});
    assert_eq!(
        render("Cluster", &manifest).unwrap(),
        "\"---a\": |\n  b: c\n  ---\nmetadata:\n  name: w\n"
    );
}

#[test]
fn numbers_are_spelled_for_yaml_1_1() {
    assert_eq!(
        spelling(json!([i64::MIN, u64::MAX, 0.1, 1e-7, 1e300])),
        "\n- -9223372036854775808\n- 18446744073709551615\n- 0.1\n- 1.0e-7\n- 1.0e+300\n"
    );
}

#[test]
fn long_lines_are_not_folded() {
    let line = "word ".repeat(100) + "end";
    assert_eq!(spelling(json!(line)), format!(" {line}\n"));
}

#[test]
fn awkward_values_read_back_the_same() {
    for manifest in awkward_manifests() {
        let yaml = render("Cluster", &manifest).unwrap();
        assert_eq!(
            serde_saphyr::from_str::<Value>(&yaml).ok(),
            Some(manifest),
            "{yaml}"
        );
    }
}

#[test]
#[ignore = "needs kubectl"]
fn kubectl_reads_awkward_values_back_the_same() {
    let manifests = awkward_manifests();
    let documents: Vec<_> = manifests
        .iter()
        .map(|m| render("Cluster", m).unwrap())
        .collect();
    let mut input = tempfile::NamedTempFile::new().unwrap();
    input.write_all(documents.join("---\n").as_bytes()).unwrap();

    // `--local` needs no cluster. A port of our own keeps kubectl away from the user's.
    let unused = TcpListener::bind("127.0.0.1:0").unwrap();
    let output = Command::new("kubectl")
        .args([
            "label",
            "--local",
            "absent-",
            "--output=json",
            "--request-timeout=1s",
        ])
        .arg(format!("--server=http://{}", unused.local_addr().unwrap()))
        .arg("--filename")
        .arg(input.path())
        .stderr(Stdio::inherit())
        .output()
        .expect("kubectl is on PATH");
    assert!(output.status.success());

    let objects = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let objects: Vec<_> = objects.map(Result::unwrap).collect();
    assert_eq!(objects.len(), manifests.len());
    for ((mut object, manifest), yaml) in objects.into_iter().zip(manifests).zip(documents) {
        object["metadata"].as_object_mut().unwrap().remove("labels");
        assert_eq!(object, manifest, "{yaml}");
    }
}

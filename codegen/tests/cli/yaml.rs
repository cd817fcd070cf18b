//! YAML as kubectl reads it. Each verdict and value here is kubectl 1.34's.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::folder::{Folder, Run, crd, embedded_crd, widget};

const HEAD: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n";

fn validate(manifest: &str) -> Run {
    let open = "free: {x-kubernetes-preserve-unknown-fields: true}, size: {type: integer}";
    Folder::new()
        .put("crd.yaml", crd("Widget", open))
        .put("in.yaml", manifest)
        .run("validate --crds crd.yaml in.yaml")
}

fn as_manifest(value: &str) -> Run {
    validate(&format!("{HEAD}spec:\n  free: {value}\n"))
}

/// What `gen` makes of the text, as an `example` in a CRD.
fn as_example(value: &str) -> Value {
    let text = format!("{}          example: {value}\n", widget());
    let source = Folder::new()
        .put("in.yaml", text)
        .succeed("gen in.yaml")
        .out;
    embedded_crd(&source)["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["example"].take()
}

#[test]
fn what_kubectl_takes_is_taken_everywhere() {
    for (text, value) in [
        (
            r#"["it\'s", "\\'", 'a\''b', a\'b]"#,
            json!(["it's", "\\'", "a\\'b", "a\\'b"]),
        ),
        ("[apply, -f, -]", json!(["apply", "-f", "-"])),
        ("\"warm\"# not cold", json!("warm")),
        ("[\n\t\"a\",\n\t\"b\"]", json!(["a", "b"])),
        (
            "[host:, {a:}, {\"b\":}]",
            json!(["host:", {"a:": null}, {"b": null}]),
        ),
        (
            "[&t north, {*t: full}]",
            json!(["north", {"north": "full"}]),
        ),
        (
            "{1e6: a, 0.1234567891: b, .inf: c}",
            json!({"1e+06": "a", "0.12345679": "b", ".inf": "c"}),
        ),
    ] {
        let run = as_manifest(text);
        assert_eq!(run.status, 0, "{text}: {}", run.err);
        assert_eq!(as_example(text), value, "{text}");
    }
    let run = validate(&format!(
        "{HEAD}---# the next one\n{}",
        HEAD.replace("name: a", "name: b")
    ));
    assert_eq!(run.out, "2 valid, 0 invalid, 0 skipped\n");
}

#[test]
fn what_kubectl_refuses_is_refused_everywhere() {
    let refusals = [
        r#""a\/b""#,
        "[example.com/find?x]",
        "!!int abc",
        "a\n\t\n",
        "a\n--- {kind: Pod}",
    ];
    let refusal = |text| {
        let crd = format!("{}          example: {text}\n", widget());
        let said = Folder::new().put("in.yaml", crd).fail(1, "gen in.yaml");
        assert!(said.contains("cannot be read as YAML or JSON"), "{said}");
        let run = as_manifest(text);
        assert_eq!(run.status, 1, "{text}");
        run.err
    };
    assert_snapshot!(refusals.map(refusal).concat(), @r"
    error: in.yaml:5: cannot be read as YAML or JSON: kubectl does not know the escape `\/`; leave out the backslash
    error: in.yaml:5: cannot be read as YAML or JSON: kubectl takes no `?` in unquoted text between brackets; quote it
    error: in.yaml:5: cannot be read as YAML or JSON: the value is not a `!!int`
    error: in.yaml:6: cannot be read as YAML or JSON: found a tab character that violates indentation while scanning a plain scalar that starts on line 5
    error: in.yaml:6: cannot be read as YAML or JSON: kubectl allows only a comment after `---`; start a new line there
    ");
    // In JSON the escape is fine.
    let json = r#"{"apiVersion": "example.com\/v1", "kind": "Widget", "metadata": {"name": "a"}}"#;
    assert_eq!(validate(json).status, 0);
}

#[test]
fn a_missing_separator_is_an_error() {
    let folder = Folder::new();
    let config_map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n";
    folder.put("two.yaml", widget() + &crd("Gadget", ""));
    folder.put("hidden.yaml", widget() + config_map);
    assert_snapshot!(folder.fail(1, "gen two.yaml hidden.yaml"), @r"
    error: hidden.yaml:20: a second object starts here and would replace the first; put a `---` before it
    error: two.yaml:20: a second object starts here and would replace the first; put a `---` before it
    ");
    let item = HEAD.replace('\n', "\n  ");
    let run = validate(&format!(
        "{HEAD}{HEAD}---\nkind: List\nitems:\n- {item}{item}"
    ));
    assert_eq!(run.status, 1);
    assert_snapshot!(run.out, @r"
    error: in.yaml:4: a second object starts here and would replace the first; put a `---` before it (Widget a)
    error: in.yaml:13: a second object starts here and would replace the first; put a `-` before it (Widget a)
    0 valid, 2 invalid, 0 skipped
    ");
}

#[test]
fn other_oddities_are_warnings_with_their_lines() {
    let spec = "spec:\n  size: a\n  free: {on: 1, <<: {b: 1}, b: 2}\n  size: 1\n";
    let run = validate(&format!("{HEAD}{spec}...\nlost: 1\n"));
    assert_eq!(run.status, 0);
    assert_snapshot!(run.out, @r#"
    warning: in.yaml:6: spec.free.true: kubectl reads the key `on` as "true"; quote it to keep it as written (Widget a)
    warning: in.yaml:7: spec.size: this key is also on line 5; only the value on line 7 counts (Widget a)
    warning: in.yaml:9: the document ends above, and kubectl ignores the text from here to the next `---` (Widget a)
    1 valid, 0 invalid, 0 skipped
    "#);

    let json = "{\"apiVersion\": \"example.com/v1\", \"kind\": \"Widget\",\n\"spec\": {\"size\": 1\n,\"size\": 2},\n\"metadata\": {\"name\": \"a\"}}";
    assert_snapshot!(validate(&format!("{json}\n{json}")).out, @r"
    warning: in.yaml:3: spec.size: this key is also on line 2; only the value on line 3 counts (Widget a)
    warning: in.yaml:5: this object is also defined at in.yaml:1; keep one of the two (Widget a)
    warning: in.yaml:7: spec.size: this key is also on line 6; only the value on line 7 counts (Widget a)
    2 valid, 0 invalid, 0 skipped
    ");
}

#[test]
fn words_that_turn_into_booleans_in_a_crd_are_warnings() {
    let properties = "x: {type: number}, y: {type: number}, mode: {type: string, enum: [eco, off]}";
    let workflow = "---\non: push\nname: a\nname: b\n";
    let folder = Folder::new();
    folder.put("in.yaml", crd("Widget", properties) + workflow);
    assert_snapshot!(folder.succeed("gen in.yaml").err, @r#"
    warning: in.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.mode.enum[1]: is a boolean, which no string matches; kubectl reads `yes`, `on`, `n` and the like as booleans, so quote it
    warning: in.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.true: kubectl reads the key `y` as "true"; quote it to keep it as written
    "#);
}

#[test]
fn gen_warns_of_a_crd_that_kubectl_would_miss() {
    let folder = Folder::new();
    let config_map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n";
    folder.put("a.yaml", widget() + "...\n" + &crd("Gadget", ""));
    folder.put("b.yaml", format!("{config_map}...\n{}", crd("Gizmo", "")));
    let run = folder.succeed("gen a.yaml b.yaml");
    assert!(run.out.contains("Widget") && !run.out.contains("Gadget"));
    assert_snapshot!(run.err, @r"
    warning: a.yaml:21: the document ends above, and kubectl ignores the text from here to the next `---`
    warning: b.yaml:5: the document ends above, and kubectl ignores the text from here to the next `---`
    ");
}

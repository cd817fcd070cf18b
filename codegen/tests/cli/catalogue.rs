//! A catalogue of JSON Schemas as `--crds`.

use insta::assert_snapshot;
use serde_json::json;

use crate::folder::Folder;

fn schema() -> String {
    let fields = json!({
        "size": {"type": ["integer", "null"], "exclusiveMaximum": 4},
        "port": {"oneOf": [{"type": "string"}, {"type": "integer"}]},
        "free": {"type": "object"},
        "hue": {"const": "red"},
    });
    let spec = json!({"type": "object", "additionalProperties": false, "properties": fields, "x-kubernetes-validations": [{"rule": "!has(self.size) || self.size != 2"}]});
    json!({"$schema": "http://json-schema.org/schema#", "type": "object", "properties": {"metadata": {"type": "object"}, "spec": spec}}).to_string()
}

fn widget(name: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: example.com/v1, kind: Widget, metadata: {{name: {name}}}, spec: {{{spec}}}}}\n"
    )
}

#[test]
fn each_layout_gives_the_servers_verdicts() {
    let specs = [
        "size: null, port: http, free: {a: 1}, hue: red",
        "size: 4, port: true, hue: blue, sise: 1",
        "size: 2",
    ];
    let objects = Vec::from_iter(
        ["a", "b", "c"]
            .iter()
            .zip(specs)
            .map(|(name, spec)| widget(name, spec)),
    )
    .join("---\n");
    let reports = [
        "example.com/widget_v1.json",
        "widget_v1.json",
        "widget-example-v1.json",
    ]
    .map(|file| {
        let folder = Folder::new();
        let run = folder
            .put(&format!("schemas/{file}"), schema())
            .put("a.yaml", &objects)
            .run("validate --crds schemas");
        run.out + &run.err
    });
    assert!(reports.iter().all(|report| *report == reports[0]));
    assert_snapshot!(reports[0], @r#"
    error: ./a.yaml:3: spec.sise: unknown field; did you mean "size"? (Widget b)
    error: ./a.yaml:3: spec.hue: "blue" is not one of "red" (Widget b)
    error: ./a.yaml:3: spec.port: must be an integer or a string, not a boolean (true) (Widget b)
    error: ./a.yaml:3: spec.size: must be less than 4, not 4 (Widget b)
    warning: ./a.yaml:3: the CEL rules were not checked; they run once the errors are fixed (Widget b)
    error: ./a.yaml:5: spec: failed rule: !has(self.size) || self.size != 2 (Widget c)
    1 valid, 2 invalid, 0 skipped
    "#);
}

#[test]
fn only_the_files_that_are_needed_are_read() {
    let folder = Folder::new();
    folder
        .put("schemas/example.com/widget_v1.json", schema())
        .put("schemas/example.com/anvil_v1.json", "{broken");
    let objects = [
        ("Widget", "Widget"),
        ("Widget", "Anvil"),
        ("Widget", "Widgte"),
        ("/v1", "/v2"),
        ("Widget", "Kettle"),
    ];
    let said = objects.map(|(old, new)| {
        let run = folder.put("a.yaml", widget("a", "").replace(old, new)).run(
            "validate --crds schemas/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json",
        );
        run.out + &run.err
    });
    assert_snapshot!(said.concat(), @r#"
    1 valid, 0 invalid, 0 skipped
    error: ./a.yaml:1: its schema cannot be used: schemas/example.com/anvil_v1.json:1: cannot be read as YAML or JSON: did not find expected ',' or '}' while parsing a flow mapping (Anvil a)
    0 valid, 1 invalid, 0 skipped
    error: ./a.yaml:1: kind: there is no CRD for Widgte of example.com/v1; did you mean "widget"? (Widgte a)
    0 valid, 1 invalid, 0 skipped
    error: ./a.yaml:1: apiVersion: the catalogue has Widget only in ["v1"] (Widget a)
    0 valid, 1 invalid, 0 skipped
    0 valid, 0 invalid, 1 skipped
    note: ./a.yaml:1: skipped: there is no CRD for Kettle of example.com/v1; pass `--crds` or `--skip example.com/Kettle`
    note: for a kind with no CRD, add one with `crd2rs add` or `--crds`, or name the kind in `--skip`
    "#);
}

#[test]
fn the_file_of_a_built_in_kind_is_not_taken_for_a_namesake() {
    for file in ["schemas/core/widget_v1.json", "schemas/widget-v1.json"] {
        let run = Folder::new()
            .put(file, schema())
            .put("a.yaml", widget("a", "size: 9"))
            .succeed("validate --crds schemas");
        assert_eq!(run.out, "0 valid, 0 invalid, 1 skipped\n");
    }
}

//! Input as people really have it.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::folder::{Folder, crd, embedded_crd, widget};

const WIDGET_JSON: &str = r#"{
	"kind": "CustomResourceDefinition", "apiVersion": "apiextensions.k8s.io\/v1", "metadata": {"name": "widgets.example.com"},
	"spec": {"scope": "Namespaced", "group": "example.com", "names": {"kind": "Widget", "plural": "widgets"}, "versions": [{
		"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {
			"spec": {"type": "object", "properties": {"size": {"type": "integer"}}}}}}}]}
}"#;

#[track_caller]
fn generated(input: impl AsRef<[u8]>) -> String {
    Folder::new()
        .put("in.yaml", input)
        .succeed("gen in.yaml")
        .out
}

/// The CRD that `crd()` would return.
fn definition(input: impl AsRef<[u8]>) -> Value {
    embedded_crd(&generated(input))
}

fn root_schema(definition: &Value) -> &Value {
    &definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
}

#[test]
fn other_spellings_give_the_same_output() {
    let clean = widget();
    let utf16: Vec<u8> = format!("\u{feff}{}", clean.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let from_cluster = clean
        .replace("metadata:\n", "metadata:\n  uid: a\n  creationTimestamp: null\n  annotations: {kubectl.kubernetes.io/last-applied-configuration: x}\n")
        .replace("  names: {", "  conversion: {strategy: None}\n  names: {listKind: WidgetList, singular: widget, ")
        + "status: {storedVersions: [v1]}";
    let spellings: [(&str, Vec<u8>); 11] = [
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("byte order mark", format!("\u{feff}{clean}").into()),
        ("UTF-16", utf16),
        ("JSON", WIDGET_JSON.into()),
        (
            "JSON objects in a row",
            format!("{{\"kind\": \"Pod\"}}\n{WIDGET_JSON}").into(),
        ),
        (
            "JSON after a comment",
            format!("# note\n---\n{}", WIDGET_JSON.replace("\\/", "/")).into(),
        ),
        (
            "kubectl get",
            format!(
                "apiVersion: v1\nkind: List\nitems:\n- {}",
                from_cluster.replace('\n', "\n  ")
            )
            .into(),
        ),
        (
            "helm template",
            format!("---\n# Source: a\n---\nkind: Pod\n---\n{clean}...\n---\n").into(),
        ),
        ("twice", format!("{clean}---\n{clean}").into()),
        (
            "joined files with marks",
            format!("\u{feff}kind: Pod\n---\n\u{feff}{clean}").into(),
        ),
        (
            "merge keys",
            format!(
                "status: &typed {{type: integer}}\n{}",
                crd("Widget", "size: {<<: *typed}")
            )
            .into(),
        ),
    ];
    let expected = generated(&clean);
    for (name, input) in spellings {
        assert!(generated(input) == expected, "{name}");
    }
}

/// Each expected value is what kubectl 1.34 makes of the text.
#[test]
fn scalars_mean_what_they_mean_to_kubectl() {
    let cases = [
        (
            "[yes, n, On, yEs, 'no', ~, =, 12:30, 2024-01-01]",
            json!([
                true,
                false,
                true,
                "yEs",
                "no",
                null,
                "=",
                "12:30",
                "2024-01-01"
            ]),
        ),
        (
            "[0644, 0o17, 089, 0x1F, -0b11, 1_000, 1e3, 2.0, .5]",
            json!([420, 15, 89, 31, -3, 1000, 1000, 2, 0.5]),
        ),
        (
            "[123e4567, 1.2.3, 0x, inf, -inf, 18446744073709551616]",
            json!([
                "123e4567",
                "1.2.3",
                "0x",
                "inf",
                "-inf",
                18446744073709551616.0
            ]),
        ),
        (
            "[!!str 1, !!int '1', !own 1, !!binary aGk=]",
            json!(["1", 1, "1", "hi"]),
        ),
        (
            "{y: 1, 0644: 2, 'on': 3, a: 4, a: 5}",
            json!({"true": 1, "420": 2, "on": 3, "a": 5}),
        ),
        (
            "{a: 1, <<: [{a: 2, b: 2}, {a: 3, c: 3}], b: 4}",
            json!({"a": 2, "b": 4, "c": 3}),
        ),
    ];
    for (yaml, expected) in cases {
        let definition = definition(crd(
            "Widget",
            &format!("size: {{type: integer, example: {yaml}}}"),
        ));
        assert_eq!(
            root_schema(&definition)["properties"]["spec"]["properties"]["size"]["example"],
            expected
        );
    }
}

#[test]
fn a_v1beta1_crd_keeps_its_meaning() {
    let legacy = "
        apiVersion: apiextensions.k8s.io/v1beta1
        kind: CustomResourceDefinition
        spec:
          group: example.com
          version: v1
          names: {kind: Widget, plural: widgets}
          subresources: {status: {}}
          additionalPrinterColumns: [{name: Size, type: integer, JSONPath: .spec.size}]
          validation:
            openAPIV3Schema:
              properties:
                spec: {properties: {size: {type: integer}}}
    ";
    let keep = "x-kubernetes-preserve-unknown-fields";
    let spec = json!({"type": "object", keep: true, "properties": {"size": {"type": "integer"}}});
    let version = json!({
        "name": "v1", "served": true, "storage": true, "subresources": {"status": {}},
        "additionalPrinterColumns": [{"name": "Size", "type": "integer", "jsonPath": ".spec.size"}],
        "schema": {"openAPIV3Schema": {"type": "object", keep: true, "properties": {"spec": spec}}},
    });
    assert_eq!(definition(legacy)["spec"]["versions"], json!([version]));

    let pruning = widget()
        .replace("k8s.io/v1", "k8s.io/v1beta1")
        .replace("  scope: Namespaced", "  preserveUnknownFields: false");
    assert!(generated(pruning) == generated(widget()));
}

#[test]
fn a_version_without_a_schema_holds_anything() {
    let definition = definition(widget().split("      schema:").next().unwrap());
    assert_eq!(
        *root_schema(&definition),
        json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})
    );
}

#[test]
fn input_past_the_limits_is_refused() {
    let nested = |levels| {
        crd(
            "Widget",
            &("a: {type: object, properties: {".repeat(levels) + &"}}".repeat(levels)),
        )
    };
    generated(nested(55));
    let aliases = |item: fn(usize) -> String, count| {
        (1..count).fold("a0: &a0 [some text]\n".to_owned(), |text, n| {
            format!("{text}a{n}: &a{n} [{}]\n", item(n - 1))
        })
    };
    let bomb = aliases(|previous| vec![format!("*a{previous}"); 10].join(", "), 12);
    let chain = aliases(|previous| format!("*a{previous}"), 200);
    let inputs = [
        nested(70),
        "[".repeat(100_000),
        "{\"a\":".repeat(100_000),
        bomb,
        chain,
        "&a [*a]".into(),
    ];
    assert_snapshot!(inputs.map(|input| Folder::new().put("in.yaml", input).fail(1, "gen in.yaml --out out")).concat(), @r"
    error: in.yaml:19: cannot be read as YAML or JSON: it is nested more than 127 levels deep
    error: in.yaml:1: cannot be read as YAML or JSON: it is nested more than 127 levels deep
    error: in.yaml:1: cannot be read as YAML or JSON: it is nested more than 127 levels deep
    error: in.yaml:7: cannot be read as YAML or JSON: its aliases expand to more than 256 MiB
    error: in.yaml:127: cannot be read as YAML or JSON: it is nested more than 127 levels deep
    error: in.yaml:1: cannot be read as YAML or JSON: an alias is inside its own anchor
    ");
}

#[test]
fn two_copies_of_a_version_keep_what_either_has() {
    let with =
        |entry: &str| widget().replace("      schema:", &format!("      {entry}\n      schema:"));
    let (status, columns) = (
        "subresources: {status: {}}",
        "additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]",
    );
    let folder = Folder::new();
    folder
        .put("a.yaml", with(status))
        .put("b.yaml", with(columns));
    folder.put("both.yaml", with(&format!("{status}\n      {columns}")));
    assert_eq!(
        folder.succeed("gen a.yaml b.yaml").out,
        folder.succeed("gen both.yaml").out
    );
}

#[test]
fn a_default_that_a_reused_type_cannot_read_gets_no_method() {
    let properties = ["message", "reason", "status", "type"]
        .map(|name| format!("{name}: {{type: string}}"))
        .join(", ");
    let condition = format!(
        "{{type: object, required: [lastTransitionTime, message, reason, status, type], \
         properties: {{{properties}, lastTransitionTime: {{type: string, format: date-time}}, observedGeneration: {{type: integer}}}}}}"
    );
    let has_method = |time: &str| {
        let default = format!(
            "[{{type: A, status: B, reason: C, message: D, lastTransitionTime: '{time}'}}]"
        );
        let text = crd(
            "Widget",
            &format!("conditions: {{type: array, items: {condition}, default: {default}}}"),
        );
        Folder::new()
            .put("in.yaml", text)
            .succeed("gen in.yaml")
            .out
            .contains("fn conditions_or_default")
    };
    assert!(has_method("1970-01-01T00:00:00Z") && !has_method("9999-12-31T23:59:59Z"));
}

//! What the user reads when the input is wrong.

use insta::assert_snapshot;

use crate::folder::{Folder, crd, widget};

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    Folder::new()
        .put("in.yaml", text)
        .fail(1, "gen in.yaml --out out")
}

#[test]
fn unreadable_input() {
    assert!(refusal("a:\u{a0}1\nb: 2\n").contains("no-break space"));
    assert!(refusal("// note\n{\n\"a\": 1}").contains("`//` comments"));
    assert_snapshot!(refusal("a: 1\nb: [\n"), @r"error: in.yaml:2: cannot be read as YAML or JSON: a `[` or `{` is not closed, or lacks a value");
    assert_snapshot!(refusal(b"a: 1\nb: gr\xf6\xdfe\n"), @r"error: in.yaml:2: is not valid UTF-8; save it as UTF-8");
    assert_snapshot!(refusal("kind: Pod\n"), @r"error: in.yaml: holds no CustomResourceDefinition; name a file or folder that does");
    assert!(
        Folder::new()
            .fail(1, "gen nowhere.yaml")
            .starts_with("error: nowhere.yaml: ")
    );
}

#[test]
fn unrendered_templates() {
    assert_snapshot!(refusal(format!("{{{{- if .Values.crds }}}}\n{}{{{{- end }}}}\n", widget())), @r"error: in.yaml:1: cannot be read as YAML or JSON: a `[` or `{` is not closed, or lacks a value; this looks like an unrendered Helm template, so pass the output of `helm template --include-crds` instead");
    assert_snapshot!(refusal(widget().replace("group: example.com", "group: '{{ .Values.group }}'")), @r#"error: in.yaml:6: spec.group: "{{ .Values.group }}" is not a valid group: it must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.'; this looks like an unrendered Helm template, so pass the output of `helm template --include-crds` instead"#);
}

#[test]
fn every_schema_mistake_is_reported() {
    let properties = "a: {type: text}, b: {type: string, maxLength: many},\n                c: {$ref: '#/x'}, d: {type: array, items: [{type: string}]}";
    assert_snapshot!(refusal(crd("Widget", properties)), @r#"
    error: in.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.a.type: unknown type "text": it must be one of array, boolean, integer, number, object, string
    error: in.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.b.maxLength: expected an integer, found "many"
    error: in.yaml:20: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.c.$ref: the API server allows no `$ref` in a CRD: put the schema in its place
    error: in.yaml:20: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.d.items: expected a mapping, found a list
    "#);
}

#[test]
fn names_that_kubernetes_refuses() {
    let text = widget()
        .replace("group: example.com", "group: ../x")
        .replace("name: v1", "name: V1/..");
    assert_snapshot!(refusal(text.replace("kind: Widget", "kind: 1x").replace("  scope: Namespaced\n", "")), @r#"
    error: in.yaml:5: spec.scope: is required
    error: in.yaml:6: spec.group: "../x" is not a valid group: it must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.'
    error: in.yaml:7: spec.names.kind: "1x" is not a valid kind: it must be at most 63 letters, digits and '-', start with a letter, and end with a letter or digit
    error: in.yaml:9: spec.versions[0].name: "V1/.." is not valid: it must be at most 63 lowercase letters, digits and '-', start with a letter, and end with a letter or digit
    "#);
}

#[test]
fn two_schemas_for_one_version() {
    let folder = Folder::new();
    folder
        .put("a.yaml", widget())
        .put("b.yaml", crd("Widget", "size: {type: string}"));
    assert_snapshot!(folder.fail(1, "gen a.yaml b.yaml"), @r"error: b.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.size.type: Widget v1 has a different schema at a.yaml:19; keep only one, or leave files out with `--exclude`");
}

#[test]
fn two_kinds_with_one_module() {
    let second = crd("HttpRoute", "").replace("httproutes", "routes");
    assert_snapshot!(refusal(format!("{}---\n{second}", crd("HTTPRoute", ""))), @r"error: in.yaml:21: HttpRoute would be `http_route` in Rust, and so would HTTPRoute at in.yaml:1; generate them in separate runs");
}

#[test]
fn a_misspelt_setting() {
    let folder = Folder::new();
    folder.put("crd2rs.toml", "inputs = ['a.yaml']\nwiht = ['pulumi']\n");
    assert_snapshot!(folder.fail(1, "gen"), @r"error: crd2rs.toml:2: unknown field `wiht`, expected one of `required-version`, `inputs`, `source`, `exclude`, `out`, `lock`, `crate`, `with`, `runtime`, `groups`, `kinds`, `versions`, `docs`, `setters`, `builders`, `reuse`, `conversions`, `int32`, `rust`, `k8s-openapi`, `kubernetes`, `oldest-kubernetes`, `derive`, `attributes`, `type`, `terraform`, `validate`, `package`, `dependencies`, `dev-dependencies`, `features`, `lints`, `reexports`, `standalone-kubernetes`");
}

#[test]
fn wrong_usage() {
    let folder = Folder::new();
    folder.put("a.yaml", widget());
    let runs = [
        "gen",
        "gen a.yaml --check",
        "gen a.yaml --crate a",
        "gen a.yaml --crate 1a --out o",
        "gen a.yaml --crate a --out o --with pulumi",
    ];
    assert_snapshot!(runs.map(|arguments| folder.fail(2, arguments)).concat(), @r#"
    error: no input: name a file or folder that holds CRDs, or run this where your crd2rs.toml is
    error: there is no folder to write or check: set `--out`
    error: a crate needs a folder: set `--out`
    error: "1a" is not a crate name: use letters, digits, `-` and `_`, and no Rust keyword
    error: a crate with faces needs `--runtime`: the folder of crd2rs-runtime, or the URL of its repository
    "#);
    assert!(
        folder
            .fail(2, "gen a.yaml --with helm")
            .contains("unknown face \"helm\"")
    );
    assert_snapshot!(folder.fail(1, "gen a.yaml --crate a --out o --with pulumi --runtime here"), @r"error: here: is not the folder of the crate crd2rs-runtime, nor a URL; give the folder `runtime` of a checkout of crd2rs");
}

#[test]
fn oddities_are_warnings() {
    let folder = Folder::new();
    folder.put(
        "a.yaml",
        crd("Widget", "a: {type: integer, default: many, maxmum: 3}"),
    );
    assert_snapshot!(folder.succeed("gen a.yaml").err, @r"
    warning: a.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.a.default: the default does not fit the field's schema, so it gets no `_or_default` method
    warning: a.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.a.maxmum: a CRD has no such field, so it is ignored
    ");
}

#[test]
fn a_key_below_a_table_is_told_to_move() {
    let folder = Folder::new();
    folder.put(
        "crd2rs.toml",
        "[terraform]\nstrict = true\ninputs = ['crds']",
    );
    assert_snapshot!(folder.refuse(1, "gen"), @"error: crd2rs.toml:3: `inputs` is not a key of this table; move it above the file's first table");
    folder.put("crd2rs.toml", "[terraform]\ninput = ['crds']");
    assert!(folder.refuse(1, "gen").contains("unknown field `input`"));
}

//! OpenAPI documents as input.

use serde_json::{Value, json};

use crate::folder::{Folder, widget};

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// A document with the kind Widget, whose schema is called `root` and whose spec is `Spec`.
fn document(group: &str, root: &str, mut schemas: Value) -> String {
    let id = json!({"group": group, "version": "v1", "kind": "Widget"});
    schemas[root] = json!({"type": "object", "x-kubernetes-group-version-kind": [id], "properties": {"spec": reference("Spec")}});
    let paths = json!({format!("/apis/{group}/v1/widgets"): {"post": {"x-kubernetes-group-version-kind": id}}});
    json!({"openapi": "3.0.0", "paths": paths, "components": {"schemas": schemas}}).to_string()
}

fn failure(text: String) -> String {
    Folder::new().put("api.json", text).fail(1, "gen api.json")
}

#[test]
fn mistakes_name_their_place() {
    let with_spec = |spec| failure(document("apps", "Widget", json!({"Spec": spec})));
    insta::assert_snapshot!(
        [
            with_spec(json!({"properties": {"a": reference("Gone")}})),
            with_spec(json!({"$ref": "other.json#/Spec"})),
            with_spec(json!({"items": {"type": "text"}})),
            with_spec(json!({"properties": {"a": 1}})),
            failure(document("../x", "Widget", json!({}))),
            failure(document("support", "Widget", json!({}))),
            failure(document("apps", "Widget", json!({})).replace("openapi", "swagger")),
        ]
        .concat(),
        @r#"
    error: api.json:1: components.schemas.Spec.properties.a: the document has no schema "Gone"
    error: api.json:1: components.schemas.Spec: "other.json#/Spec" does not refer to this document's `components.schemas`
    error: api.json:1: components.schemas.Spec.items.type: unknown type "text": it must be one of array, boolean, integer, number, object, string
    error: api.json:1: components.schemas.Spec.properties.a: must be a schema
    error: api.json:1: paths./apis/../x/v1/widgets: "../x" is not a valid group: it must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.'
    error: api.json:1: paths./apis/support/v1/widgets: the group "support" has a reserved name
    error: api.json:1: paths./apis/apps/v1/widgets: no schema in `definitions` is for Widget
    "#
    );
}

#[test]
fn references_cannot_blow_up() {
    let chain = |length: usize, link: fn(Value) -> Value| {
        let name = |index| {
            if index == 0 {
                "Spec".to_owned()
            } else {
                format!("S{index}")
            }
        };
        let links = (0..length).map(|index| (name(index), link(reference(&name(index + 1)))));
        failure(document(
            "apps",
            "Widget",
            links.chain([(name(length), json!({}))]).collect(),
        ))
    };
    assert!(
        chain(40, |next| json!({"properties": {"a": next, "b": next}}))
            .contains("more than 200000 fields")
    );
    assert!(chain(5000, |next| json!({"properties": {"a": next}})).contains("levels deep"));
    assert!(chain(5000, |next| next).contains("levels deep"));
}

#[test]
fn a_published_crd_keeps_its_meaning_and_gives_way_to_the_crd() {
    let spec = json!({"type": "object", "properties": {"size": {"type": "integer", "format": "int32", "default": 0}}});
    let folder = Folder::new();
    folder.put(
        "api.json",
        document(
            "example.com",
            "com.example.v1.Widget",
            json!({"Spec": spec}),
        ),
    );
    let source = folder.succeed("gen api.json").out;
    assert!(
        source.contains("pub fn size_or_default(&self) -> i64") && !source.contains("pub fn crd()")
    );
    folder.put("crd.yaml", widget());
    assert_eq!(
        folder.succeed("gen api.json crd.yaml").out,
        folder.succeed("gen crd.yaml").out
    );
}

#[test]
fn properties_beside_a_reference_are_added_to_it() {
    let text = json!({"type": "string"});
    let spec = json!({"allOf": [reference("Base")], "properties": {"own": text}});
    let schemas = json!({"Spec": spec, "Base": {"type": "object", "properties": {"base": text}}});
    let source = Folder::new()
        .put("api.json", document("apps", "Widget", schemas))
        .succeed("gen api.json")
        .out;
    assert!(source.contains("pub base:") && source.contains("pub own:"));
}

#[test]
fn a_version_that_the_crd_lacks_is_not_dropped_in_silence() {
    let published = document("example.com", "com.example.v1.Widget", json!({"Spec": {}}));
    let folder = Folder::new();
    folder
        .put("api.json", published.replace("v1", "v2"))
        .put("crd.yaml", widget());
    assert!(
        folder
            .succeed("gen api.json crd.yaml")
            .err
            .contains("Widget v2 is left out")
    );
}

#[test]
fn a_reference_counts_as_one_field() {
    // 16 levels of two fields each are 131,070 fields.
    let link = |next: usize| json!({"properties": {"a": reference(&format!("S{next}")), "b": reference(&format!("S{next}"))}});
    let mut schemas: Value = (1..16)
        .map(|level| (format!("S{level}"), link(level + 1)))
        .collect();
    (schemas["Spec"], schemas["S16"]) = (link(1), json!({"type": "string"}));
    let folder = Folder::new();
    folder.put("api.json", document("apps", "Widget", schemas));
    assert!(folder.succeed("gen api.json").out.contains("pub b:"));
}

fn as_v2(document: &str) -> Value {
    let mut document: Value = document
        .replace("components/schemas", "definitions")
        .parse()
        .unwrap();
    json!({"swagger": "2.0", "paths": document["paths"].take(), "definitions": document["components"]["schemas"].take()})
}

#[test]
fn v2_gives_what_v3_gives() {
    let spec = json!({"type": "object", "properties": {"port": reference("Port"), "size": {"type": "integer"}}});
    let v3 = document(
        "apps",
        "Widget",
        json!({"Spec": spec, "Port": {"type": "string", "format": "int-or-string"}}),
    );
    let folder = Folder::new();
    folder
        .put("v2.json", as_v2(&v3).to_string())
        .put("v3.json", v3);
    let run = folder.succeed("gen v2.json");
    assert_eq!(
        (run.out, &*run.err),
        (folder.succeed("gen v3.json").out, "")
    );
    assert_eq!(folder.succeed("diff v3.json v2.json").out, "");
}

#[test]
fn in_v2_a_field_of_a_crd_without_a_type_takes_anything() {
    let spec = json!({"type": "object", "properties": {"free": {}}});
    let v3 = document(
        "example.com",
        "com.example.v1.Widget",
        json!({"Spec": spec}),
    );
    let object = |(name, free)| {
        format!(
            "{{apiVersion: example.com/v1, kind: Widget, metadata: {{name: {name}}}, spec: {{free: {free}}}}}\n---\n"
        )
    };
    let folder = Folder::new();
    folder.put("v2.json", as_v2(&v3).to_string()).put(
        "a.yaml",
        [("a", "null"), ("b", "{a: 1}")].map(object).concat(),
    );
    assert_eq!(
        folder.succeed("validate --crds v2.json a.yaml").out,
        "2 valid, 0 invalid, 0 skipped\n"
    );
}

#[test]
fn without_paths_the_plural_and_the_scope_are_guessed() {
    let kind = |group: &str, kind: &str| {
        let id = json!({"group": group, "version": "v1", "kind": kind});
        json!({"type": "object", "x-kubernetes-group-version-kind": [id], "properties": {"items": {"type": "integer"}}})
    };
    let definitions = json!({
        "v1.Policy": kind("example.com", "Policy"),
        "v1.PolicyList": kind("example.com", "PolicyList"),
        "io.k8s.api.core.v1.Pod": kind("", "Pod"),
    });
    let folder = Folder::new();
    folder.put(
        "swagger.json",
        json!({"swagger": "2.0", "paths": {}, "definitions": definitions}).to_string(),
    );
    let run = folder.succeed("gen swagger.json");
    assert_eq!(run.out.matches("const URL_PATH_SEGMENT").count(), 1);
    insta::assert_snapshot!(run.err, @r#"warning: swagger.json:1: definitions.v1.Policy: the document has no path for Policy, so its plural and scope are guessed: "policies" and Namespaced; if they are wrong, give its CRD as an input"#);

    folder.put("crd.yaml", crate::folder::crd("Policy", ""));
    let run = folder.succeed("gen swagger.json crd.yaml");
    assert_eq!(
        (run.out, &*run.err),
        (folder.succeed("gen crd.yaml").out, "")
    );
}

//! The schema that each kind of OpenAPI construct gives.
#![cfg(feature = "terraform")]

mod terraform_support;

use crd2rs_runtime::terraform::{Attribute, DataSource, Schema, Type};
use serde_json::{Value, json};
use terraform_support::widget;

const OPEN: &str = "x-kubernetes-preserve-unknown-fields";
const EMBEDDED: &str = "x-kubernetes-embedded-resource";

fn typed(name: &str) -> Value {
    json!({"type": name})
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn map(values: Value) -> Value {
    json!({"type": "object", "additionalProperties": values})
}

fn int_or_string() -> Value {
    json!({"x-kubernetes-int-or-string": true})
}

fn with(flag: &str, mut schema: Value) -> Value {
    schema[flag] = true.into();
    schema
}

fn schema_with(spec: Value) -> Schema {
    widget("Cluster", object(json!({"spec": spec}))).schema()
}

/// One line for a type. `dyn` marks the outermost dynamic types, `!` required attributes, `=`
/// computed ones, and `..` open objects.
fn outline(ty: &Type, inside_dynamic: bool) -> String {
    let dynamic = inside_dynamic || ty.is_dynamic();
    let shape = match ty {
        Type::List(element) => format!("[{}]", outline(element, dynamic)),
        Type::Map(element) => format!("Map<{}>", outline(element, dynamic)),
        Type::Object(object) => {
            let rest = if object.is_open() { ", .." } else { "" };
            format!("{{{}{rest}}}", outline_all(object.attributes(), dynamic))
        }
        scalar => format!("{scalar:?}"),
    };
    if dynamic && !inside_dynamic {
        format!("dyn {shape}")
    } else {
        shape
    }
}

fn outline_all<'a>(all: impl Iterator<Item = (&'a str, &'a Attribute)>, dynamic: bool) -> String {
    let outlines = all.map(|(name, attribute)| {
        let mark = match (
            attribute.is_required(),
            attribute.is_optional(),
            attribute.is_computed(),
        ) {
            (true, false, false) => "!",
            (false, true, false) => "",
            (false, false, true) => "=",
            flags => panic!("{name} has the flags {flags:?}"),
        };
        format!("{name}{mark}: {}", outline(attribute.ty(), dynamic))
    });
    outlines.collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_spec(spec: Value, expected: &str) {
    assert_eq!(
        outline(schema_with(spec).attribute("spec").unwrap().ty(), false),
        expected
    );
}

const METADATA: &str =
    "annotations: Map<String>, finalizers: [String], labels: Map<String>, name!: String";
const OWNERS: &str = "owner_references: [{api_version!: String, block_owner_deletion: Bool, controller: Bool, \
    kind!: String, name!: String, uid!: String}]";

#[test]
fn the_root_has_metadata_yaml_and_every_field_but_status() {
    let mut root = object(json!({
        "apiVersion": typed("string"), "kind": typed("string"), "metadata": typed("object"),
        "status": typed("object"), "spec": typed("object"), "packages": list(typed("string")),
    }));
    root["required"] = json!(["spec", "status"]);
    assert_eq!(
        outline_all(widget("Namespaced", root).schema().attributes(), false),
        format!(
            "metadata!: {{{METADATA}, namespace!: String, {OWNERS}}}, packages: [String], spec!: {{}}, yaml=: String"
        )
    );
}

#[test]
fn a_cluster_scoped_kind_has_no_namespace() {
    assert_eq!(
        outline_all(
            widget("Cluster", typed("object")).schema().attributes(),
            false
        ),
        format!("metadata!: {{{METADATA}, {OWNERS}}}, yaml=: String")
    );
}

#[test]
fn a_free_form_root_takes_a_spec_and_any_other_field() {
    let schema = widget("Cluster", with(OPEN, typed("object"))).schema();
    assert_eq!(
        outline_all(
            schema.attributes().filter(|(name, _)| *name != "metadata"),
            false
        ),
        "k8s_extra: dyn Map<FreeForm>, spec: dyn FreeForm, yaml=: String"
    );
    let wire_names: Vec<_> = schema.attributes().map(|(_, a)| a.wire_name()).collect();
    assert_eq!(wire_names, [None, Some("metadata"), Some("spec"), None]);
}

#[test]
fn an_open_root_keeps_its_declared_fields() {
    let root = object(json!({"spec": typed("string"), "k8sExtra": typed("boolean")}));
    let schema = widget("Cluster", with(OPEN, root)).schema();
    assert_eq!(
        outline_all(
            schema.attributes().filter(|(name, _)| *name != "metadata"),
            false
        ),
        "k8s_extra: dyn Map<FreeForm>, k8s_extra_2: Bool, spec: String, yaml=: String"
    );
}

#[test]
fn plain_shapes_stay_typed() {
    let scalars = json!({"b": typed("boolean"), "i": typed("integer"), "n": typed("number")});
    assert_spec(object(scalars.clone()), "{b: Bool, i: Integer, n: Number}");
    assert_spec(
        map(object(scalars)),
        "Map<{b: Bool, i: Integer, n: Number}>",
    );
    assert_spec(map(list(typed("string"))), "Map<[String]>");
    assert_spec(
        list(object(json!({"a": list(typed("object"))}))),
        "[{a: [{}]}]",
    );
    assert_spec(map(json!(false)), "{}");
}

#[test]
fn the_outermost_collection_around_a_dynamic_value_is_dynamic() {
    let port = || object(json!({"targetPort": int_or_string()}));
    assert_spec(
        object(json!({"a": port()})),
        "{a: {target_port: dyn IntOrString}}",
    );
    assert_spec(
        object(json!({"a": list(object(json!({"b": map(port())}))), "c": list(typed("string"))})),
        "{a: dyn [{b: Map<{target_port: IntOrString}>}], c: [String]}",
    );
    assert_spec(map(int_or_string()), "dyn Map<IntOrString>");
    assert_spec(list(json!({OPEN: true})), "dyn [FreeForm]");
}

#[test]
fn collections_of_collections_of_objects_are_dynamic() {
    let rule = || object(json!({"a": typed("string")}));
    assert_spec(list(list(rule())), "dyn [[{a: String}]]");
    assert_spec(
        list(object(json!({"b": map(list(rule()))}))),
        "dyn [{b: Map<[{a: String}]>}]",
    );
}

#[test]
fn open_objects_are_dynamic_and_know_their_fields() {
    let options = || object(json!({"logLevel": typed("string")}));
    assert_spec(with(OPEN, options()), "dyn {log_level: String, ..}");
    assert_spec(
        with("additionalProperties", options()),
        "dyn {log_level: String, ..}",
    );
    assert_spec(with(OPEN, list(options())), "dyn [{log_level: String, ..}]");
    assert_spec(with(OPEN, map(options())), "Map<{log_level: String}>");
    assert_spec(with(OPEN, typed("object")), "dyn FreeForm");
    assert_spec(map(json!(true)), "dyn FreeForm");
}

#[test]
fn embedded_resources_keep_api_version_kind_and_metadata() {
    assert_spec(with(EMBEDDED, with(OPEN, typed("object"))), "dyn FreeForm");
    assert_spec(
        with(EMBEDDED, object(json!({"data": typed("string")}))),
        "{api_version!: String, data: String, kind!: String, metadata: dyn FreeForm}",
    );
    let declared = json!({
        "kind": {"type": "string", "default": "Pod"},
        "metadata": object(json!({"generateName": typed("string")})),
    });
    assert_spec(
        with(EMBEDDED, object(declared.clone())),
        "{api_version!: String, kind: String, metadata: dyn {generate_name: String, ..}}",
    );
    assert_spec(
        with(EMBEDDED, with(OPEN, object(declared))),
        "dyn {kind: String, metadata: {generate_name: String, ..}, ..}",
    );
}

#[test]
fn a_default_or_nullable_makes_a_required_field_optional() {
    let mut spec = object(json!({
        "a": typed("string"),
        "b": {"type": "boolean", "default": false},
        "c": {"type": "string", "nullable": true},
        "d": {"type": "string", "nullable": true},
    }));
    spec["required"] = json!(["a", "b", "c"]);
    assert_spec(spec.clone(), "{a!: String, b: Bool, c: String, d: String}");
    let schema = schema_with(spec);
    let null_when_unset = ["spec.a", "spec.b", "spec.c", "spec.d"]
        .map(|path| schema.attribute(path).unwrap().is_null_when_unset());
    assert_eq!(null_when_unset, [false, false, true, false]);
}

#[test]
fn paths_step_through_collections_to_wire_names_and_descriptions() {
    let port = json!({"nodePort": {"type": "integer", "description": "A port."}});
    let mut root = object(json!({"spec": map(list(object(port)))}));
    root["description"] = "A widget.".into();
    let schema = widget("Cluster", root).schema();
    assert_eq!(schema.description(), Some("A widget."));
    let port = schema.attribute("spec.node_port").unwrap();
    assert_eq!(
        (port.wire_name(), port.description()),
        (Some("nodePort"), Some("A port."))
    );
    assert_eq!(schema.attribute("spec.nodePort"), None);
    assert_eq!(schema.attribute("spec.node_port.deeper"), None);
}

#[test]
fn a_schema_may_be_deeper_than_serde_json_allows_by_default() {
    let spec = (0..100).fold(typed("integer"), |inner, _| object(json!({"a": inner})));
    let path = format!("spec{}", ".a".repeat(100));
    assert_eq!(
        schema_with(spec).attribute(&path).unwrap().ty(),
        &Type::Integer
    );
}

use prost::Message;
use rmpv::Value as Packed;
use serde_json::{Value, json};

use super::*;
use crate::glue::Definition;
use crate::terraform::DataSource;

const CRD: &str = r#"{"spec": {
    "group": "example.com", "scope": "Cluster", "names": {"kind": "Door"},
    "versions": [{"name": "v1", "schema": {"openAPIV3Schema": {
        "type": "object", "x-kubernetes-preserve-unknown-fields": true,
        "properties": {"spec": {"type": "object", "required": ["keyHolder"], "properties": {
            "keyHolder": {"type": "string", "nullable": true},
            "maxWidth": {"type": "integer", "maximum": 9, "description": "How wide it may be."},
            "isOpen": {"type": "boolean"},
            "ports": {"type": "array", "items": {"x-kubernetes-int-or-string": true}},
            "byName": {"type": "object", "additionalProperties": {"type": "object", "properties": {"lockCode": {"type": "string"}}}},
            "freeForm": {"x-kubernetes-preserve-unknown-fields": true},
            "range": {
                "type": "object", "properties": {"low": {"type": "integer"}, "high": {"type": "integer"}},
                "x-kubernetes-validations": [{"rule": "has(self.high) && self.low < self.high", "fieldPath": ".low", "message": "too high"}]
            }
        }}}
    }}}]
}}"#;

struct Door(&'static Definition);

impl DataSource for Door {
    type Data = Value;

    fn _definition(&self) -> &'static Definition {
        self.0
    }
}

static DOOR: Definition = Definition::new("example.com", "v1", "Door", || CRD.to_owned());

/// The string `?` stands for an unknown value.
fn pack(value: &Value) -> Packed {
    match value {
        Value::Null => Packed::Nil,
        Value::Bool(value) => (*value).into(),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().unwrap().into(), Packed::from),
        Value::String(text) if text == "?" => Packed::Ext(0, vec![0]),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(pack).collect(),
        Value::Object(fields) => Packed::Map(
            fields
                .iter()
                .map(|(key, value)| (key.as_str().into(), pack(value)))
                .collect(),
        ),
    }
}

fn request(spec: Packed, extra: &Value) -> ConfigRequest {
    let fields = [
        ("metadata", pack(&json!({"name": "a"}))),
        ("spec", spec),
        ("k8s_extra", pack(extra)),
        ("yaml", Packed::Nil),
    ];
    let mut msgpack = Vec::new();
    rmpv::encode::write_value(
        &mut msgpack,
        &Packed::Map(fields.map(|(name, value)| (name.into(), value)).into()),
    )
    .unwrap();
    ConfigRequest {
        type_name: "k8s_example_com_door_v1_manifest".into(),
        config: DynamicValue {
            msgpack,
            json: Vec::new(),
        },
    }
}

fn rendered(spec: Packed, extra: &Value) -> Value {
    let state = state(&Provider::new().with(Door(&DOOR)), &request(spec, extra)).unwrap();
    serde_saphyr::from_str(
        rmpv::decode::read_value(&mut &*state.msgpack).unwrap()["yaml"]
            .as_str()
            .unwrap(),
    )
    .unwrap()
}

fn problems(spec: Value) -> Vec<String> {
    let response = validate(
        &Provider::new().with(Door(&DOOR)),
        &request(pack(&spec), &Value::Null),
    );
    response
        .diagnostics
        .into_iter()
        .map(|diagnostic| diagnostic.detail)
        .collect()
}

#[test]
fn values_convert_as_in_terraform_and_only_attributes_are_renamed() {
    let spec = json!({
        "max_width": "3", "is_open": "true", "ports": [80, "80"], "range": null,
        "by_name": {"front_door": {"lock_code": 1234}}, "free_form": {"snake_case": [null, 0.5]},
    });
    let expected = json!({
        "keyHolder": null, "maxWidth": 3, "isOpen": true, "ports": [80, "80"],
        "byName": {"front_door": {"lockCode": "1234"}}, "freeForm": {"snake_case": [null, 0.5]},
    });
    let manifest = rendered(pack(&spec), &json!({"other_field": 1}));
    assert_eq!(
        (&manifest["spec"], &manifest["other_field"]),
        (&expected, &json!(1))
    );
}

#[test]
fn a_digit_converts_to_a_bool() {
    for (text, value) in [("1", true), ("0", false)] {
        let manifest = rendered(pack(&json!({"is_open": text})), &Value::Null);
        assert_eq!(manifest["spec"]["isOpen"], value);
    }
}

#[test]
fn a_dynamic_values_type_tells_numbers_from_text() {
    let ty = json!(["object", {"free_form": ["tuple", ["number", "string", ["list", "number"]]]}]);
    let spec = vec![
        ty.to_string().into_bytes().into(),
        pack(&json!({"free_form": ["0.1", "0.1", ["0.2"]]})),
    ];
    assert_eq!(
        rendered(Packed::Array(spec), &Value::Null)["spec"]["freeForm"],
        json!([0.1, "0.1", [0.2]])
    );
}

#[test]
fn mistakes_name_their_attribute() {
    let spec =
        json!({"by_name": {"a": {"lockCode": "1"}, "b": {"lock_cod": "1"}}, "ports": [1, 1.5]});
    let expected = [
        r#"spec.by_name["a"]: has no attribute "lockCode"; did you mean "lock_code"?"#,
        r#"spec.by_name["b"]: has no attribute "lock_cod"; did you mean "lock_code"?"#,
        "spec.ports[1]: must be a whole number or a string, and a number like this one does not convert to that",
    ];
    assert_eq!(problems(spec), expected);
    assert!(
        matches!(&problems(json!({"range": {"low": 2, "high": 1}}))[..], [only] if only.starts_with("spec.range.low: "))
    );
}

#[test]
fn unknown_values_hide_only_the_errors_that_depend_on_them() {
    assert_eq!(problems(json!("?")), [""; 0]);
    assert_eq!(
        problems(json!({"key_holder": "?", "ports": ["?", 1], "range": {"low": 2, "high": "?"}})),
        [""; 0]
    );
    let problems =
        problems(json!({"is_open": "?", "max_width": 10, "range": {"low": 2, "high": 1}}));
    let paths: Vec<_> = problems
        .iter()
        .filter_map(|problem| problem.split(':').next())
        .collect();
    assert_eq!(paths, ["spec.max_width", "spec.range.low"]);
}

#[test]
fn a_schema_that_is_too_large_loses_descriptions_and_then_nesting() {
    let schema = Door(&DOOR).schema();
    let told = |max_bytes| {
        advertise::all(&[("a", &schema)], max_bytes)
            .remove("a")
            .unwrap()
            .block
    };
    let spec = |block: &super::super::messages::Block| {
        let nested = block
            .attributes
            .iter()
            .find(|attribute| attribute.name == "spec")
            .unwrap()
            .nested
            .as_ref();
        nested.map(|nested| {
            nested
                .attributes
                .iter()
                .any(|attribute| !attribute.description.is_empty())
        })
    };
    let full = told(usize::MAX);
    let bare = told(full.encoded_len() - 1);
    let flat = told(bare.encoded_len() - 1);
    assert_eq!(
        [spec(&full), spec(&bare), spec(&flat)],
        [Some(true), Some(false), None]
    );
}

#[test]
fn two_kinds_with_one_name_are_an_error() {
    static OTHER: Definition = Definition::new("example", "v1", "ComDoor", || CRD.to_owned());
    let diagnostics = schema(&Provider::new().with(Door(&DOOR)).with(Door(&OTHER))).diagnostics;
    assert!(
        diagnostics[0]
            .detail
            .starts_with("Door of example.com/v1 and ComDoor of example/v1 would both be")
    );
}

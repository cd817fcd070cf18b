//! `JsonSchema`, without a server.

use crd2rs_workspace::pumps::example_com::v1::{Pump, PumpSpec, pump};
use schemars::schema_for;
use serde_json::json;

#[test]
fn a_schema_has_its_crd_s_rules_and_no_filler() {
    let spec = schema_for!(PumpSpec).to_value();
    let fields = &spec["properties"];
    assert_eq!(
        fields["speed"],
        json!({"type": "integer", "maximum": 10, "description": "Litres a second."})
    );
    assert_eq!(fields["tank"], json!({"type": "string"}));
    assert_eq!(
        fields["extra"],
        json!({"x-kubernetes-preserve-unknown-fields": true})
    );
    assert_eq!(fields["filter"]["properties"]["mesh"]["default"], 5);
    assert_eq!(
        fields["pipes"]["x-kubernetes-list-map-keys"],
        json!(["name", "side"])
    );
    assert_eq!(
        spec["x-kubernetes-validations"][0]["message"],
        "needs water"
    );
    // Inside the spec, a shared type has the rules of that use.
    assert_eq!(fields["inlet"]["properties"]["bar"]["maximum"], 4);
}

#[test]
fn a_shared_type_accepts_what_any_use_does() {
    let schema = schema_for!(pump::Inlet).to_value();
    let fields = json!({"bar": {"type": "integer", "minimum": 1, "maximum": 9}, "label": {"type": "string"}});
    assert_eq!(schema["properties"], fields);
    assert_eq!(
        schema["x-kubernetes-validations"],
        json!([{"rule": "has(self.bar)"}])
    );
    assert_eq!(schema_for!(pump::Power).get("oneOf"), None);
}

#[test]
fn a_root_is_an_embedded_resource() {
    let schema = schema_for!(Pump).to_value();
    assert_eq!(schema["x-kubernetes-embedded-resource"], true);
    assert_eq!(
        schema["properties"]["apiVersion"]["enum"],
        json!(["example.com/v1"])
    );
    assert_eq!(schema["required"], json!(["metadata", "spec"]));
}

//! A data source for any schema, built as generated code builds one.

use crd2rs_runtime::glue::Definition;
use crd2rs_runtime::terraform::DataSource;
use serde_json::{Value, json};

pub struct Source(pub &'static Definition);

impl DataSource for Source {
    type Data = Value;

    fn _definition(&self) -> &'static Definition {
        self.0
    }
}

/// `example.com/v1` `Widget`. Its CRD lists another version first, with another schema.
pub fn widget(scope: &str, schema: Value) -> Source {
    let older = json!({"type": "object", "properties": {"older": {"type": "string"}}});
    let crd = json!({"spec": {"group": "example.com", "names": {"kind": "Widget"}, "scope": scope, "versions": [
        {"name": "v1alpha1", "schema": {"openAPIV3Schema": older}},
        {"name": "v1", "schema": {"openAPIV3Schema": schema}},
    ]}});
    let definition = Definition::of(&crd.into(), "v1");
    Source(Box::leak(Box::new(definition)))
}

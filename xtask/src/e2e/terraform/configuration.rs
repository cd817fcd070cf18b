//! An object as a block of `.tf.json`.

use crd2rs_schema::{Schema, terraform as names};
use serde_json::{Map, Value, json};

use crate::project::KindId;

/// Both CLIs would read a template in any text.
fn literal(text: &str) -> String {
    text.replace("${", "$${").replace("%{", "%%{")
}

pub fn resource_type(object: &Value) -> String {
    let KindId { api_version, kind } = KindId::of(object);
    let (group, version) = crd2rs_schema::version::split(&api_version);
    names::resource(group, &kind, version)
}

/// The object as the body of a Terraform block. Of `metadata`, it has only what a block can.
pub fn block(object: &Value, root: Schema) -> Value {
    let mut block = json!({"metadata": {}});
    for key in ["name", "namespace", "labels", "annotations"]
        .into_iter()
        .filter(|key| !object["metadata"][key].is_null())
    {
        block["metadata"][key] = value(&object["metadata"][key], Schema::anything());
    }
    let attributes = names::top_level_attributes(root);
    for (key, field) in object.as_object().into_iter().flatten() {
        let field = value(field, root.property(key).unwrap_or_else(Schema::anything));
        match attributes.iter().find(|(wire, _)| wire == key) {
            Some((_, name)) => block[name] = field,
            None if ["apiVersion", "kind", "metadata", "status"].contains(&key.as_str()) => {}
            None => block[names::EXTRA][key] = field,
        }
    }
    block
}

fn value(own: &Value, schema: Schema) -> Value {
    match own {
        Value::String(text) => literal(text).into(),
        Value::Array(items) => items
            .iter()
            .map(|item| value(item, schema.items().unwrap_or_else(Schema::anything)))
            .collect(),
        Value::Object(fields) => {
            let mut wires: Vec<_> = schema.properties().map(|(name, _)| name).collect();
            if schema.is_embedded_resource() && !schema.is_open() && !wires.contains(&"apiVersion")
            {
                wires.push("apiVersion");
            }
            let attributes = names::nested_attributes(&wires);
            let field = |(key, field): (&String, &Value)| {
                let name = wires
                    .iter()
                    .position(|wire| wire == key)
                    .map(|index| attributes[index].clone());
                (
                    name.unwrap_or_else(|| literal(key)),
                    value(field, schema.child(key).unwrap_or_else(Schema::anything)),
                )
            };
            fields.iter().map(field).collect::<Map<_, _>>().into()
        }
        other => other.clone(),
    }
}

//! The state of a `kubernetes_manifest` of hashicorp/kubernetes, which a `moved` block brings over.

use serde_json::{Map, Value, json};

use crate::terraform::provider::messages::Diagnostic;

pub(super) const TYPE_NAME: &str = "kubernetes_manifest";

pub(super) struct Foreign {
    /// As it was configured. An object that was only imported has no more than its name.
    pub manifest: Value,
    /// The object as that provider last read it, without its UID.
    pub object: Value,
    /// `None` if the object was only imported.
    pub manager: Option<String>,
    pub forces: bool,
    /// As this provider spells it.
    pub wait_for: Value,
}

impl Foreign {
    pub fn read(state: &[u8]) -> Result<Self, Diagnostic> {
        let state: Value = crate::deep_json::read(state).map_err(refusal)?;
        // A dynamic attribute is stored with its type, and `object` has a null for every field that is not set.
        let (configured, object) = (
            &state["manifest"]["value"],
            without_nulls(&state["object"]["value"]),
        );
        let manifest = match configured {
            Value::Null => without_nulls(&json!({
                "apiVersion": object["apiVersion"],
                "kind": object["kind"],
                "metadata": {"name": object["metadata"]["name"], "namespace": object["metadata"]["namespace"]},
            })),
            configured => configured.clone(),
        };
        if !manifest["metadata"]["name"].is_string() {
            return Err(refusal(format!(
                "The state of that {TYPE_NAME} names no object."
            )));
        }
        let (settings, wait) = (&state["field_manager"][0], &state["wait"][0]);
        let (condition, fields) = (
            &wait["condition"][0],
            [&wait["fields"], &state["wait_for"]["fields"]],
        );
        let wait_for = without_nulls(&json!({
            "condition": condition["type"],
            "status": Some(&condition["status"]).filter(|status| *status != "True"),
            "fields": fields.into_iter().find(|fields| fields.is_object()),
            "rollout": (wait["rollout"] == true).then_some(true),
        }));
        Ok(Self {
            manifest,
            object,
            manager: configured
                .is_object()
                .then(|| settings["name"].as_str().unwrap_or("Terraform").to_owned()),
            forces: settings["force_conflicts"] == true,
            wait_for: if wait_for == json!({}) {
                Value::Null
            } else {
                wait_for
            },
        })
    }

    pub fn text(&self, key: &str) -> &str {
        self.manifest[key].as_str().unwrap_or_default()
    }
}

pub(super) fn refusal(cause: impl ToString) -> Diagnostic {
    Diagnostic::error("Cannot move the resource", cause)
}

fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        Value::Object(fields) => {
            let set = fields.iter().filter(|(_, field)| !field.is_null());
            Map::from_iter(set.map(|(key, field)| (key.clone(), without_nulls(field)))).into()
        }
        single => single.clone(),
    }
}

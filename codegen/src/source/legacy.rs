//! Rewrites an `apiextensions.k8s.io/v1beta1` CRD as the `v1` CRD with the same meaning.

use crd2rs_schema::{Schema, Type, keyword};
use serde_json::{Map, Value, json};

use super::origin::Origin;
use super::typed;
use crate::report::Report;

/// Returns the place of the schema, if all versions share one.
pub(super) fn upgrade(crd: &mut Value, origin: &Origin, report: &mut Report) -> Option<Origin> {
    crd["apiVersion"] = "apiextensions.k8s.io/v1".into();
    let spec = crd.get_mut("spec")?.as_object_mut()?;
    spec.entry("scope").or_insert("Namespaced".into());
    spec.entry("preserveUnknownFields").or_insert(true.into());
    if let Some(name) = spec.remove("version") {
        let only = json!([{"name": name, "served": true, "storage": true}]);
        spec.entry("versions").or_insert(only);
    }
    if let Some(Value::Object(conversion)) = spec.get_mut("conversion") {
        upgrade_conversion(conversion);
    }

    // Fitted here, so that a mistake is reported once and where it was written.
    let at = origin.keys(&["spec", "validation", "openAPIV3Schema"]);
    let mut validation = spec.remove("validation").unwrap_or_default();
    let schema_origin = validation.get_mut("openAPIV3Schema").map(|schema| {
        let errors_before = report.errors.len();
        typed::fit_schema(schema, &at, report);
        if report.errors.len() > errors_before {
            *schema = Value::Null;
        }
        at
    });
    let shared = [
        ("schema", Some(validation)),
        ("subresources", spec.remove("subresources")),
        (
            "additionalPrinterColumns",
            spec.remove("additionalPrinterColumns"),
        ),
    ];
    for version in spec.get_mut("versions")?.as_array_mut()? {
        let version = version.as_object_mut()?;
        for (key, value) in &shared {
            version
                .entry(*key)
                .or_insert_with(|| value.clone().unwrap_or_default());
        }
        let columns = version["additionalPrinterColumns"]
            .as_array_mut()
            .into_iter()
            .flatten();
        for column in columns.filter_map(Value::as_object_mut) {
            if let Some(path) = column.remove("JSONPath") {
                column.insert("jsonPath".into(), path);
            }
        }
    }
    schema_origin
}

fn upgrade_conversion(conversion: &mut Map<String, Value>) {
    let review_versions = conversion
        .remove("conversionReviewVersions")
        .unwrap_or(json!(["v1beta1"]));
    if let Some(client) = conversion.remove("webhookClientConfig") {
        let webhook = json!({"clientConfig": client, "conversionReviewVersions": review_versions});
        conversion.insert("webhook".into(), webhook);
    }
}

/// Says in each node what `preserveUnknownFields: true` said of the whole CRD: nothing is pruned.
pub(super) fn keep_unknown_fields(root: &mut Value) {
    root["type"] = root.get("type").cloned().unwrap_or("object".into());
    open(root);
    // `v1` lets a schema say nothing of `metadata` but its name.
    if let Some(Value::Object(metadata)) = root.pointer_mut("/properties/metadata") {
        metadata.retain(|key, _| key == "properties");
        metadata.insert("type".into(), "object".into());
        if let Some(Value::Object(properties)) = metadata.get_mut("properties") {
            properties.retain(|key, _| key == "name" || key == "generateName");
        }
    }
}

fn open(schema: &mut Value) {
    // These schemas did not have to be structural, and often leave the type implied.
    let view = Schema::new(schema);
    let implied = view.implied_type().filter(|_| view.ty().is_none());
    let Some(keywords) = schema.as_object_mut() else {
        return;
    };
    if let Some(ty) = implied {
        let name = if ty == Type::Array { "array" } else { "object" };
        keywords.insert("type".into(), name.into());
    }
    let ty = keywords.get("type").and_then(Value::as_str);
    let is_list = ty == Some("array");
    let is_map = keywords
        .get("additionalProperties")
        .is_some_and(Value::is_object);
    let is_free = ty.is_none() && !keywords.contains_key(keyword::INT_OR_STRING);
    if is_free || (ty == Some("object") && !is_map) {
        keywords.insert(keyword::PRESERVE_UNKNOWN_FIELDS.into(), true.into());
    }
    if is_list {
        keywords.entry("items").or_insert(json!({}));
    }
    children(keywords).for_each(open);
}

/// The schemas of a node's fields, items and values.
pub(super) fn children(keywords: &mut Map<String, Value>) -> impl Iterator<Item = &mut Value> {
    keywords
        .iter_mut()
        .flat_map(|(keyword, value)| match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().collect(),
            ("items" | "additionalProperties", child) => vec![child],
            _ => Vec::new(),
        })
}

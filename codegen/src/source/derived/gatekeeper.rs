//! Gatekeeper's ConstraintTemplate, which gives a kind of constraint.
//!
//! What is added follows the constraint framework, and Gatekeeper's own schema for `match`.

use crd2rs_schema::keyword;
use serde_json::{Value, json};

use super::draft::{Draft, user_schema};
use super::parts::{joined, list, object, text, text_map, texts};
use crate::report::Report;
use crate::settings::Selection;
use crate::source::document::Document;
use crate::source::{legacy, names};

pub(super) const KIND: (&str, &str) = ("templates.gatekeeper.sh", "ConstraintTemplate");
const GROUP: &str = "constraints.gatekeeper.sh";

pub(super) fn drafts(
    document: &Document,
    selection: &Selection,
    report: &mut Report,
) -> Vec<Draft> {
    let template = &document.value;
    let spec = &template["spec"]["crd"]["spec"];
    let at = document.origin.keys(&["spec", "crd", "spec"]);
    let kind = spec["names"]["kind"].as_str();
    if !selection.takes_kind(GROUP, kind.unwrap_or_default()) {
        return Vec::new();
    }
    if let Err(cause) = kind.map_or(Err("is required".to_owned()), names::check_kind) {
        (report.errors).push(at.keys(&["names", "kind"]).diagnostic(cause));
    }
    let at = at.keys(&["validation"]);
    let mut parameters = user_schema(&spec["validation"], &at, report);
    let is_v1 = template["apiVersion"]
        .as_str()
        .is_some_and(|text| text.ends_with("/v1"));
    if spec["validation"]["legacySchema"]
        .as_bool()
        .unwrap_or(!is_v1)
    {
        keep_unknown_fields(parameters.get_or_insert(json!({})));
    }
    let schema = root(parameters);
    let version = |name, is_stored| {
        json!({
            "name": name,
            "served": true,
            "storage": is_stored,
            "subresources": {"status": {}},
            "additionalPrinterColumns": [
                {"name": "enforcement-action", "type": "string", "jsonPath": ".spec.enforcementAction"},
                {"name": "total-violations", "type": "integer", "jsonPath": ".status.totalViolations"},
            ],
            "schema": {"openAPIV3Schema": schema},
        })
    };
    let marker = json!({"gatekeeper.sh/constraint": "yes"});
    vec![Draft {
        metadata: json!({"labels": joined(&[&template["metadata"]["labels"], &marker])}),
        spec: json!({
            "group": GROUP,
            "scope": "Cluster",
            "names": {
                "kind": kind,
                "plural": kind.map(str::to_ascii_lowercase),
                "shortNames": spec["names"]["shortNames"],
                "categories": ["constraint", "constraints"],
            },
            "versions": [version("v1beta1", true), version("v1alpha1", false)],
        }),
        schema: Some(at.keys(&["openAPIV3Schema"])),
    }]
}

/// A legacy schema need not be structural, so nothing in it is pruned. Unlike in a v1beta1 CRD, a
/// node without a type keeps none.
fn keep_unknown_fields(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else {
        return;
    };
    match keywords.get("type").and_then(Value::as_str) {
        None | Some("object") => {
            drop(keywords.insert(keyword::PRESERVE_UNKNOWN_FIELDS.into(), true.into()))
        }
        Some("array") => drop(keywords.entry("items").or_insert(json!({}))),
        Some(_) => {}
    }
    legacy::children(keywords).for_each(keep_unknown_fields);
}

fn root(parameters: Option<Value>) -> Value {
    let point = texts(&[], &["name"]);
    let mut spec = json!({
        "enforcementAction": {"type": "string", "default": "deny"},
        "scopedEnforcementActions": list(object(json!({"action": text(), "enforcementPoints": list(point)}))),
        "match": matcher(),
    });
    if let Some(parameters) = parameters {
        spec["parameters"] = parameters;
    }
    object(json!({
        "metadata": object(json!({"name": {"type": "string", "maxLength": 63}})),
        "spec": object(spec),
        "status": {keyword::PRESERVE_UNKNOWN_FIELDS: true},
    }))
}

fn matcher() -> Value {
    let wildcard = json!({"type": "string", "pattern": r"^\*?[-:a-z0-9]*\*?$"});
    let mut requirement = texts(&["key", "operator"], &[]);
    requirement["properties"]["values"] = list(text());
    let mut selector =
        object(json!({"matchExpressions": list(requirement), "matchLabels": text_map()}));
    selector[keyword::MAP_TYPE] = "atomic".into();
    object(json!({
        "excludedNamespaces": list(wildcard.clone()),
        "kinds": list(object(json!({"apiGroups": list(text()), "kinds": list(text())}))),
        "labelSelector": selector,
        "name": wildcard,
        "namespaceSelector": selector,
        "namespaces": list(wildcard.clone()),
        "scope": text(),
        "source": {"type": "string", "enum": ["All", "Generated", "Original"]},
    }))
}

//! Crossplane's CompositeResourceDefinition, which gives a composite kind and perhaps a claim.
//!
//! What is added follows the package `xcrd` of crossplane-runtime 2.5.

use crd2rs_schema::keyword;
use serde_json::{Value, json};

use super::draft::{Draft, user_schema};
use super::parts::{joined, list, object, text, text_map, texts};
use crate::report::Report;
use crate::settings::Selection;
use crate::sorting;
use crate::source::document::Document;
use crate::source::{Origin, names};

pub(super) const KIND: (&str, &str) =
    ("apiextensions.crossplane.io", "CompositeResourceDefinition");

/// A name is also the value of a label.
const NAME_LENGTH: i64 = 63;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Namespaced,
    Cluster,
    /// Cluster-scoped, with Crossplane's fields directly in `spec`.
    Legacy,
    Claim,
}

pub(super) fn drafts(
    document: &Document,
    selection: &Selection,
    report: &mut Report,
) -> Vec<Draft> {
    let (spec, at) = (&document.value["spec"], document.origin.keys(&["spec"]));
    let takes = |key: &str| {
        let [group, kind] =
            [&spec["group"], &spec[key]["kind"]].map(|name| name.as_str().unwrap_or_default());
        selection.takes_kind(group, kind)
    };
    let has_claim = !spec["claimNames"].is_null();
    let (takes_composite, takes_claim) = (takes("names"), has_claim && takes("claimNames"));
    if !takes_composite && !takes_claim {
        return Vec::new();
    }
    let Some(composite) = composite_role(&document.value, &at, report) else {
        return Vec::new();
    };
    if has_claim {
        check_claim(spec, composite, &at.keys(&["claimNames"]), report);
    }
    let schema = |(index, version): (usize, &Value)| {
        let at = at.keys(&["versions"]).index(index).keys(&["schema"]);
        user_schema(&version["schema"], &at, report).unwrap_or_default()
    };
    let versions = spec["versions"].as_array().into_iter().flatten();
    let schemas: Vec<_> = versions.enumerate().map(schema).collect();
    let roles = [
        takes_composite.then_some(composite),
        takes_claim.then_some(Role::Claim),
    ];
    (roles.into_iter().flatten())
        .map(|role| draft(&document.value, role, &schemas))
        .collect()
}

fn composite_role(xrd: &Value, at: &Origin, report: &mut Report) -> Option<Role> {
    let is_v2 = xrd["apiVersion"]
        .as_str()
        .is_some_and(|text| text.ends_with("/v2"));
    let scope = &xrd["spec"]["scope"];
    match scope.as_str() {
        None if scope.is_null() => Some(if is_v2 {
            Role::Namespaced
        } else {
            Role::Legacy
        }),
        Some("Namespaced") => Some(Role::Namespaced),
        Some("Cluster") => Some(Role::Cluster),
        // A cluster shows a v1 definition so when it is asked for v2.
        Some("LegacyCluster") => Some(Role::Legacy),
        _ => {
            let cause =
                format!("{scope} is not a scope: it must be Namespaced, Cluster or LegacyCluster");
            report.errors.push(at.keys(&["scope"]).diagnostic(cause));
            None
        }
    }
}

fn check_claim(spec: &Value, composite: Role, at: &Origin, report: &mut Report) {
    if composite != Role::Legacy {
        let cause = "only a definition with the scope LegacyCluster can have claims";
        return report.errors.push(at.diagnostic(cause));
    }
    let rules: [(_, fn(&str) -> _); 2] =
        [("kind", names::check_kind), ("plural", names::check_label)];
    for (key, rule) in rules {
        let outcome = match spec["claimNames"][key].as_str() {
            None => Err("is required".to_owned()),
            Some(name) if spec["names"][key] == name => {
                Err(format!("must differ from the composite's {key}"))
            }
            Some(name) => rule(name),
        };
        (report.errors).extend(outcome.err().map(|cause| at.keys(&[key]).diagnostic(cause)));
    }
}

fn draft(xrd: &Value, role: Role, schemas: &[Value]) -> Draft {
    let spec = &xrd["spec"];
    let (names, category) = match role {
        Role::Claim => (&spec["claimNames"], "claim"),
        _ => (&spec["names"], "composite"),
    };
    let categories = extended(&names["categories"], [category.into()]);
    let version = |(version, schema): (&Value, &Value)| {
        json!({
            "name": version["name"],
            "served": version["served"],
            "storage": version["referenceable"],
            "deprecated": version["deprecated"],
            "deprecationWarning": version["deprecationWarning"],
            "additionalPrinterColumns": extended(&version["additionalPrinterColumns"], columns(role)),
            "subresources": {"status": {}, "scale": version["subresources"]["scale"]},
            "schema": {"openAPIV3Schema": root(schema, spec, role)},
        })
    };
    let versions = spec["versions"].as_array().into_iter().flatten();
    let is_namespaced = matches!(role, Role::Namespaced | Role::Claim);
    Draft {
        metadata: json!({
            "labels": joined(&[&xrd["metadata"]["labels"], &spec["metadata"]["labels"]]),
            "annotations": spec["metadata"]["annotations"],
        }),
        spec: json!({
            "group": spec["group"],
            "scope": if is_namespaced { "Namespaced" } else { "Cluster" },
            "names": joined(&[names, &json!({"categories": categories})]),
            "conversion": spec["conversion"],
            "versions": Value::from_iter(versions.zip(schemas).map(version)),
        }),
        schema: None,
    }
}

fn extended(own: &Value, more: impl IntoIterator<Item = Value>) -> Value {
    own.as_array()
        .into_iter()
        .flatten()
        .cloned()
        .chain(more)
        .collect()
}

fn columns(role: Role) -> Vec<Value> {
    let column = |name, ty, path: &str| json!({"name": name, "type": ty, "jsonPath": path});
    let condition = |name, ty| {
        column(
            name,
            "string",
            &format!(".status.conditions[?(@.type=='{ty}')].status"),
        )
    };
    let mut columns = vec![condition("SYNCED", "Synced"), condition("READY", "Ready")];
    let own = if role == Role::Legacy {
        ".spec"
    } else {
        ".spec.crossplane"
    };
    let reference = |name, field| column(name, "string", &format!("{own}.{field}.name"));
    match role {
        Role::Claim => columns.push(column(
            "CONNECTION-SECRET",
            "string",
            ".spec.writeConnectionSecretToRef.name",
        )),
        _ => columns.extend([
            condition("RESPONSIVE", "Responsive"),
            reference("COMPOSITION", "compositionRef"),
            joined(&[
                &reference("COMPOSITIONREVISION", "compositionRevisionRef"),
                &json!({"priority": 1}),
            ]),
        ]),
    }
    columns.push(column("AGE", "date", ".metadata.creationTimestamp"));
    columns
}

/// Crossplane takes only some keywords of the user's root, `spec` and `status`, and no other field.
fn root(user: &Value, xrd_spec: &Value, role: Role) -> Value {
    let only = |schema: &Value, keywords: &[&str]| -> Value {
        let entries = keywords
            .iter()
            .map(|name| (name.to_string(), schema[name].clone()));
        Value::Object(sorting::ordered(entries))
    };
    let part = |name: &str, added: Value| {
        let schema = &user["properties"][name];
        let properties = joined(&[&schema["properties"], &added]);
        let kept = only(
            schema,
            &["description", "oneOf", "required", keyword::VALIDATIONS],
        );
        joined(&[&kept, &object(properties)])
    };
    let openness = only(
        &user["properties"]["spec"],
        &[keyword::PRESERVE_UNKNOWN_FIELDS],
    );
    let own_length = user["properties"]["metadata"]["properties"]["name"]["maxLength"].as_i64();
    let length = own_length.map_or(NAME_LENGTH, |length| length.min(NAME_LENGTH));
    let fields = object(json!({
        "apiVersion": text(),
        "kind": text(),
        "metadata": object(json!({"name": {"type": "string", "maxLength": length}})),
        "spec": joined(&[&part("spec", spec_fields(xrd_spec, role)), &openness]),
        "status": part("status", status_fields(role)),
    }));
    let kept = only(user, &["description", keyword::VALIDATIONS]);
    joined(&[&kept, &fields, &json!({"required": ["spec"]})])
}

fn spec_fields(xrd_spec: &Value, role: Role) -> Value {
    let policy = |values: [&str; 2], setting: &str| json!({"type": "string", "enum": values, "default": xrd_spec[setting].as_str().unwrap_or(values[0])});
    let selector = json!({"type": "object", "required": ["matchLabels"], "properties": {"matchLabels": text_map()}});
    let mut fields = json!({
        "compositionRef": texts(&["name"], &[]),
        "compositionSelector": selector,
        "compositionRevisionRef": texts(&["name"], &[]),
        "compositionRevisionSelector": selector,
        "compositionUpdatePolicy": policy(["Automatic", "Manual"], "defaultCompositionUpdatePolicy"),
    });
    if role == Role::Claim {
        fields["compositionUpdatePolicy"]["default"] = Value::Null;
        fields["compositeDeletePolicy"] =
            policy(["Background", "Foreground"], "defaultCompositeDeletePolicy");
        fields["resourceRef"] = texts(&["apiVersion", "kind", "name"], &[]);
        fields["writeConnectionSecretToRef"] = texts(&["name"], &[]);
        return fields;
    }
    let identity: &[_] = if role == Role::Namespaced {
        &["name"]
    } else {
        &["name", "namespace"]
    };
    fields["resourceRefs"] = list(texts(&["apiVersion", "kind"], identity));
    fields["resourceRefs"][keyword::LIST_TYPE] = "atomic".into();
    if role != Role::Legacy {
        return json!({"crossplane": object(fields)});
    }
    fields["claimRef"] = texts(&["apiVersion", "kind", "namespace", "name"], &[]);
    fields["writeConnectionSecretToRef"] = texts(&["name", "namespace"], &[]);
    fields
}

fn status_fields(role: Role) -> Value {
    let time = json!({"type": "string", "format": "date-time"});
    let mut condition = texts(
        &["lastTransitionTime", "reason", "status", "type"],
        &["message"],
    );
    condition["properties"]["lastTransitionTime"] = time.clone();
    condition["properties"]["observedGeneration"] = json!({"type": "integer", "format": "int64"});
    let by_type = json!({keyword::LIST_TYPE: "map", keyword::LIST_MAP_KEYS: ["type"]});
    let mut fields = json!({"conditions": joined(&[&list(condition), &by_type])});
    if matches!(role, Role::Legacy | Role::Claim) {
        fields["connectionDetails"] = object(json!({"lastPublishedTime": time}));
        fields["claimConditionTypes"] =
            joined(&[&list(text()), &json!({keyword::LIST_TYPE: "set"})]);
    } else {
        let policy = json!({"type": "string", "enum": ["Background", "Foreground", "Pipeline"]});
        fields["crossplane"] = object(json!({"deletionPolicy": policy}));
    }
    fields
}

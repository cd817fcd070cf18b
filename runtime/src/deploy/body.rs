//! What is sent for an object, where server-side apply would mishandle the object as it is.

use std::borrow::Cow;
use std::collections::HashSet;

use crd2rs_schema::keyword;
use serde_json::{Value, json};

use super::object::Object;
use super::secret;

impl Object {
    pub fn body_to_apply(&self) -> Cow<'_, Value> {
        let mut body = secret::body(self);
        if self.is_crd()
            && let Some(Value::Array(versions)) = body.to_mut().pointer_mut("/spec/versions")
        {
            let roots = versions.iter_mut();
            (roots.filter_map(|version| version.pointer_mut("/schema/openAPIV3Schema")))
                .for_each(tell_rules_apart);
        }
        body
    }
}

/// The server records no manager for an object that has only a name. An empty map gives it one.
pub(super) fn leave_a_trace(body: &mut Cow<'_, Value>) {
    let has_only = |value: &Value, keys: &[&str]| {
        let mut fields = value.as_object().into_iter().flatten();
        fields.all(|(key, _)| keys.contains(&key.as_str()))
    };
    if has_only(body, &["apiVersion", "kind", "metadata", "status"])
        && has_only(&body["metadata"], &["name", "namespace"])
    {
        body.to_mut()["metadata"]["annotations"] = json!({});
    }
}

/// An apply knows a rule by its text. So a mere copy goes, and another rule with that text gains a space.
fn tell_rules_apart(node: &mut Value) {
    for (keyword, value) in node.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), value) {
            (keyword::VALIDATIONS, Value::Array(rules)) => {
                let (mut copies, mut texts) = (HashSet::new(), HashSet::new());
                rules.retain(|rule| copies.insert(rule.to_string()));
                for rule in rules {
                    if let Some(Value::String(text)) = rule.get_mut("rule") {
                        while !texts.insert(text.clone()) {
                            text.push(' ');
                        }
                    }
                }
            }
            ("properties", Value::Object(nodes)) => nodes.values_mut().for_each(tell_rules_apart),
            ("allOf" | "anyOf" | "oneOf", Value::Array(nodes)) => {
                nodes.iter_mut().for_each(tell_rules_apart)
            }
            ("additionalProperties" | "items" | "not", node) => tell_rules_apart(node),
            _ => {}
        }
    }
}

#[test]
fn every_rule_stays_and_a_default_is_not_touched() {
    let (first, other) = (json!({"rule": "a"}), json!({"rule": "a", "message": "m"}));
    let repeated = json!({keyword::VALIDATIONS: [first, first, other]});
    let mut node = json!({"properties": {"list": {"items": repeated}}, "default": repeated});
    tell_rules_apart(&mut node);
    let mended = json!({keyword::VALIDATIONS: [first, {"rule": "a ", "message": "m"}]});
    assert_eq!(
        node,
        json!({"properties": {"list": {"items": mended}}, "default": repeated})
    );
}

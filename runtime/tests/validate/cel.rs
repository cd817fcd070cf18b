//! CEL rules. The answers in `cel/` were recorded from kube-apiserver 1.34.

use crd2rs_runtime::validate::{Invalid, Reason, Validator, Warnings};
use serde_json::{Value, json};

fn validator(schema: &Value) -> Validator {
    let crd = json!({"spec": {
        "group": "example.com",
        "names": {"kind": "Widget"},
        "scope": "Cluster",
        "versions": [{"name": "v1", "schema": {"openAPIV3Schema": schema}}],
    }});
    Validator::new(&crd, "v1").unwrap()
}

fn widget(fields: &Value) -> Value {
    let mut object = fields.clone();
    object["apiVersion"] = json!("example.com/v1");
    object["kind"] = json!("Widget");
    object["metadata"] = json!({"name": "x"});
    object
}

/// Applies one rule to the value in `cel/subject.json`.
fn apply(rule: Value) -> Result<Warnings, Invalid> {
    let mut subject: Value = serde_json::from_str(include_str!("cel/subject.json")).unwrap();
    subject["schema"]["x-kubernetes-validations"] = json!([rule]);
    let schema = json!({"type": "object", "properties": {"spec": subject["schema"]}});
    validator(&schema).validate(&widget(&json!({"spec": subject["value"]})))
}

fn answer(rule: &str) -> &'static str {
    match apply(json!({"rule": rule, "message": "no"})) {
        Ok(warnings) if warnings.is_empty() => "true",
        Ok(warnings) => {
            assert_eq!(warnings[0].reason(), Reason::NotChecked);
            assert_eq!(warnings[0].path().to_string(), "spec");
            assert!(warnings[0].message().ends_with(rule));
            "warning"
        }
        Err(invalid) if invalid.errors()[0].message() == "no" => "false",
        Err(_) => "error",
    }
}

#[test]
fn expressions_get_the_servers_answers() {
    let lines = include_str!("cel/expressions.txt").lines();
    let cases: Vec<_> = (lines.filter(|line| !line.starts_with(['#', '/'])))
        .filter_map(|line| line.split_once(' '))
        .collect();
    assert!(cases.len() > 200);
    let wrong: Vec<_> = (cases.iter())
        .map(|(expected, rule)| (expected, answer(rule.trim()), rule))
        .filter(|(expected, actual, _)| *expected != actual)
        .map(|(expected, actual, rule)| format!("{actual}, not {expected}: {rule}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn creates_and_updates_get_the_servers_causes() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("cel/objects.json")).unwrap();
    for case in &cases {
        let validator = validator(&case["schema"]);
        for attempt in case["tries"].as_array().unwrap() {
            let new = widget(&attempt["new"]);
            let verdict = match attempt.get("old") {
                Some(old) => validator.validate_update(&new, &widget(old)),
                None => validator.validate(&new),
            };
            let errors = verdict.as_ref().err().map_or(&[][..], Invalid::errors);
            let causes: Vec<[String; 3]> =
                serde_json::from_value(attempt["causes"].clone()).unwrap();
            let context = format!("{}: {attempt}: {errors:?}", case["name"]);
            assert_eq!(errors.len(), causes.len(), "{context}");
            for (error, [path, reason, message]) in errors.iter().zip(causes) {
                assert_eq!(error.path().to_string(), path, "{context}");
                assert_eq!(format!("{:?}", error.reason()), reason, "{context}");
                // The server drops a duplicate's message, and words a conversion error as Go does.
                if reason != "Duplicate" && !message.contains("formatted string") {
                    assert_eq!(error.message(), message, "{context}");
                }
            }
        }
    }
}

#[test]
fn a_forgiven_failure_is_a_warning() {
    let rules = json!([{"rule": "self > 0", "message": "not positive"}]);
    let number = json!({"type": "integer", "x-kubernetes-validations": rules});
    let validator = validator(&json!({"type": "object", "properties": {"n": number}}));
    let object = widget(&json!({"n": 0}));
    let warnings = validator.validate_update(&object, &object).unwrap();
    assert_eq!(warnings[0].to_string(), "n: not positive");
}

/// 1.34 runs these in a stored CRD but refuses them in a new one, so they are not recorded.
#[test]
fn newer_list_functions_work() {
    for rule in [
        "self.list.sort() == [1, 2, 3] && self.list.sortBy(x, -x) == [3, 2, 1]",
        "self.list.reverse() == [2, 1, 3] && self.list.slice(1, 3) == [1, 2]",
        "[1, 2, 1].distinct() == [1, 2] && lists.range(2) == [0, 1]",
        "[[1], [2]].flatten() == [1, 2] && [[[1]]].flatten(2) == [1]",
    ] {
        assert_eq!(answer(rule), "true", "{rule}");
    }
    assert_eq!(answer("self.list.slice(1, 4) == []"), "error");
}

#[test]
fn a_rule_that_cannot_be_evaluated_is_a_warning() {
    for rule in [
        "self.zero ==",
        "self.zero # 1",
        "'open",
        "'\\ud800' == ''",
        "99999999999999999999 > 0",
        "has(self)",
        "self.list.all(1, true)",
        "other == 1",
        "Message{a: 1} == null",
        "self.text.futureFunction()",
        "self.text.reverse() == ''",
        "self.text.reverse() == '' || 1 / self.zero == 0",
        "1 / self.zero == 0 || self.text.trim(1) == ''",
        "self.text.matches('(')",
        "'%e'.format([1.0]) == ''",
        "quantity('1e999999999') == quantity('1')",
        &format!("{}true{}", "(".repeat(2000), ")".repeat(2000)),
        &format!("{}1 > 0", "1 + ".repeat(2000)),
        &format!("self{} == 1", ".a".repeat(2000)),
    ] {
        assert_eq!(answer(rule), "warning", "{rule}");
    }
}

#[test]
fn comparing_a_set_of_lists_is_a_warning() {
    let set = json!({
        "type": "array", "x-kubernetes-list-type": "set",
        "items": {"type": "array", "items": {"type": "string"}},
        "x-kubernetes-validations": [{"rule": "self == self"}, {"rule": "size(self + self) > 0"}],
    });
    let validator = validator(&json!({"type": "object", "properties": {"set": set}}));
    let warnings = validator.validate(&widget(&json!({"set": [[]]}))).unwrap();
    let reasons = Vec::from_iter(warnings.iter().map(|warning| warning.reason()));
    assert_eq!(reasons, [Reason::NotChecked; 2]);
}

#[test]
fn a_rule_past_the_servers_budget_is_an_error() {
    let doubling = ".map(x, x + x)".repeat(40);
    assert_eq!(answer(&format!("['ab']{doubling} == []")), "error");
}

#[test]
fn nesting_up_to_the_limit_is_evaluated() {
    let loops = format!("{}true{}", "[1].all(x, ".repeat(240), ")".repeat(240));
    assert_eq!(answer(&loops), "true");
    assert_eq!(answer(&format!("{}1 == 241", "1 + ".repeat(240))), "true");
}

#[test]
fn a_message_that_cannot_be_computed_leaves_the_refusal() {
    let rule = json!({"rule": "false", "message": "fixed", "messageExpression": "future()"});
    let invalid = apply(rule).unwrap_err();
    assert_eq!(invalid.to_string(), "spec: fixed");
    assert_eq!(invalid.warnings()[0].reason(), Reason::NotChecked);
}

#[test]
fn a_runaway_rule_is_stopped_and_refuses() {
    let rule = "[lists.range(9999)].all(l, l.all(a, l.all(b, l.all(c, true)))) || true";
    assert_eq!(answer(rule), "error");
}

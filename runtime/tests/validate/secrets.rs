//! No message about a Secret shows a part of a value, whichever check makes the message.

use crd2rs_runtime::validate::Validator;
use serde_json::{Value, json};

const CANARY: &str = "hunter2hunter2";
const NUMBER: i64 = 987_654;

/// What is said of a Secret whose `data` has this schema and this value.
fn said(schema: &Value, data: &Value) -> String {
    let root = json!({"type": "object", "properties": {"data": schema}});
    let version = json!({"name": "v1", "schema": {"openAPIV3Schema": root}});
    let crd = json!({"spec": {"group": "", "names": {"kind": "Secret"}, "versions": [version]}});
    let secret =
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "data": data});
    let invalid = Validator::new(&crd, "v1")
        .unwrap()
        .validate(&secret)
        .unwrap_err();
    let shown = format!("{invalid:?}");
    assert!(
        !shown.contains("hunter") && !shown.contains("98765"),
        "{shown}"
    );
    invalid.to_string()
}

fn rule(rule: &str, message: Option<&str>) -> Value {
    json!({"type": "string", "x-kubernetes-validations": [{"rule": rule, "messageExpression": message}]})
}

#[test]
fn no_keyword_quotes_the_value() {
    let set =
        json!({"type": "array", "items": {"type": "string"}, "x-kubernetes-list-type": "set"});
    for (schema, data, expected) in [
        (
            json!({"type": "integer"}),
            json!(CANARY),
            "data: must be an integer, not a string",
        ),
        (
            json!({"enum": ["hunt"]}),
            json!(CANARY),
            r#"data: (hidden) is not one of "hunt""#,
        ),
        (
            json!({"pattern": "^a"}),
            json!(CANARY),
            "data: (hidden) does not match '^a'",
        ),
        (
            json!({"maxLength": 3}),
            json!(CANARY),
            "data: must have at most 3 characters",
        ),
        (
            json!({"maximum": 3}),
            json!(NUMBER),
            "data: must be at most 3, not (hidden)",
        ),
        (
            json!({"multipleOf": 5}),
            json!(NUMBER),
            "data: (hidden) is not a multiple of 5",
        ),
        (
            set,
            json!([CANARY, CANARY]),
            "data[1]: duplicate value (hidden), as in item 0",
        ),
        (
            json!({"type": "object"}),
            json!({CANARY: null}),
            "data: has a wrong key, which is not shown because it may be a value",
        ),
    ] {
        assert_eq!(said(&schema, &data), expected);
    }
}

#[test]
fn a_failed_evaluation_quotes_no_operand() {
    for source in [
        "quantity(self).sign() > 0",
        "url(self).getHost() == ''",
        "ip(self).family() == 4",
        "cidr(self).prefixLength() > 0",
        "{'a': 1}[self] == 1",
        "self.charAt(size(self) * 70547 - 4) == ''",
        "''.matches(self + '(')",
        "timestamp('2020-01-01T00:00:00Z').getHours(self) > 0",
    ] {
        let text = said(&rule(source, None), &json!(CANARY)).replace(source, "");
        assert!(text.ends_with("evaluating rule: "), "{text}");
    }
}

#[test]
fn a_computed_message_keeps_only_its_own_words() {
    for (message, expected) in [
        (
            "'the code ' + self + ' is short'",
            "the code (hidden) is short",
        ),
        (
            "'it starts with ' + self.substring(0, 7)",
            "it starts with (hidden)",
        ),
        (
            "'%s has %d, or 100%%'.format([self.upperAscii(), size(self)])",
            "(hidden) has (hidden), or 100%",
        ),
        ("self == '' ? 'it is empty' : 'not ' + self", "not (hidden)"),
        ("self.replace('2', ' ')", "failed rule: false"),
    ] {
        let text = said(&rule("false", Some(message)), &json!(CANARY));
        assert_eq!(text, format!("data: {expected}"));
    }
}

//! Input that is small, but would take long to check or to describe.

use serde_json::{Value, json};

use crate::support::{causes, message, validator, widget};

fn words(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("w{number:06}")).collect()
}

fn list_with_rule(list_type: &str, rule: &str) -> Value {
    json!({
        "type": "array", "items": {"type": "string"}, "x-kubernetes-list-type": list_type,
        "x-kubernetes-validations": [{"rule": rule}],
    })
}

#[test]
fn a_long_enum_is_listed_in_part() {
    let message = message(
        json!({"type": "string", "enum": words(5000)}),
        json!("w00400O"),
    );
    assert!(
        message.ends_with(r#""w000029" and 4970 more; did you mean "w004000"?"#),
        "{message}"
    );
}

#[test]
fn errors_past_the_limit_are_counted() {
    let schema = json!({"type": "array", "items": {"type": "object", "required": words(500)}});
    let invalid = validator(&schema).validate(&widget(&json!(vec![json!({}); 500])));
    let invalid = invalid.unwrap_err();
    let (last, shown) = invalid.errors().split_last().unwrap();
    let hidden = 500 * 500 - shown.len();
    assert_eq!(
        last.message(),
        format!("{hidden} more errors are not shown")
    );
}

#[test]
fn defaults_that_multiply_are_refused() {
    let nested = |depth| {
        (0..depth).fold(json!({"type": "string"}), |inner, _| {
            let items = json!({"type": "object", "properties": {"a": inner}});
            json!({"type": "array", "items": items, "default": vec![json!({}); 10]})
        })
    };
    let mut object = widget(&Value::Null);
    assert_eq!(causes(validator(&nested(3)).validate(&object)), "");
    let validator = validator(&nested(40));
    assert_eq!(causes(validator.validate(&object)), " TooLong");
    validator.apply_defaults(&mut object);
    assert_eq!(object, widget(&Value::Null));
}

#[test]
fn rules_stop_at_the_servers_cost_limit() {
    for rule in ["self.all(x, x in self)", "sets.contains(self, self)"] {
        let schema = list_with_rule("atomic", rule);
        assert_eq!(
            causes(validator(&schema).validate(&widget(&json!(words(900))))),
            ""
        );
        assert!(message(schema, json!(words(1100))).contains("cost limit exceeded"));
    }
}

#[test]
fn large_sets_are_compared_and_joined() {
    let validator = validator(&list_with_rule(
        "set",
        "self == oldSelf && size(self + oldSelf) == size(self)",
    ));
    let mut items = words(30_000);
    let old = widget(&json!(items));
    items.reverse();
    let warnings = validator.validate_update(&widget(&json!(items)), &old);
    assert_eq!(warnings.unwrap().len(), 0);
    items[0] = "new".into();
    assert_eq!(
        causes(validator.validate_update(&widget(&json!(items)), &old)),
        "spec Invalid"
    );
}

#[test]
fn a_rule_that_is_slow_but_cheap_for_the_server_is_left_unchecked() {
    let rule = format!("[self]{}.all(x, x == x)", ".map(x, [x, x])".repeat(40));
    let schema = json!({"type": "string", "x-kubernetes-validations": [{"rule": rule}]});
    let warnings = validator(&schema).validate(&widget(&json!("a".repeat(1000))));
    assert!(warnings.unwrap()[0].message().contains("take too long"));
}

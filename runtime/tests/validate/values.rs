//! Types and the keywords that limit a value.

use serde_json::json;

use crate::support::{assert_cases, message};

#[test]
fn an_integer_is_any_whole_number_that_go_can_hold() {
    assert_cases(
        json!({"type": "integer", "format": "int32"}),
        json!([
            [1.0, ""],
            [5_000_000_000_i64, ""],
            [i64::MIN, ""],
            [2.000_000_000_1, ""],
            [1.5, "spec TypeInvalid"],
            [1e17, "spec TypeInvalid"],
            [u64::MAX, "spec TypeInvalid"],
            ["1", "spec TypeInvalid"],
        ]),
    );
}

#[test]
fn int_or_string_checks_the_keywords_of_the_type_that_it_got() {
    assert_cases(
        json!({"x-kubernetes-int-or-string": true, "minimum": 1, "pattern": "%$"}),
        json!([
            [1, ""],
            ["0%", ""],
            [0, "spec Invalid"],
            ["1", "spec Invalid"],
            [true, "spec TypeInvalid"],
        ]),
    );
}

#[test]
fn only_a_known_format_lets_a_list_pass_for_a_string() {
    assert_cases(
        json!({"type": "string", "format": "date"}),
        json!([[[1], ""], [1, "spec TypeInvalid"]]),
    );
    assert_cases(
        json!({"type": "string", "format": "url"}),
        json!([[[1], "spec TypeInvalid"]]),
    );
}

#[test]
fn an_integer_is_compared_with_truncated_limits() {
    assert_cases(
        json!({"type": "number", "minimum": 0.5, "maximum": 3, "exclusiveMaximum": true}),
        json!([
            [0, ""],
            [0.5, ""],
            [2.9, ""],
            [0.4, "spec Invalid"],
            [3, "spec Invalid"],
            [3.0, "spec Invalid"],
        ]),
    );
    assert_cases(
        json!({"type": "integer", "minimum": 1, "exclusiveMinimum": true}),
        json!([[2, ""], [1, "spec Invalid"]]),
    );
    assert_cases(
        json!({"type": "number", "multipleOf": 0.1}),
        json!([[0.3, ""], [0.35, "spec Invalid"], [1, "spec Invalid"]]),
    );
    assert_cases(
        json!({"type": "integer", "multipleOf": 5}),
        json!([[-10, ""], [11, "spec Invalid"]]),
    );
}

#[test]
fn sizes_count_characters_items_and_fields() {
    assert_cases(
        json!({"type": "string", "minLength": 2, "maxLength": 2}),
        json!([["é😀", ""], ["é", "spec Invalid"], ["abc", "spec TooLong"]]),
    );
    assert_cases(
        json!({"type": "array", "items": {"type": "integer"}, "minItems": 1, "maxItems": 1}),
        json!([
            [[1], ""],
            [[], "spec Invalid"],
            [[1, null], "spec TooMany, spec[1] TypeInvalid"],
        ]),
    );
    assert_cases(
        json!({"type": "object", "additionalProperties": {"type": "integer"}, "minProperties": 1, "maxProperties": 1}),
        json!([
            [{"a": 1, "b": null}, ""], [{}, "spec Invalid"], [{"a": 1, "b": "x"}, "spec TooMany, spec.b TypeInvalid"],
        ]),
    );
}

#[test]
fn an_enum_converts_numbers_and_never_has_null() {
    assert_cases(
        json!({"type": "number", "nullable": true, "enum": [1, 2.5, null]}),
        json!([
            [1.0, ""],
            [1.5, ""],
            [2.5, ""],
            [2, "spec NotSupported"],
            [null, "spec NotSupported"],
        ]),
    );
}

#[test]
fn alternatives_report_the_closest_branch() {
    let properties = json!({"a": {"type": "integer"}, "b": {"type": "integer"}});
    let branches =
        json!([{"required": ["a"]}, {"required": ["b"], "properties": {"b": {"minimum": 1}}}]);
    let with =
        |keyword: &str| json!({"type": "object", "properties": properties, keyword: branches});
    assert_cases(
        with("oneOf"),
        json!([
            [{"a": 1}, ""], [{"a": 1, "b": 0}, ""], [{"a": 1, "b": 1}, "spec Invalid"],
            [{}, "spec Invalid, spec.a Required"], [{"b": 0}, "spec Invalid, spec.b Invalid"],
        ]),
    );
    assert_cases(
        with("anyOf"),
        json!([[{"a": 1, "b": 1}, ""], [{}, "spec Invalid, spec.a Required"]]),
    );
    assert_cases(
        with("allOf"),
        json!([[{"a": 1, "b": 1}, ""], [{"b": 0}, "spec.a Required, spec.b Invalid"]]),
    );
    assert_cases(
        json!({"type": "string", "not": {"enum": ["a"]}}),
        json!([["b", ""], ["a", "spec Invalid"]]),
    );
    assert_eq!(
        message(with("oneOf"), json!({"a": 1, "b": 1})),
        "spec: must match only one of the alternatives in oneOf (a | b), not 2"
    );
}

#[test]
fn messages_say_what_was_found_and_what_is_allowed() {
    assert_eq!(
        message(json!({"type": "string"}), json!(true)),
        "spec: must be a string, not a boolean (true)"
    );
    assert_eq!(
        message(
            json!({"type": "string", "enum": ["TCP", "UDP"]}),
            json!("tcp")
        ),
        r#"spec: "tcp" is not one of "TCP", "UDP"; did you mean "TCP"?"#
    );
    assert_eq!(
        message(
            json!({"type": "string", "maxLength": 1, "pattern": "^a"}),
            json!("é".repeat(500))
        ),
        format!(
            "spec: must have at most 1 character, not 500\nspec: \"{}... does not match '^a'",
            "é".repeat(79)
        )
    );
}

//! Compares an object with what a generated type wrote back.
//!
//! Everything must be equal, apart from four things that mean the same to Kubernetes:
//! - a null in a field or map value that is not nullable may be dropped;
//! - numbers compare by value;
//! - a quantity written as a number may come back as a string;
//! - a Kubernetes reference may lose an empty `name` that is not required.

use crd2rs_schema::{Form, Place, Schema, Type};
use serde_json::{Map, Number, Value};

/// The fields of the Kubernetes types that embed `LocalObjectReference`.
const REFERENCE_FIELDS: [&str; 5] = ["defaultMode", "items", "key", "name", "optional"];

#[derive(Debug, Default, PartialEq)]
pub struct Comparison {
    /// Each starts with the field's path.
    pub differences: Vec<String>,
}

/// Compares `sent`, an object of a kind with this schema, with the JSON text that came back.
pub fn compare(schema: &Value, sent: &Value, written: &str) -> Comparison {
    let mut comparison = Comparison::default();
    match serde_json::from_str::<Value>(written) {
        Ok(back) => {
            comparison.values(
                &Place::Root,
                Rules::Resource(Schema::new(schema)),
                sent,
                &back,
            );
            // Parsing keeps one of two equal keys, and the other's quotes go missing with it.
            if written.matches('"').count() > back.to_string().matches('"').count() {
                comparison.differ(&Place::Root, "a key is written twice".into());
            }
        }
        Err(error) => comparison.differ(&Place::Root, format!("not JSON: {error}")),
    }
    comparison
}

/// What governs a value.
#[derive(Clone, Copy)]
enum Rules<'a> {
    /// The root or an embedded resource.
    Resource(Schema<'a>),
    Schema(Schema<'a>),
    /// A resource's `metadata` or a part of it. It is `ObjectMeta`, in which nothing is nullable.
    Metadata,
    /// The schema says nothing, so the API server keeps the value as it is.
    FreeForm,
}

impl<'a> Rules<'a> {
    fn of(schema: Option<Schema<'a>>) -> Self {
        match schema {
            Some(schema) if schema.is_embedded_resource() => Self::Resource(schema),
            Some(schema) => Self::Schema(schema),
            None => Self::FreeForm,
        }
    }

    fn schema(self) -> Option<Schema<'a>> {
        match self {
            Self::Resource(schema) | Self::Schema(schema) => Some(schema),
            Self::Metadata | Self::FreeForm => None,
        }
    }

    fn field(self, name: &str) -> Self {
        match self {
            Self::Resource(_) if name == "metadata" => Self::Metadata,
            Self::Resource(schema) | Self::Schema(schema) => Self::of(schema.child(name)),
            Self::Metadata | Self::FreeForm => self,
        }
    }

    fn item(self) -> Self {
        self.schema()
            .map_or(self, |schema| Self::of(schema.items()))
    }

    fn drops_null(self) -> bool {
        match self {
            Self::Resource(schema) | Self::Schema(schema) => !schema.is_nullable(),
            Self::Metadata => true,
            Self::FreeForm => false,
        }
    }

    /// Whether this is a reference whose `name` means the same when missing and when empty.
    fn is_reference(self) -> bool {
        let Self::Schema(schema) = self else {
            return false;
        };
        let is_plain_text = |name: Schema| {
            name.ty() == Some(Type::String)
                && !name.is_nullable()
                && name.default().is_none_or(|default| default == "")
        };
        schema.property("name").is_some_and(is_plain_text)
            && !schema.is_open()
            && !schema.demanded().contains("name")
            && schema
                .properties()
                .all(|(name, _)| REFERENCE_FIELDS.contains(&name))
    }

    fn is_quantity(self) -> bool {
        matches!(self.schema().map(Schema::form), Some(Form::Quantity))
    }
}

impl Comparison {
    fn values(&mut self, path: &Place, rules: Rules, sent: &Value, back: &Value) {
        match (sent, back) {
            (Value::Object(sent), Value::Object(back)) => self.objects(path, rules, sent, back),
            (Value::Array(sent), Value::Array(back)) if sent.len() == back.len() => {
                for (index, (sent, back)) in sent.iter().zip(back).enumerate() {
                    self.values(&Place::Index(path, index), rules.item(), sent, back);
                }
            }
            (Value::Number(sent), Value::Number(back)) if same_number(sent, back) => {}
            (Value::Number(sent), Value::String(back))
                if rules.is_quantity()
                    && back.parse().is_ok_and(|back| same_number(sent, &back)) => {}
            _ if sent == back => {}
            _ => self.differ(path, format!("{} became {}", brief(sent), brief(back))),
        }
    }

    fn objects(
        &mut self,
        path: &Place,
        rules: Rules,
        sent: &Map<String, Value>,
        back: &Map<String, Value>,
    ) {
        let added = back.keys().filter(|name| !sent.contains_key(*name));
        for name in sent.keys().chain(added) {
            let path = Place::Field(path, name);
            let field = rules.field(name);
            match (sent.get(name), back.get(name)) {
                (Some(Value::Null), None) if field.drops_null() => {}
                (Some(sent), None) if name == "name" && sent == "" && rules.is_reference() => {}
                (Some(sent), Some(back)) => self.values(&path, field, sent, back),
                (Some(sent), None) => self.differ(&path, format!("{} was lost", brief(sent))),
                (None, _) => self.differ(&path, format!("{} was invented", brief(&back[name]))),
            }
        }
    }

    fn differ(&mut self, path: &Place, how: String) {
        let path = match path {
            Place::Root => "(root)".to_owned(),
            inside => inside.path().to_string(),
        };
        self.differences.push(format!("{path}: {how}"));
    }
}

/// Exact, because comparing as floats would miss a large integer that was rounded.
pub fn same_number(a: &Number, b: &Number) -> bool {
    let whole = |number: &Number| {
        let float = number.as_f64().filter(|float| float.fract() == 0.0);
        let in_range = float.filter(|float| float.abs() < 1e30);
        number.as_i128().or(in_range.map(|float| float as i128))
    };
    match (whole(a), whole(b)) {
        (None, None) => a.as_f64() == b.as_f64(),
        (a, b) => a == b,
    }
}

fn brief(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Compares two values of a field `x` that has this schema.
    fn field(schema: &Value, sent: Value, back: Value) -> Comparison {
        let root = json!({"type": "object", "properties": {"x": schema}});
        compare(&root, &json!({"x": sent}), &json!({"x": back}).to_string())
    }

    fn differences(schema: &Value, sent: Value, back: Value) -> Vec<String> {
        field(schema, sent, back).differences
    }

    const NONE: [&str; 0] = [];

    #[test]
    fn lost_changed_and_invented_values_are_named() {
        let sent = json!([{"empty": {}, "kept": 1, "list": [1, 2], "off": false, "text": "a"}]);
        let back = json!([{"kept": 1, "list": [1], "new": null, "text": "b"}]);
        assert_eq!(differences(&json!({}), sent.clone(), sent.clone()), NONE);
        assert_eq!(
            differences(&json!({}), sent, back),
            [
                "x[0].empty: {} was lost",
                "x[0].list: [1,2] became [1]",
                "x[0].off: false was lost",
                r#"x[0].text: "a" became "b""#,
                "x[0].new: null was invented",
            ]
        );
    }

    #[test]
    fn a_null_is_dropped_only_where_the_server_drops_it() {
        let dropped = |schema| differences(&schema, json!({"a": null}), json!({}));
        let lost = ["x.a: null was lost"];
        let (plain, nullable) = (json!({"type": "string"}), json!({"nullable": true}));
        assert_eq!(dropped(json!({"properties": {"a": plain}})), NONE);
        assert_eq!(dropped(json!({"additionalProperties": plain})), NONE);
        assert_eq!(dropped(json!({"properties": {"a": nullable}})), lost);
        assert_eq!(dropped(json!({"additionalProperties": nullable})), lost);
        assert_eq!(dropped(json!({"additionalProperties": true})), lost);
        let free_form = json!({"x-kubernetes-preserve-unknown-fields": true});
        assert_eq!(dropped(free_form), lost);
        assert_eq!(
            differences(&json!({"items": plain}), json!([null]), json!([])),
            ["x: [null] became []"]
        );
    }

    #[test]
    fn only_a_resources_metadata_drops_nulls() {
        let sent = json!({"metadata": {"creationTimestamp": null}});
        let dropped = |schema| differences(&schema, sent.clone(), json!({"metadata": {}}));
        let embedded = json!({"x-kubernetes-embedded-resource": true});
        assert_eq!(dropped(embedded), NONE);
        assert_eq!(
            dropped(json!({"x-kubernetes-preserve-unknown-fields": true})),
            ["x.metadata.creationTimestamp: null was lost"]
        );
        let root = compare(&json!({}), &sent, r#"{"metadata":{}}"#);
        assert_eq!(root.differences, NONE);
    }

    #[test]
    fn numbers_compare_by_exact_value() {
        let same = |sent, back| differences(&json!({}), sent, back).is_empty();
        assert!(same(json!(2), json!(2.0)));
        assert!(same(json!(1e300), json!(1e300)));
        assert!(!same(json!(1e300), json!(2e300)));
        assert!(!same(json!(2), json!(2.5)));
        assert!(!same(json!(0.1), json!(f64::from(0.1_f32))));
        let odd = 9_007_199_254_740_993_i64;
        assert!(!same(json!(odd), json!(odd as f64)));
    }

    #[test]
    fn only_a_quantity_may_become_a_string() {
        let port = json!({"x-kubernetes-int-or-string": true});
        let quantity = json!({"x-kubernetes-int-or-string": true, "pattern": "([KMGTPE]i)?"});
        assert_eq!(differences(&quantity, json!(5), json!("5")), NONE);
        assert_eq!(differences(&quantity, json!(5), json!("6")).len(), 1);
        assert_eq!(differences(&quantity, json!("5"), json!(5)).len(), 1);
        assert_eq!(differences(&port, json!(5), json!("5")).len(), 1);
    }

    #[test]
    fn only_a_reference_may_lose_an_empty_name() {
        let text = json!({"type": "string"});
        let reference = json!({"properties": {"name": text, "key": text}});
        assert_eq!(
            differences(&reference, json!({"name": ""}), json!({})),
            NONE
        );
        assert_eq!(
            differences(&reference, json!({}), json!({"name": ""})),
            [r#"x.name: "" was invented"#]
        );
        for sent in [json!({"name": "a"}), json!({"key": ""})] {
            assert_eq!(differences(&reference, sent, json!({})).len(), 1);
        }
        for other in [
            json!({"properties": {"name": text}, "required": ["name"]}),
            json!({"properties": {"name": text, "image": text}}),
            json!({"properties": {"name": {"type": "string", "default": "main"}}}),
            json!({"additionalProperties": text}),
        ] {
            assert_eq!(
                differences(&other, json!({"name": ""}), json!({})),
                [r#"x.name: "" was lost"#]
            );
        }
    }

    #[test]
    fn a_key_written_twice_is_a_difference() {
        let twice = compare(&json!({}), &json!({"a": 1}), r#"{"a":1,"a":1}"#);
        assert_eq!(twice.differences, ["(root): a key is written twice"]);
    }
}

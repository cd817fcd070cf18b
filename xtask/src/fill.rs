//! Builds an object in which every field of a schema is set.

use crd2rs_schema::{Form, Schema, Type};
use serde_json::{Map, Value, json};

use crate::project::KindId;

/// An object of the kind with every field set. Values have the right types and formats, but may
/// break patterns and other rules.
pub fn object(kind: &KindId, schema: &Value) -> Value {
    let mut fields = Filler::default().fields(Schema::new(schema));
    fields.insert("apiVersion".into(), json!(kind.api_version));
    fields.insert("kind".into(), json!(kind.kind));
    fields.insert("metadata".into(), metadata());
    Value::Object(fields)
}

/// The API server reads a resource's metadata as `ObjectMeta`, whatever the schema says.
fn metadata() -> Value {
    json!({"name": "filled", "labels": {"label": "a"}, "annotations": {"annotation": "b"}})
}

/// Numbers the values, so that one that comes back in its neighbour's field is noticed.
#[derive(Default)]
struct Filler {
    count: i32,
}

impl Filler {
    fn value(&mut self, name: &str, schema: Schema) -> Value {
        if let Some(choice) = last_choice(schema) {
            return choice.clone();
        }
        self.count += 1;
        let count = self.count;
        match schema.form() {
            Form::Quantity => json!(format!("{count}Mi")),
            Form::IntOrString if count % 2 != 0 => json!(format!("port-{count}")),
            Form::IntOrString | Form::Integer => json!(count),
            Form::String | Form::DateTime | Form::Enum(_) => json!(text(name, schema, count)),
            // More digits than 32 bits hold, so that a narrowed float shows.
            Form::Number => json!(f64::from(count) + 0.123_456_789_012),
            Form::Boolean => json!(count % 2 == 0),
            Form::List(items) => json!([self.value(name, items)]),
            Form::Any | Form::Map(_) | Form::Object => Value::Object(self.fields(schema)),
        }
    }

    fn fields(&mut self, schema: Schema) -> Map<String, Value> {
        let mut fields: Map<_, _> = schema
            .properties()
            .map(|(name, field)| (name.to_owned(), self.value(name, field)))
            .collect();
        if let Some(values) = schema.values() {
            fields.insert("someKey".into(), self.value("", values));
        } else if schema.is_open() {
            let anything = json!({"list": [1, "two", 3.5, null], "flag": false});
            fields.insert("notInSchema".into(), anything);
        }
        if schema.is_embedded_resource() {
            fields.entry("apiVersion").or_insert(json!("v1"));
            fields.entry("kind").or_insert(json!("ConfigMap"));
            fields.insert("metadata".into(), metadata());
        }
        fields
    }
}

/// Some CRDs put the enum of a list's items on the list, where no choice has the right type.
fn last_choice(schema: Schema<'_>) -> Option<&Value> {
    let fits = |choice: &&Value| match schema.ty() {
        Some(Type::String) => choice.is_string(),
        Some(Type::Integer) => choice.is_i64(),
        Some(Type::Number) => choice.is_number(),
        Some(Type::Boolean) => choice.is_boolean(),
        Some(Type::Array) => choice.is_array(),
        Some(Type::Object) => choice.is_object(),
        _ => !choice.is_null(),
    };
    schema.allowed().iter().rfind(fits)
}

fn text(name: &str, schema: Schema, count: i32) -> String {
    // Kubernetes' own types take only a time in such fields, and old CRDs give them no format.
    let named_as_time = name.ends_with("Time") || name.ends_with("Timestamp");
    let format = schema.format();
    match format.or(named_as_time.then_some("date-time")) {
        // Whole seconds in UTC, which is all that a reused Kubernetes type promises to keep.
        Some("date-time" | "datetime") => {
            format!("2031-03-04T05:{:02}:{:02}Z", count / 60 % 60, count % 60)
        }
        Some("date") => "2031-03-04".into(),
        Some("duration") => format!("{count}s"),
        Some("byte") => "ZmlsbGVk".into(),
        Some("uuid") => format!("00000000-0000-4000-8000-{count:012}"),
        Some("ipv4") => "198.51.100.7".into(),
        Some("ipv6") => "2001:db8::7".into(),
        Some("cidr") => "198.51.100.0/24".into(),
        Some("uri") => format!("https://example.org/{count}"),
        _ => format!("text-{count}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(schema: Value) -> Value {
        Filler::default().value("", Schema::new(&schema))
    }

    #[test]
    fn every_field_gets_a_value_of_its_own() {
        let schema = json!({"type": "object", "properties": {
            "a": {"type": "string"},
            "b": {"type": "array", "items": {"type": "string"}},
            "c": {"type": "object", "additionalProperties": {"type": "integer"}},
            "d": {"type": "string", "format": "date-time"},
            "e": {"x-kubernetes-int-or-string": true, "pattern": "[KMGTPE]i"},
        }});
        let expected = json!({
            "a": "text-2",
            "b": ["text-4"],
            "c": {"someKey": 6},
            "d": "2031-03-04T05:00:07Z",
            "e": "8Mi",
        });
        assert_eq!(filled(schema), expected);
    }

    #[test]
    fn a_choice_has_the_fields_type() {
        let nullable = json!({"type": "string", "enum": ["a", "b", null]});
        assert_eq!(filled(nullable), json!("b"));
        let misplaced = json!({"type": "array", "items": {"type": "string"}, "enum": ["a"]});
        assert_eq!(filled(misplaced), json!(["text-2"]));
    }

    #[test]
    fn open_objects_get_what_the_schema_does_not_list() {
        let value = filled(json!({
            "type": "object",
            "properties": {"size": {"type": "integer"}},
            "x-kubernetes-preserve-unknown-fields": true,
            "x-kubernetes-embedded-resource": true,
        }));
        let names: Vec<_> = value.as_object().unwrap().keys().collect();
        for name in ["apiVersion", "kind", "metadata", "notInSchema", "size"] {
            assert!(names.iter().any(|found| *found == name), "no {name}");
        }
    }

    #[test]
    fn the_root_says_which_kind_it_is() {
        let kind = KindId::new("example.org/v1", "Widget");
        let schema = json!({"type": "object", "properties": {
            "kind": {"type": "string"},
            "metadata": {"type": "object"},
        }});
        let object = object(&kind, &schema);
        assert_eq!(KindId::of(&object), kind);
        assert_eq!(object["metadata"]["name"], "filled");
    }
}

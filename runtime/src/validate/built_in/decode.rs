//! Reads an object as Go reads it into a kind's type, with strict field validation.

use crd2rs_schema::Place;
use crd2rs_schema::time::is_go_timestamp;
use serde_json::{Map, Value};

use super::table::{Struct, TABLE};
use crate::validate::formats::GO_BYTES;
use crate::validate::keywords::wrong_type;
use crate::validate::quantity::Written;
use crate::validate::report::Report;
use crate::validate::{Kubernetes, Reason, Violation, metadata, placeholder};

const SCHEMA: &str = "apiextensions.v1.JSONSchemaProps";

pub(super) struct Decoder<'a> {
    pub kubernetes: Kubernetes,
    pub report: &'a mut Report,
}

impl Decoder<'_> {
    /// Afterwards the value has no unknown field and no null, and a placeholder stands for each part
    /// that had the wrong type. So the rules can trust what they find.
    pub fn value(&mut self, ty: &'static str, value: &mut Value, place: &Place) {
        if placeholder::is_one(value) {
            return;
        }
        if value.is_null() {
            return *value = zero(ty);
        }
        let expected = match (ty, &mut *value) {
            ("meta.v1.ObjectMeta", _) => return metadata::decode(value, place, self.report),
            ("json", _)
            | ("string", Value::String(_))
            | ("bool", Value::Bool(_))
            | ("f64" | "Quantity", Value::Number(_)) => return,
            ("IntOrString", Value::String(_)) | ("JSONSchemaPropsOrBool", Value::Bool(_)) => return,
            ("i32" | "i64" | "IntOrString", Value::Number(number)) => {
                let whole = number
                    .as_f64()
                    .filter(|number| number.fract() == 0.0 && number.abs() < i64::MAX as f64);
                match number.as_i64().or(whole.map(|whole| whole as i64)) {
                    Some(whole) if ty == "i64" || i32::try_from(whole).is_ok() => {
                        return *value = whole.into();
                    }
                    Some(_) => "an integer of 32 bits",
                    None => "an integer",
                }
            }
            ("Quantity", Value::String(text)) if Written::read(text.trim()).is_some() => return,
            ("ByteString", Value::String(text)) if (GO_BYTES.accepts)(text) => return,
            ("ByteString", Value::Array(bytes))
                if bytes
                    .iter()
                    .all(|byte| byte.as_u64().is_some_and(|byte| byte < 256)) =>
            {
                return;
            }
            ("Time" | "MicroTime", Value::String(text)) if is_go_timestamp(text) => return,
            // No CRD may use these, and the rules say so.
            ("JSONSchemaPropsOrArray" | "JSONSchemaPropsOrStringArray", Value::Array(_)) => return,
            _ if ty.starts_with("JSONSchemaPropsOr") => {
                return self.leniently(SCHEMA, value, place);
            }
            (_, Value::Array(items)) if ty.starts_with("[]") => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.value(&ty[2..], item, &Place::Index(place, index));
                }
                return;
            }
            (_, Value::Object(entries)) if ty.starts_with("{}") => {
                for (key, entry) in entries {
                    self.value(&ty[2..], entry, &Place::Key(place, key));
                }
                return;
            }
            (_, Value::Object(fields)) if TABLE.structs.contains_key(ty) => {
                return self.fields(&TABLE.structs[ty], fields, place);
            }
            _ => description(ty),
        };
        let advice = if ty == "string" && (value.is_number() || value.is_boolean()) {
            "; put it in quotes"
        } else {
            ""
        };
        self.report.error(
            place,
            Reason::TypeInvalid,
            (wrong_type(expected, value), advice),
        );
        *value = placeholder::standing_for(&place.path().to_string());
    }

    /// For a type that Go decodes by itself, where strict validation does not reach.
    fn leniently(&mut self, ty: &'static str, value: &mut Value, place: &Place) {
        let before = self.report.errors.len();
        self.value(ty, value, place);
        let is_dropped = |error: &mut Violation| error.reason() == Reason::UnknownField;
        let dropped = self.report.errors.extract_if(before.., is_dropped);
        self.report.warnings.extend(dropped);
    }

    fn fields(&mut self, shape: &Struct, fields: &mut Map<String, Value>, place: &Place) {
        let kubernetes = self.kubernetes;
        fields.retain(|key, value| {
            let place = Place::Field(place, key);
            let own =
                (shape.is_kind && matches!(&**key, "apiVersion" | "kind")).then_some("string");
            match (
                own.or_else(|| shape.field(key, kubernetes)),
                shape.since(key),
            ) {
                (Some(_), _) if value.is_null() => {}
                (Some(ty), _) => {
                    self.value(ty, value, &place);
                    return true;
                }
                (None, Some(since)) if since > kubernetes => {
                    let message = format_args!(
                        "unknown field in Kubernetes {kubernetes}; it came in {since}"
                    );
                    self.report.error(&place, Reason::UnknownField, message);
                }
                (None, _) => self
                    .report
                    .unknown_field(key, shape.names(kubernetes), &place),
            }
            false
        });
    }
}

/// What Go makes of a null item or map value.
fn zero(ty: &str) -> Value {
    match ty {
        "json" => Value::Null,
        "string" | "ByteString" => "".into(),
        "i32" | "i64" | "f64" | "Quantity" | "IntOrString" => 0.into(),
        "bool" => false.into(),
        _ if ty.starts_with("[]") => Value::Array(Vec::new()),
        _ => Map::new().into(),
    }
}

fn description(ty: &str) -> &'static str {
    match ty {
        "string" => "a string",
        "bool" => "a boolean",
        "i32" | "i64" => "an integer",
        "f64" => "a number",
        "IntOrString" => "an integer or a string",
        "Quantity" => "a quantity such as 500m or 2Gi",
        "ByteString" => "base64",
        "Time" | "MicroTime" => "a time such as \"2006-01-02T15:04:05Z\"",
        _ if ty.starts_with("[]") => "a list",
        _ => "an object",
    }
}

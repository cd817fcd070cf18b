//! Fits a CRD to k8s-openapi's type for it, as the API server fits it to its own.
//!
//! Later stages can then trust each keyword's type, and `crd()` cannot fail. What the server would
//! not store is removed, so a CRD gives the same output from its file and from a cluster.

use std::collections::HashSet;

use crd2rs_schema::Segment;
use serde_json::{Map, Value};

use super::origin::Origin;
use crate::report::Report;
use crate::target::{self, Form, Presence, Shape, Table, Type};

const SCHEMA: &str = "apiextensions_apiserver::pkg::apis::apiextensions::v1::JSONSchemaProps";
const TYPES: [&str; 6] = crd2rs_schema::Type::NAMES;

fn fit(value: &mut Value, path: &'static str, origin: &Origin, report: &mut Report) {
    Fitter {
        report,
        unknown_keys: HashSet::new(),
    }
    .value(value, &Type::Named(path), &mut origin.clone());
}

pub(super) fn fit_crd(value: &mut Value, origin: &Origin, report: &mut Report) {
    fit(value, target::CRD, origin, report);
}

pub(super) fn fit_schema(value: &mut Value, origin: &Origin, report: &mut Report) {
    fit(value, SCHEMA, origin, report);
}

pub(super) fn check_type(ty: &Value) -> Result<(), String> {
    if TYPES.iter().any(|known| ty == known) {
        return Ok(());
    }
    Err(format!(
        "unknown type {ty}: it must be one of {}",
        TYPES.join(", ")
    ))
}

struct Fitter<'a> {
    report: &'a mut Report,
    /// One warning for each is enough.
    unknown_keys: HashSet<String>,
}

impl Fitter<'_> {
    fn value(&mut self, value: &mut Value, ty: &Type, at: &mut Origin) {
        match (ty, &mut *value) {
            (Type::Bool, Value::Bool(_)) | (Type::String, Value::String(_)) => {}
            (Type::F64, Value::Number(_)) => {}
            (Type::I64, Value::Number(number)) if number.is_i64() => {}
            (Type::I32, Value::Number(number))
                if number
                    .as_i64()
                    .is_some_and(|number| i32::try_from(number).is_ok()) => {}
            (Type::List(item_type), Value::Array(items)) => {
                for (index, item) in items.iter_mut().enumerate() {
                    at.within(Segment::Index(index), |at| self.value(item, item_type, at));
                }
            }
            (Type::Map(entry_type), Value::Object(entries)) => {
                for (key, entry) in entries {
                    at.within(Segment::Field(key.clone()), |at| {
                        self.value(entry, entry_type, at)
                    });
                }
            }
            (Type::Named(path), _) => self.named(value, &Table::of_default().shapes[path], at),
            // Go reads a null as the empty value.
            (Type::String, Value::Null) => *value = "".into(),
            (Type::Bool, _) => self.mismatch(value, "true or false", at),
            (Type::String, _) => self.mismatch(value, "a string", at),
            (Type::F64, _) => self.mismatch(value, "a number", at),
            (Type::I32 | Type::I64, _) => self.mismatch(value, "an integer", at),
            (Type::List(_), _) => self.mismatch(value, "a list", at),
            (Type::Map(_), _) => self.mismatch(value, "a mapping", at),
        }
    }

    fn named(&mut self, value: &mut Value, shape: &Shape, at: &mut Origin) {
        match (shape.form, shape.name(), &mut *value) {
            (Form::Opaque, "JSONSchemaPropsOrBool", Value::Bool(_)) => {}
            (Form::Opaque, name, _) if name.starts_with("JSONSchemaPropsOr") => {
                self.named(value, &Table::of_default().shapes[SCHEMA], at);
            }
            (Form::Opaque, "ByteString", _) => self.base64(value, at),
            (Form::Opaque | Form::Json, ..) => {}
            (_, _, Value::Object(fields)) => self.fields(fields, shape, at),
            (_, _, Value::Null) => *value = Map::new().into(),
            _ => self.mismatch(value, "a mapping", at),
        }
    }

    fn fields(&mut self, fields: &mut Map<String, Value>, shape: &Shape, at: &mut Origin) {
        fields.retain(|key, value| {
            at.within(Segment::Field(key.clone()), |at| {
                let Some(field) = shape.fields.iter().rfind(|field| field.wire == key) else {
                    let own = shape.form != Form::Struct && matches!(&**key, "apiVersion" | "kind");
                    if !own {
                        self.unknown(key, at);
                    }
                    return own;
                };
                if value.is_null() {
                    return false;
                }
                self.value(value, &field.ty, at);
                field.presence != Presence::Optional || !is_empty(value, &field.ty)
            })
        });
        if shape.path == SCHEMA {
            self.check_schema(fields, at);
        }
    }

    fn check_schema(&mut self, schema: &Map<String, Value>, at: &Origin) {
        if let Some(Err(message)) = schema
            .get("type")
            .filter(|ty| ty.is_string())
            .map(check_type)
        {
            self.report
                .errors
                .push(at.keys(&["type"]).diagnostic(message));
        }
        let is_text = schema.get("type").is_some_and(|ty| ty == "string");
        let values = schema.get("enum").and_then(Value::as_array);
        let boolean = values.and_then(|values| values.iter().position(Value::is_boolean));
        if let Some(index) = boolean.filter(|_| is_text) {
            let message = "is a boolean, which no string matches; kubectl reads `yes`, `on`, `n` and \
                           the like as booleans, so quote it";
            let at = at.keys(&["enum"]).index(index);
            self.report.warnings.push(at.diagnostic(message));
        }
        if schema.contains_key("$ref") {
            let message = "the API server allows no `$ref` in a CRD: put the schema in its place";
            self.report
                .errors
                .push(at.keys(&["$ref"]).diagnostic(message));
        }
    }

    fn base64(&mut self, value: &mut Value, at: &Origin) {
        use base64::prelude::{BASE64_STANDARD, Engine};
        // Go skips line breaks in base64.
        match value.as_str().map(|text| text.replace(['\r', '\n'], "")) {
            Some(text) if BASE64_STANDARD.decode(&text).is_ok() => *value = text.into(),
            _ => self.mismatch(value, "base64", at),
        }
    }

    fn unknown(&mut self, key: &str, at: &Origin) {
        if self.unknown_keys.insert(key.to_owned()) {
            self.report
                .warnings
                .push(at.diagnostic("a CRD has no such field, so it is ignored"));
        }
    }

    fn mismatch(&mut self, value: &Value, expected: &str, at: &Origin) {
        let found = match value {
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "a mapping".to_owned(),
            scalar => scalar.to_string(),
        };
        self.report
            .errors
            .push(at.diagnostic(format!("expected {expected}, found {found}")));
    }
}

fn is_empty(value: &Value, ty: &Type) -> bool {
    match (ty, value) {
        (Type::Bool, Value::Bool(flag)) => !flag,
        (Type::String, Value::String(text)) => text.is_empty(),
        (Type::List(_), Value::Array(items)) => items.is_empty(),
        (Type::Map(_), Value::Object(entries)) => entries.is_empty(),
        _ => false,
    }
}

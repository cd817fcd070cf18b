//! A configuration as a manifest: wire names, and values converted as Terraform would.

use crd2rs_schema::spelling::{Suggestion, suggestion};
use crd2rs_schema::{FieldPath, Segment};
use serde_json::{Map, Value};

use super::cty::Cty;
use crate::terraform::{Object, Schema, Type};

/// How a configuration writes an object.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Spelling {
    /// With an attribute for each top-level field.
    #[default]
    Attributes,
    /// As `yamldecode` gives it, in the attribute [`MANIFEST`].
    #[cfg_attr(not(feature = "terraform-resources"), expect(dead_code))]
    Manifest,
}

pub(super) const MANIFEST: &str = "manifest";

/// Paths are in wire names, apart from a last key that is no attribute.
#[derive(Default)]
pub(super) struct Conversion {
    pub manifest: Map<String, Value>,
    pub mistakes: Vec<(FieldPath, String)>,
    /// Where the manifest lacks a value that is unknown, or that could not be converted.
    pub gaps: Vec<FieldPath>,
    path: FieldPath,
    spelling: Spelling,
}

impl Conversion {
    pub fn new(schema: &Schema, config: Cty, spelling: Spelling) -> Self {
        let mut conversion = Self {
            spelling,
            ..Self::default()
        };
        if let Some(Value::Object(manifest)) =
            conversion.typed(&Type::FreeForm, Some(schema.root()), config)
        {
            conversion.manifest = manifest;
        }
        conversion
    }

    /// What is known of a value, with nothing converted.
    #[cfg(feature = "terraform-resources")]
    pub fn free_form(value: Cty) -> Value {
        Self::default()
            .typed(&Type::FreeForm, None, value)
            .unwrap_or_default()
    }

    fn within(&mut self, step: Segment, ty: &Type, value: Cty) -> Option<Value> {
        self.path.push(step);
        let object = if let Type::Object(object) = ty {
            Some(object)
        } else {
            None
        };
        let converted = self.typed(ty, object, value);
        self.path.pop();
        converted
    }

    /// `object` is given if the value must be one.
    fn typed(&mut self, ty: &Type, object: Option<&Object>, value: Cty) -> Option<Value> {
        let found = value.noun();
        // YAML has read `1.10` as 1.1 and `on` as true, so the text is lost. A state may still have such a value.
        if self.spelling != Spelling::Attributes
            && matches!((ty, &value), (Type::String, Cty::Number(_) | Cty::Bool(_)))
        {
            self.mistakes.push((
                self.path.clone(),
                format!("must be a string, not {found}; put it in quotes"),
            ));
        }
        let converted = match (ty, object, value) {
            (_, _, Cty::Null) => Some(Value::Null),
            (_, _, Cty::Unknown) => {
                self.gaps.push(self.path.clone());
                return None;
            }
            (_, Some(object), Cty::Mapping(entries)) => Some(self.object(object, entries).into()),
            (Type::Map(element), _, Cty::Mapping(entries)) => {
                Some(self.map(element, entries).into())
            }
            (Type::FreeForm, _, Cty::Mapping(entries)) => Some(self.map(ty, entries).into()),
            (Type::List(element), _, Cty::Sequence(items)) => Some(self.list(element, items)),
            (Type::FreeForm, _, Cty::Sequence(items)) => Some(self.list(ty, items)),
            (_, _, value) => scalar(ty, value),
        };
        if converted.is_none() {
            self.refuse(
                None,
                format!(
                    "must be {}, and {found} like this one does not convert to that",
                    noun(ty)
                ),
            );
        }
        converted
    }

    fn refuse(&mut self, key: Option<&str>, message: String) {
        let path = key.into_iter().fold(self.path.clone(), FieldPath::field);
        self.gaps.push(path.clone());
        self.mistakes.push((path, message));
    }

    fn list(&mut self, element: &Type, items: Vec<Cty>) -> Value {
        // A gap stays as a null, so that later items keep their index.
        let item = |(index, item)| {
            self.within(Segment::Index(index), element, item)
                .unwrap_or_default()
        };
        items.into_iter().enumerate().map(item).collect()
    }

    fn map(&mut self, element: &Type, entries: Vec<(String, Cty)>) -> Map<String, Value> {
        let entry = |(key, value): (String, Cty)| {
            Some((key.clone(), self.within(Segment::Key(key), element, value)?))
        };
        entries.into_iter().filter_map(entry).collect()
    }

    fn object(&mut self, object: &Object, entries: Vec<(String, Cty)>) -> Map<String, Value> {
        let nulls = object.attributes().filter(|(_, attribute)| {
            attribute.is_null_when_unset() && self.spelling == Spelling::Attributes
        });
        let mut fields: Map<_, _> = nulls
            .filter_map(|(_, null)| Some((null.wire_name()?.to_owned(), Value::Null)))
            .collect();
        for (name, value) in entries {
            match object
                .named(&name)
                .map(|attribute| (attribute.wire_name(), attribute.ty()))
            {
                // In Terraform, null is how an attribute is left unset.
                Some(_) if matches!(value, Cty::Null) && self.spelling == Spelling::Attributes => {}
                Some((Some(wire), ty)) => {
                    fields.extend(
                        self.within(Segment::Field(wire.to_owned()), ty, value)
                            .map(|value| (wire.to_owned(), value)),
                    );
                }
                Some((None, ty @ Type::Map(_))) => {
                    self.extra_fields(object, ty, value, &mut fields)
                }
                Some((None, _)) => {}
                None => fields.extend(self.undeclared(object, name, value)),
            }
        }
        fields
    }

    fn undeclared(&mut self, object: &Object, name: String, value: Cty) -> Option<(String, Value)> {
        let hint = match object.wired(&name) {
            Some((attribute, _)) => Suggestion(Some(attribute)),
            None if object.is_open() => {
                return self
                    .map(&Type::FreeForm, vec![(name, value)])
                    .into_iter()
                    .next();
            }
            None => suggestion(&name, object.attributes().map(|(name, _)| name)),
        };
        self.refuse(None, format!("has no attribute {name:?}{hint}"));
        None
    }

    /// `k8s_extra`, whose keys are top-level fields.
    fn extra_fields(
        &mut self,
        root: &Object,
        ty: &Type,
        value: Cty,
        fields: &mut Map<String, Value>,
    ) {
        let Some(Value::Object(extra)) = self.typed(ty, None, value) else {
            return;
        };
        for (key, value) in extra {
            if root.wired(&key).is_some() || matches!(&*key, "apiVersion" | "kind") {
                self.refuse(Some(&key), "cannot be set in k8s_extra".to_owned());
            } else {
                fields.insert(key, value);
            }
        }
    }
}

fn scalar(ty: &Type, value: Cty) -> Option<Value> {
    match (ty, value) {
        (Type::Bool | Type::FreeForm, Cty::Bool(value)) => Some(value.into()),
        (Type::Bool, Cty::String(text)) => match &*text {
            "true" | "1" => Some(true.into()),
            "false" | "0" => Some(false.into()),
            _ => None,
        },
        (Type::String, Cty::Bool(value)) => Some(value.to_string().into()),
        (Type::String | Type::IntOrString | Type::FreeForm, Cty::String(text))
        | (Type::String, Cty::Number(text)) => Some(text.into()),
        (Type::Number, Cty::Number(text) | Cty::String(text))
        | (Type::FreeForm, Cty::Number(text)) => number(&text),
        (Type::Integer, Cty::Number(text) | Cty::String(text))
        | (Type::IntOrString, Cty::Number(text)) => number(&text).filter(Value::is_i64),
        _ => None,
    }
}

fn number(text: &str) -> Option<Value> {
    /// Up to here a float is exact, so `1e3` and `3.0` are integers.
    const EXACT: f64 = 9_007_199_254_740_992.0;
    text.parse::<i64>().ok().map(Value::from).or_else(|| {
        let number = text
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())?;
        Some(if number.fract() == 0.0 && number.abs() < EXACT {
            (number as i64).into()
        } else {
            number.into()
        })
    })
}

fn noun(ty: &Type) -> &'static str {
    match ty {
        Type::Bool => "a bool",
        Type::Integer => "a whole number of at most 64 bits",
        Type::Number => "a number",
        Type::String => "a string",
        Type::IntOrString => "a whole number or a string",
        Type::FreeForm => "a value that JSON can hold",
        Type::List(_) => "a list",
        Type::Map(_) => "a map",
        Type::Object(_) => "an object",
    }
}

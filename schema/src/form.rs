//! The kinds of node, for code that gives each a type.

use std::collections::HashSet;

use serde_json::Value;

use crate::{Additional, Schema, Type};

/// The narrowest shape that holds every value which a node lets through.
#[derive(Clone, Debug)]
pub enum Form<'a> {
    /// Any JSON.
    Any,
    /// `true` or `false`.
    Boolean,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// Any text.
    String,
    /// Text with a date and a time.
    DateTime,
    /// Text with these values, each listed once.
    Enum(Vec<&'a str>),
    /// A whole number or text.
    IntOrString,
    /// The same, with the pattern of a Kubernetes quantity.
    Quantity,
    /// A list of these items.
    List(Schema<'a>),
    /// A map to these values.
    Map(Schema<'a>),
    /// Declared fields, and perhaps [others](Schema::undeclared).
    Object,
}

impl<'a> Schema<'a> {
    /// What the node holds.
    pub fn form(self) -> Form<'a> {
        match self.ty().or_else(|| self.implied_type()) {
            None => Form::Any,
            Some(Type::Boolean) => Form::Boolean,
            Some(Type::Integer) => Form::Integer,
            Some(Type::Number) => Form::Number,
            Some(Type::String) => self.string_form(),
            Some(Type::IntOrString) if self.has_binary_suffixes() => Form::Quantity,
            Some(Type::IntOrString) => Form::IntOrString,
            Some(Type::Array) => Form::List(self.items().unwrap_or_else(Self::anything)),
            Some(Type::Object) => self.object_form(),
        }
    }

    /// The server takes a node without a type only as "anything", but hand-written CRDs have them.
    fn implied_type(self) -> Option<Type> {
        let has = |keyword| !self.preserves_unknown_fields() && self.get(keyword).is_some();
        if has("properties") || has("additionalProperties") {
            Some(Type::Object)
        } else {
            has("items").then_some(Type::Array)
        }
    }

    fn has_binary_suffixes(self) -> bool {
        self.pattern()
            .is_some_and(|pattern| pattern.contains("[KMGTPE]i"))
    }

    fn string_form(self) -> Form<'a> {
        let mut seen = HashSet::new();
        let values = self.allowed().iter().filter_map(Value::as_str);
        let values: Vec<_> = values.filter(|value| seen.insert(*value)).collect();
        match self.format() {
            _ if !values.is_empty() => Form::Enum(values),
            Some("date-time" | "datetime") => Form::DateTime,
            _ => Form::String,
        }
    }

    fn object_form(self) -> Form<'a> {
        match (self.properties().next(), self.undeclared()) {
            (None, Some(_)) if self.is_embedded_resource() => Form::Any,
            (None, Some(_)) if matches!(self.additional(), Additional::Unset) => Form::Any,
            (None, Some(values)) => Form::Map(values),
            _ => Form::Object,
        }
    }
}

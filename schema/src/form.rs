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
    /// A whole number or text that has the pattern of a Kubernetes quantity.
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
        let implied = || (self.implied_type()).filter(|_| !self.preserves_unknown_fields());
        match self.ty().or_else(implied) {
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

    /// The type that a node without one is meant to have, as many in older CRDs are. There is none
    /// if its keywords or its alternatives speak of a second type.
    pub fn implied_type(self) -> Option<Type> {
        let has = |keyword| self.get(keyword).is_some();
        let ty = match has("properties") || has("additionalProperties") {
            true => Type::Object,
            false => has("items").then_some(Type::Array)?,
        };
        self.speaks_only_of(ty).then_some(ty)
    }

    fn speaks_only_of(self, ty: Type) -> bool {
        let keywords = [
            ("properties", Type::Object),
            ("additionalProperties", Type::Object),
            ("items", Type::Array),
            ("pattern", Type::String),
        ];
        let mut by_keyword = keywords.iter().filter(|(name, _)| self.get(name).is_some());
        let fits = |value: &Value| match value {
            Value::Array(_) => ty == Type::Array,
            Value::Object(_) => ty == Type::Object,
            other => other.is_null(),
        };
        let mut branches = self.all_of().chain(self.any_of()).chain(self.one_of());
        self.ty().is_none_or(|own| own == ty)
            && by_keyword.all(|(_, own)| *own == ty)
            && self.allowed().iter().chain(self.default()).all(fits)
            && branches.all(|branch| branch.speaks_only_of(ty))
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

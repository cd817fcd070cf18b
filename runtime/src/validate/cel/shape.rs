//! What a schema says about the CEL type of a value, and the rules on it.

use std::collections::BTreeMap;

use crd2rs_schema::{ListType, Schema, Type};
use serde_json::Value as Json;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum CelType {
    #[default]
    Untyped,
    IntOrString,
    Object,
    Array,
    Boolean,
    Integer,
    Number,
    String,
    Duration,
    Date,
    DateTime,
    Bytes,
}

#[derive(Default)]
pub(super) struct Shape {
    pub(super) kind: CelType,
    pub(super) properties: BTreeMap<String, Shape>,
    /// An array's items, or a map's values.
    pub(super) element: Option<Box<Shape>>,
    pub(super) list_type: ListType,
    /// Whether the type of this value, or of its elements, is known only at run time.
    pub(super) is_dynamic: bool,
    /// Whether rules see this field of a resource although the schema leaves it out.
    pub(super) is_implied: bool,
    /// The numbers that `keep` gave to its rules.
    pub(super) rules: Vec<usize>,
    /// Whether there is a rule here or below.
    pub(super) has_rules: bool,
}

impl Shape {
    pub(super) fn new(
        schema: Schema,
        is_root: bool,
        keep: &mut dyn FnMut(&Json) -> Option<usize>,
    ) -> Self {
        let kind = kind(schema);
        let properties: BTreeMap<_, _> = (schema.properties())
            .map(|(name, schema)| (name.to_owned(), Self::new(schema, false, keep)))
            .collect();
        let element = (schema.items().or(schema.values()))
            .map(|schema| Box::new(Self::new(schema, false, keep)));
        let rules: Vec<_> = (schema.rules().iter()).filter_map(keep).collect();
        let mut children = properties.values().chain(element.as_deref());
        let mut shape = Self {
            kind,
            list_type: schema.list_type(),
            is_dynamic: matches!(kind, CelType::IntOrString | CelType::Untyped)
                || schema.is_nullable()
                || element.as_ref().is_some_and(|element| element.is_dynamic),
            is_implied: false,
            has_rules: !rules.is_empty() || children.any(|child| child.has_rules),
            properties,
            element,
            rules,
        };
        if is_root || schema.is_embedded_resource() {
            shape.declare("apiVersion", CelType::String);
            shape.declare("kind", CelType::String);
            let metadata = shape.declare("metadata", CelType::Object);
            metadata.declare("name", CelType::String);
            metadata.declare("generateName", CelType::String);
        }
        shape
    }

    fn declare(&mut self, name: &str, kind: CelType) -> &mut Self {
        let implied = || Self {
            kind,
            is_implied: true,
            ..Self::default()
        };
        self.properties
            .entry(name.to_owned())
            .or_insert_with(implied)
    }

    /// Whether the keys are declared fields, and not the keys of a map.
    pub(super) fn has_fields(&self) -> bool {
        !self.properties.is_empty()
    }

    pub(super) fn member(&self, key: &str) -> Option<&Self> {
        if self.has_fields() {
            self.properties.get(key)
        } else {
            self.element.as_deref()
        }
    }

    /// What identifies an item of a map list.
    pub(super) fn item_key(&self, item: &Json) -> Option<String> {
        let ListType::Map(keys) = &self.list_type else {
            return None;
        };
        let part = |key| Some(format!("{},", item.get(key)?));
        keys.iter().map(part).collect()
    }
}

fn kind(schema: Schema) -> CelType {
    match (schema.ty(), schema.format()) {
        (None, _) => CelType::Untyped,
        (Some(Type::IntOrString), _) => CelType::IntOrString,
        (Some(Type::Object), _) => CelType::Object,
        (Some(Type::Array), _) => CelType::Array,
        (Some(Type::Boolean), _) => CelType::Boolean,
        (Some(Type::Integer), _) => CelType::Integer,
        (Some(Type::Number), _) => CelType::Number,
        (Some(Type::String), Some("duration")) => CelType::Duration,
        (Some(Type::String), Some("date")) => CelType::Date,
        // The server checks `datetime` as a time too, but gives it to a rule as a string.
        (Some(Type::String), Some("date-time")) => CelType::DateTime,
        (Some(Type::String), Some("byte")) => CelType::Bytes,
        (Some(Type::String), _) => CelType::String,
    }
}

//! What a schema says about the CEL type of a value, and the rules on it.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::rule::{Programs, Rule};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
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
pub(super) enum ListType {
    #[default]
    Atomic,
    Set,
    Map(Vec<String>),
}

#[derive(Default)]
pub(super) struct Shape {
    pub(super) kind: Kind,
    pub(super) properties: BTreeMap<String, Shape>,
    /// An array's items, or a map's values.
    pub(super) element: Option<Box<Shape>>,
    pub(super) list_type: ListType,
    /// Whether the type of this value, or of its elements, is known only at run time.
    pub(super) is_dynamic: bool,
    /// Whether rules see this field of a resource although the schema leaves it out.
    pub(super) is_implied: bool,
    pub(super) rules: Vec<Rule>,
    /// Whether there is a rule here or below.
    pub(super) has_rules: bool,
}

impl Shape {
    pub(super) fn new(schema: &Json, is_root: bool, programs: &mut Programs) -> Self {
        let kind = kind(schema);
        let declared = schema["properties"].as_object().into_iter().flatten();
        let properties: BTreeMap<_, _> = declared
            .map(|(name, schema)| (name.clone(), Self::new(schema, false, programs)))
            .collect();
        let element = [&schema["items"], &schema["additionalProperties"]]
            .into_iter()
            .find(|schema| schema.is_object())
            .map(|schema| Box::new(Self::new(schema, false, programs)));
        let rules = schema["x-kubernetes-validations"].as_array();
        let rules: Vec<_> = (rules.into_iter().flatten())
            .filter_map(|rule| Rule::new(rule, programs))
            .collect();
        let mut children = properties.values().chain(element.as_deref());
        let mut shape = Self {
            kind,
            list_type: list_type(schema),
            is_dynamic: matches!(kind, Kind::IntOrString | Kind::Untyped)
                || schema["nullable"] == true
                || element.as_ref().is_some_and(|element| element.is_dynamic),
            is_implied: false,
            has_rules: !rules.is_empty() || children.any(|child| child.has_rules),
            properties,
            element,
            rules,
        };
        if is_root || schema["x-kubernetes-embedded-resource"] == true {
            shape.declare("apiVersion", Kind::String);
            shape.declare("kind", Kind::String);
            let metadata = shape.declare("metadata", Kind::Object);
            metadata.declare("name", Kind::String);
            metadata.declare("generateName", Kind::String);
        }
        shape
    }

    fn declare(&mut self, name: &str, kind: Kind) -> &mut Self {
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

fn kind(schema: &Json) -> Kind {
    if schema["x-kubernetes-int-or-string"] == true {
        return Kind::IntOrString;
    }
    match (schema["type"].as_str(), schema["format"].as_str()) {
        (Some("object"), _) => Kind::Object,
        (Some("array"), _) => Kind::Array,
        (Some("boolean"), _) => Kind::Boolean,
        (Some("integer"), _) => Kind::Integer,
        (Some("number"), _) => Kind::Number,
        (Some("string"), Some("duration")) => Kind::Duration,
        (Some("string"), Some("date")) => Kind::Date,
        (Some("string"), Some("date-time")) => Kind::DateTime,
        (Some("string"), Some("byte")) => Kind::Bytes,
        (Some("string"), _) => Kind::String,
        _ => Kind::Untyped,
    }
}

fn list_type(schema: &Json) -> ListType {
    let keys = schema["x-kubernetes-list-map-keys"].as_array();
    match (schema["x-kubernetes-list-type"].as_str(), keys) {
        (Some("set"), _) => ListType::Set,
        (Some("map"), Some(keys)) => {
            let names = keys.iter().filter_map(Json::as_str);
            ListType::Map(names.map(str::to_owned).collect())
        }
        _ => ListType::Atomic,
    }
}

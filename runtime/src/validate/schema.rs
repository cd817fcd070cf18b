//! A schema, prepared for checking many objects.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::Error;
use super::formats::Format;
use super::path::Place;
use super::pattern::Pattern;

/// Every walk recurses along the schema, so this bounds the stack.
const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub(super) struct Node {
    pub(super) ty: Option<Type>,
    pub(super) nullable: bool,
    /// A built-in kind's field, which Go takes as unset when it is `""`.
    pub(super) takes_empty: bool,
    pub(super) default: Option<Value>,
    pub(super) allowed: Vec<Value>,
    pub(super) format: Option<&'static Format>,
    pub(super) pattern: Option<Box<Pattern>>,
    pub(super) length: Size,
    pub(super) minimum: Option<Bound>,
    pub(super) maximum: Option<Bound>,
    pub(super) multiple_of: Option<f64>,

    pub(super) items: Option<Box<Node>>,
    pub(super) item_count: Size,
    pub(super) list_type: ListType,

    pub(super) properties: BTreeMap<String, Box<Node>>,
    /// The properties that have a default.
    pub(super) defaulted: Vec<String>,
    pub(super) additional: Additional,
    pub(super) required: Vec<String>,
    pub(super) property_count: Size,
    pub(super) preserves_unknown: bool,
    pub(super) is_embedded_resource: bool,

    pub(super) all_of: Vec<Node>,
    pub(super) any_of: Vec<Node>,
    pub(super) one_of: Vec<Node>,
    pub(super) not: Option<Box<Node>>,

    /// Whether this node or one under it has CEL rules.
    pub(super) has_rules: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    Boolean,
    Integer,
    Number,
    String,
    IntOrString,
    Array,
    Object,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub(super) min: Option<i64>,
    pub(super) max: Option<i64>,
}

#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub(super) limit: f64,
    pub(super) is_exclusive: bool,
}

#[derive(Default)]
pub(super) enum ListType {
    #[default]
    Atomic,
    Set,
    Map(Vec<String>),
}

/// `additionalProperties`.
#[derive(Default)]
pub(super) enum Additional {
    #[default]
    Unset,
    Allowed,
    Forbidden,
    Schema(Box<Node>),
}

impl Node {
    pub(super) fn new(schema: &Value, place: &Place) -> Result<Box<Self>, Error> {
        Self::nested(schema, place, 0)
    }

    /// The schema of an object's field or a map's entry.
    pub(super) fn child(&self, key: &str) -> Option<&Self> {
        match (self.properties.get(key), &self.additional) {
            (Some(child), _) | (None, Additional::Schema(child)) => Some(child),
            _ => None,
        }
    }

    fn nested(schema: &Value, place: &Place, depth: usize) -> Result<Box<Self>, Error> {
        if depth > MAX_DEPTH {
            return Err(Error::new(
                "schema",
                format!("is nested more than {MAX_DEPTH} levels deep"),
            ));
        }
        let Value::Object(map) = schema else {
            return Err(Error::new(place.path(), "must be an object"));
        };
        let keywords = Keywords { map, place };
        let child = |schema, place: &Place| Self::nested(schema, place, depth + 1);
        let optional = |key| {
            let place = Place::Field(place, key);
            keywords
                .get(key)
                .map(|schema| child(schema, &place))
                .transpose()
        };
        let branches = |key| -> Result<Vec<Self>, Error> {
            let place = Place::Field(place, key);
            let schemas = keywords.list(key)?.iter().enumerate();
            schemas
                .map(|(index, schema)| Ok(*child(schema, &Place::Index(&place, index))?))
                .collect()
        };

        let mut node = keywords.childless_node()?;
        let properties = keywords.read("properties", "an object", Value::as_object)?;
        for (name, schema) in properties.into_iter().flatten() {
            let property = child(
                schema,
                &Place::Key(&Place::Field(place, "properties"), name),
            )?;
            if property.default.is_some() {
                node.defaulted.push(name.clone());
            }
            node.has_rules |= property.has_rules;
            node.properties.insert(name.clone(), property);
        }
        node.additional = match keywords.get("additionalProperties") {
            None => Additional::Unset,
            Some(Value::Bool(true)) => Additional::Allowed,
            Some(Value::Bool(false)) => Additional::Forbidden,
            Some(schema) => {
                let entry = child(schema, &Place::Field(place, "additionalProperties"))?;
                node.has_rules |= entry.has_rules;
                Additional::Schema(entry)
            }
        };
        node.items = optional("items")?;
        node.has_rules |= node.items.as_ref().is_some_and(|items| items.has_rules);
        node.not = optional("not")?;
        node.all_of = branches("allOf")?;
        node.any_of = branches("anyOf")?;
        node.one_of = branches("oneOf")?;
        Ok(node)
    }
}

struct Keywords<'a> {
    map: &'a Map<String, Value>,
    place: &'a Place<'a>,
}

impl<'a> Keywords<'a> {
    fn childless_node(&self) -> Result<Box<Node>, Error> {
        let pattern = self.text("pattern")?.filter(|source| !source.is_empty());
        Ok(Box::new(Node {
            ty: self.ty()?,
            nullable: self.flag("nullable")?,
            takes_empty: self.flag("x-crd2rs-takes-empty")?,
            default: self.get("default").cloned(),
            allowed: self.list("enum")?.to_vec(),
            format: self.text("format")?.and_then(Format::named),
            pattern: pattern.map(|source| Box::new(Pattern::new(source))),
            length: self.size("minLength", "maxLength")?,
            minimum: self.bound("minimum", "exclusiveMinimum")?,
            maximum: self.bound("maximum", "exclusiveMaximum")?,
            multiple_of: self.read("multipleOf", "a number", Value::as_f64)?,
            item_count: self.size("minItems", "maxItems")?,
            list_type: match self.text("x-kubernetes-list-type")? {
                Some("set") => ListType::Set,
                Some("map") => ListType::Map(self.names("x-kubernetes-list-map-keys")?),
                _ => ListType::Atomic,
            },
            required: self.names("required")?,
            property_count: self.size("minProperties", "maxProperties")?,
            preserves_unknown: self.flag("x-kubernetes-preserve-unknown-fields")?,
            is_embedded_resource: self.flag("x-kubernetes-embedded-resource")?,
            has_rules: !self.list("x-kubernetes-validations")?.is_empty(),
            ..Node::default()
        }))
    }

    fn ty(&self) -> Result<Option<Type>, Error> {
        if self.flag("x-kubernetes-int-or-string")? {
            return Ok(Some(Type::IntOrString));
        }
        let expected = "array, boolean, integer, number, object or string";
        let ty = self.read("type", expected, |ty| match ty.as_str()? {
            "" => Some(None),
            "array" => Some(Some(Type::Array)),
            "boolean" => Some(Some(Type::Boolean)),
            "integer" => Some(Some(Type::Integer)),
            "number" => Some(Some(Type::Number)),
            "object" => Some(Some(Type::Object)),
            "string" => Some(Some(Type::String)),
            _ => None,
        });
        ty.map(Option::flatten)
    }

    /// To the server, a keyword that is null is absent.
    fn get(&self, key: &str) -> Option<&'a Value> {
        self.map.get(key).filter(|value| !value.is_null())
    }

    fn read<T>(
        &self,
        key: &str,
        expected: &str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let wrong = || Error::new(self.place.path().field(key), format!("must be {expected}"));
        self.get(key)
            .map(|value| convert(value).ok_or_else(wrong))
            .transpose()
    }

    fn flag(&self, key: &str) -> Result<bool, Error> {
        Ok(self.read(key, "a boolean", Value::as_bool)? == Some(true))
    }

    fn text(&self, key: &str) -> Result<Option<&'a str>, Error> {
        self.read(key, "a string", Value::as_str)
    }

    fn list(&self, key: &str) -> Result<&'a [Value], Error> {
        Ok(self
            .read(key, "a list", Value::as_array)?
            .map_or(&[], Vec::as_slice))
    }

    fn names(&self, key: &str) -> Result<Vec<String>, Error> {
        let names = self.read(key, "a list of strings", |list| {
            let names = list.as_array()?.iter();
            names.map(|name| name.as_str().map(str::to_owned)).collect()
        });
        Ok(names?.unwrap_or_default())
    }

    fn size(&self, min: &str, max: &str) -> Result<Size, Error> {
        let whole = |value: &Value| {
            value
                .as_f64()
                .filter(|n| n.fract() == 0.0)
                .map(|n| n as i64)
        };
        Ok(Size {
            min: self.read(min, "an integer", whole)?,
            max: self.read(max, "an integer", whole)?,
        })
    }

    fn bound(&self, limit: &str, exclusive: &str) -> Result<Option<Bound>, Error> {
        let is_exclusive = self.flag(exclusive)?;
        let limit = self.read(limit, "a number", Value::as_f64)?;
        Ok(limit.map(|limit| Bound {
            limit,
            is_exclusive,
        }))
    }
}

//! A schema, prepared for checking many objects.

use std::collections::BTreeMap;

use crd2rs_schema::{Additional, Bound, ListType, Malformed, Place, Schema, Size, Type};
use serde_json::Value;

use super::allowed::Allowed;
use super::formats::{Format, Width};
use super::numbers;
use super::pattern::Pattern;
use super::{Error, Kubernetes};

/// Every walk recurses along the schema, so this bounds the stack.
const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub(super) struct Node {
    pub(super) ty: Option<Type>,
    pub(super) nullable: bool,
    /// A built-in kind's field, which Go takes as unset when it is `""`.
    pub(super) takes_empty: bool,
    pub(super) default: Option<Value>,
    /// The length of the default as JSON, with the defaults inside it.
    default_bytes: u64,
    pub(super) allowed: Option<Box<Allowed>>,
    pub(super) format: Option<&'static Format>,
    pub(super) width: Option<Width>,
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
    /// What they all add to an empty object.
    defaulted_bytes: u64,
    pub(super) additional: Additional<Box<Node>>,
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
    /// Whether this node or one under it has a default.
    has_defaults: bool,
}

impl Node {
    pub(super) fn new(
        schema: Schema,
        place: &Place,
        kubernetes: Kubernetes,
    ) -> Result<Box<Self>, Error> {
        Self::nested(schema, place, kubernetes, 0)
    }

    /// The schema of an object's field or a map's entry.
    pub(super) fn child(&self, key: &str) -> Option<&Self> {
        match (self.properties.get(key), &self.additional) {
            (Some(child), _) | (None, Additional::Schema(child)) => Some(child),
            _ => None,
        }
    }

    /// How much longer its defaults make `value`, as JSON. Defaults inside defaults multiply, so
    /// this is worked out before any is filled in.
    pub(super) fn bytes_of_defaults(&self, value: &Value) -> u64 {
        match (value, &self.items) {
            _ if !self.has_defaults => 0,
            (Value::Null, _) if !self.nullable => self.default_bytes,
            (Value::Array(items), Some(child)) => {
                items.iter().map(|item| child.bytes_of_defaults(item)).sum()
            }
            (Value::Object(fields), _) => {
                let mut bytes = self.defaulted_bytes;
                for (key, value) in fields {
                    let property = self.properties.get(key);
                    if let Some(given) = property.filter(|property| property.default.is_some()) {
                        bytes -= given.entry_bytes(key);
                    }
                    bytes += (self.child(key)).map_or(0, |child| child.bytes_of_defaults(value));
                }
                bytes
            }
            _ => 0,
        }
    }

    fn entry_bytes(&self, name: &str) -> u64 {
        (name.len() + r#""":"#.len()) as u64 + self.default_bytes
    }

    fn inherit_from(&mut self, child: &Self) {
        self.has_rules |= child.has_rules;
        self.has_defaults |= child.has_defaults;
    }

    fn nested(
        schema: Schema,
        place: &Place,
        kubernetes: Kubernetes,
        depth: usize,
    ) -> Result<Box<Self>, Error> {
        if depth > MAX_DEPTH {
            return Err(Error::new(
                "schema",
                format!("is nested more than {MAX_DEPTH} levels deep"),
            ));
        }
        schema.check().map_err(|Malformed { keyword, expected }| {
            let place = keyword.map_or(*place, |keyword| Place::Field(place, keyword));
            Error::new(place.path(), format!("must be {expected}"))
        })?;
        let child =
            |schema: Schema, place: &Place| Self::nested(schema, place, kubernetes, depth + 1);
        let under = |keyword, schema: Schema| child(schema, &Place::Field(place, keyword));
        let branches = |keyword, schemas: &mut dyn Iterator<Item = Schema>| {
            let list = Place::Field(place, keyword);
            let branch = |(index, schema)| Ok(*child(schema, &Place::Index(&list, index))?);
            schemas
                .enumerate()
                .map(branch)
                .collect::<Result<_, Error>>()
        };

        let mut node = Self::childless(schema, kubernetes);
        for (name, schema) in schema.properties() {
            let property = child(
                schema,
                &Place::Key(&Place::Field(place, "properties"), name),
            )?;
            if property.default.is_some() {
                node.defaulted.push(name.to_owned());
                node.defaulted_bytes += property.entry_bytes(name);
            }
            node.inherit_from(&property);
            node.properties.insert(name.to_owned(), property);
        }
        node.additional = match schema.additional() {
            Additional::Unset => Additional::Unset,
            Additional::Allowed => Additional::Allowed,
            Additional::Forbidden => Additional::Forbidden,
            Additional::Schema(values) => {
                let values = under("additionalProperties", values)?;
                node.inherit_from(&values);
                Additional::Schema(values)
            }
        };
        if let Some(items) = schema.items() {
            let items = under("items", items)?;
            node.inherit_from(&items);
            node.items = Some(items);
        }
        if let Some(default) = schema.default() {
            let bytes = default.to_string().len() as u64 + node.bytes_of_defaults(default);
            // Capped, so that no sum of them overflows.
            node.default_bytes = bytes.min(u32::MAX.into());
            node.has_defaults = true;
        }
        node.not = schema
            .forbidden()
            .map(|not| under("not", not))
            .transpose()?;
        node.all_of = branches("allOf", &mut schema.all_of())?;
        node.any_of = branches("anyOf", &mut schema.any_of())?;
        node.one_of = branches("oneOf", &mut schema.one_of())?;
        Ok(node)
    }

    fn childless(schema: Schema, kubernetes: Kubernetes) -> Box<Self> {
        Box::new(Self {
            ty: schema.ty(),
            nullable: schema.is_nullable(),
            takes_empty: schema.takes_empty(),
            default: schema.default().map(numbers::as_stored),
            allowed: Allowed::new(schema.allowed()),
            format: Format::of(schema, kubernetes),
            width: Width::of(schema, kubernetes),
            pattern: schema.pattern().map(Pattern::new).map(Box::new),
            length: schema.length(),
            minimum: schema.minimum(),
            maximum: schema.maximum(),
            multiple_of: schema.multiple_of(),
            item_count: schema.item_count(),
            list_type: schema.list_type(),
            required: schema.required().map(str::to_owned).collect(),
            property_count: schema.property_count(),
            preserves_unknown: schema.preserves_unknown_fields(),
            is_embedded_resource: schema.is_embedded_resource(),
            has_rules: !schema.rules().is_empty(),
            ..Self::default()
        })
    }
}
